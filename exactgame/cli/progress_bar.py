"""A progress bar on standard error: on a terminal only, and only once the work proves long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from exactgame.progress import Note, Progress, silent

if TYPE_CHECKING:
    import rich.progress

_PATIENCE_SECONDS = 0.7
_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    next_draw = time.monotonic() + _PATIENCE_SECONDS
    bar: rich.progress.Progress | None = None
    notes: list[str] = []  # not shown yet

    def draw(task: str, done: int, total: int) -> None:
        nonlocal bar, next_draw
        if isinstance(task, Note):
            notes.append(task)
            task = "solving states"
        if time.monotonic() < next_draw and not (bar and notes):
            return
        next_draw = time.monotonic() + _REDRAW_SECONDS
        if bar is None:
            bar = cleanup.enter_context(_new_bar())
        while notes:
            bar.console.print(notes.pop(0), markup=False, highlight=False, soft_wrap=True)
        bar.update(bar.task_ids[0], description=task, completed=done, total=total or None)
        bar.refresh()

    with ExitStack() as cleanup:
        yield draw


def _new_bar() -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import Progress as Bar

    bar = Bar(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
    bar.add_task("", total=None)
    return bar
