"""How long work tells its caller where it stands."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all (0 if unknown)."""


class Note(str):
    """Given in place of a task: news that is worth keeping on the screen while the work goes on."""


def silent(task: str, done: int, total: int) -> None:
    """The default: report nothing."""


def without_notes(progress: Progress) -> Progress:
    return lambda task, *steps: None if isinstance(task, Note) else progress(task, *steps)
