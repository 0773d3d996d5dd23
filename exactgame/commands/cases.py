"""Test files for a contest judge: a state in one file, its correctly rounded answer in another."""

import re
from contextlib import ExitStack, suppress
from pathlib import Path

from exactgame.commands.open_game import GameLike, open_game
from exactgame.errors import InputError, LimitError, UndecidedError
from exactgame.files import PathLike
from exactgame.judge.defaults import ANSWER_SUFFIXES
from exactgame.judge.records import CaseFiles
from exactgame.judge.states import each_state, states_to_ask
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.progress import Progress, silent
from exactgame.recursive.selection import select
from exactgame.states import State, format_state

DIGITS = 20
MAX_CASES = 20_000

_CASE_NAME = re.compile(r"[0-9]+(?:-[0-9]+)+\.(?:in|out|ans)")


def cases(
    directory: PathLike,
    *,
    layout: str = "oj",
    max: int | None = None,
    game: GameLike | None = None,
    progress: Progress = silent,
) -> CaseFiles:
    """Write the states that `check` would ask. Nothing is overwritten, and all or none is written.

    `layout` is "oj" (online-judge-tools: NAME.in, NAME.out) or "kattis" (NAME.in, NAME.ans).
    """
    if layout not in ANSWER_SUFFIXES:
        raise InputError(f"the layout must be {' or '.join(ANSWER_SUFFIXES)}, not {layout!r}")
    truth = open_game(game, progress=progress)
    selection = select(truth, max=max)
    if selection.count > MAX_CASES:
        raise LimitError(f"--max {max} would write more than {MAX_CASES:,} cases; lower it")
    states = tuple(each_state(states_to_ask(selection)))
    folder = Path(directory)
    # Judges run the files in the order of their names, so the smallest state fails first.
    files = tuple(
        folder / f"{number:0{len(str(len(states)))}}-{'-'.join(map(str, state))}{suffix}"
        for number, state in enumerate(states, start=1)
        for suffix in (".in", ANSWER_SUFFIXES[layout])
    )
    # Another set has other numbers in its names, and a judge would run the two as one.
    if taken := min((p for p in folder.glob("*") if _CASE_NAME.fullmatch(p.name)), default=None):
        raise InputError(f"{taken} exists, so nothing was written; choose an empty folder")

    def answer(state: State, value: Enclosure) -> str:
        numbers = (value, 1 - value) if truth.has_complement else (value,)
        return " ".join(Quantity.of(number, DIGITS).decimal for number in numbers)

    answers = truth.decide(states, answer)
    if undecided := [state for state in states if state not in answers]:
        state = format_state(undecided[0])
        raise UndecidedError(f"cannot decide how the value at {state} rounds; lower --max")
    lines = [line for state in states for line in (" ".join(map(str, state)), answers[state])]
    _create_all(folder, dict(zip(files, lines, strict=True)))
    return CaseFiles(folder, states, files)


def _create_all(folder: Path, lines: dict[Path, str]) -> None:
    try:
        with ExitStack() as undo:
            for parent in (*reversed(folder.parents), folder):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(_remove_if_empty, parent)
            for path, line in lines.items():
                with path.open("xb") as stream:
                    undo.callback(path.unlink, missing_ok=True)
                    stream.write(f"{line}\n".encode())
            undo.pop_all()
    except OSError as error:
        place = error.filename or folder
        raise InputError(f"cannot create {place}: {error.strerror}; nothing was written") from None


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
