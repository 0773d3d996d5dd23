"""Test files for a contest judge: a state in one file, its correctly rounded answer in another."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path

from exactgame.commands.open_game import GameLike, Parameters, open_game
from exactgame.commands.open_inputs import find_inputs, open_inputs
from exactgame.errors import InputError, LimitError
from exactgame.files import PathLike
from exactgame.formats.contest_inputs import SUFFIX, encoding_notes
from exactgame.formats.source import read_bytes
from exactgame.judge.decimal_answers import DIGITS, decimal_answers
from exactgame.judge.defaults import ANSWER_FORMS, ANSWER_SUFFIXES
from exactgame.judge.records import CaseFiles
from exactgame.numbers.residue import require_prime
from exactgame.progress import Progress, silent
from exactgame.states import Selection, State, is_natural, state_order
from exactgame.states.spelling import as_word, state_words
from exactgame.values.game_values import GameValues
from exactgame.values.input_values import InputValues
from exactgame.values.selection import FixLike, MaxLike, StateLike, StatesLike, select

MAX_CASES = 20_000

_CASE_NAME = re.compile(r"[0-9]+(?:(?:-[0-9]+)+|-at(?:-\w*)*)\.(?:in|out|ans)")
_LONGEST_STATE_IN_NAME = 60


def cases(
    directory: PathLike | None = None,
    *,
    layout: str = "oj",
    max: MaxLike | None = None,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    sample: int | None = None,
    inputs: PathLike | None = None,
    answer: str | None = None,
    mod: int | None = None,
    game: GameLike | None = None,
    set: Parameters | None = None,
    progress: Progress = silent,
) -> CaseFiles:
    """Write the states that `check` would ask. Nothing is overwritten, and all or none is written.

    `layout` is "oj" (online-judge-tools: NAME.in, NAME.out) or "kattis" (NAME.in, NAME.ans).
    `answer` is "value" for f alone, or "pair" for f and 1 - f, the card game's default.
    With `inputs`, write the answers to that folder's tests: beside them, or into another
    `directory` with a copy of each test.
    """
    if layout not in ANSWER_SUFFIXES:
        raise InputError(f"the layout must be {' or '.join(ANSWER_SUFFIXES)}, not {layout!r}")
    if answer is not None and answer not in ANSWER_FORMS:
        raise InputError(f"--answer must be {' or '.join(ANSWER_FORMS)}, not {answer!r}")
    prime = None if mod is None else require_prime(mod)
    if inputs is not None:
        others = {"--max": max, "--states": states, "--sample": sample, "--answer": answer}
        others |= {"--from": start, "--fix": fix or None}
        paths, folder = find_inputs(inputs, others), Path(directory or inputs)
        copies, answers = _new_files(paths, folder, ANSWER_SUFFIXES[layout])
        return _answer_tests(open_inputs(paths, game, set, prime, progress), prime, copies, answers)
    if directory is None:
        raise InputError("name the folder DIR to write the cases to")
    values = open_game(game, set, progress=progress)
    selection = select(values, max=max, states=states, start=start, fix=fix, sample=sample)
    if selection.count > MAX_CASES:
        raise LimitError(f"that is more than {MAX_CASES:,} cases; choose fewer, as with --sample N")
    chosen = tuple(sorted(selection, key=state_order))
    folder = Path(directory)
    # Judges run the files in the order of their names, so the smallest state fails first.
    files = tuple(
        folder / f"{number:0{len(str(len(chosen)))}}-{_in_name(state)}{suffix}"
        for number, state in enumerate(chosen, start=1)
        for suffix in (".in", ANSWER_SUFFIXES[layout])
    )
    # Any earlier case is refused, even under another name: a judge would run it with the new ones.
    if taken := min((p for p in folder.glob("*") if _CASE_NAME.fullmatch(p.name)), default=None):
        raise InputError(f"{taken} exists, so nothing was written; choose an empty folder")
    width = 2 if answer == "pair" or (answer is None and values.has_complement) else 1
    if prime is None:
        numbers, notes = decimal_answers(values, chosen, width)
    else:
        numbers, notes = _residues(values, selection, prime), ()
    lines = [line for s in chosen for line in (state_words(s), " ".join(numbers[s][:width]))]
    _create_all(folder, zip(files, (f"{line}\n".encode() for line in lines), strict=True))
    return CaseFiles(folder, chosen, files, selection, notes)


def _in_name(state: State) -> str:
    """`3-4`, or for any other state a hint that is safe on every system, such as `at-m2-deuce`."""
    if is_natural(state):
        return "-".join(map(str, state))
    words = (re.sub(r"-(?=[0-9])", "m", as_word(coordinate)) for coordinate in state)
    safe = ["_".join(re.findall("[A-Za-z0-9]+", word)) for word in words]
    return "-".join(["at", *safe])[:_LONGEST_STATE_IN_NAME]


def _new_files(inputs: Sequence[Path], folder: Path, suffix: str) -> tuple[list[Path], list[Path]]:
    """The copies of the inputs, if they lie elsewhere, and their answers."""
    is_elsewhere = folder.resolve() != inputs[0].parent.resolve()
    copies = [folder / path.name for path in inputs] if is_elsewhere else []
    answers = [folder / (path.stem + suffix) for path in inputs]
    if taken := min(filter(os.path.lexists, copies + answers), default=None):
        raise InputError(f"{taken} exists, so nothing was written; remove it, or name another DIR")
    return copies, answers


def _answer_tests(
    tests: InputValues, prime: int | None, copies: list[Path], answers: list[Path]
) -> CaseFiles:
    if prime is None:
        numbers, notes = decimal_answers(tests, list(tests.selection), 1, is_costly=True)
    else:
        numbers, notes = _residues(tests, tests.selection, prime), ()
    # A problem with whole answers has a judge that compares text.
    words = {state: found[0].removesuffix(f".{'0' * DIGITS}") for state, found in numbers.items()}
    texts = (tests.answer_text(test, words).encode() for test in range(len(answers)))
    contents = chain(map(read_bytes, tests.paths) if copies else (), texts)
    notes += tuple(encoding_notes(tests.paths))
    _create_all(folder := answers[0].parent, zip(copies + answers, contents, strict=True))
    written = tuple(sorted(copies + answers, key=lambda path: (path.stem, path.suffix != SUFFIX)))
    states = tuple(tests.as_test((start,)) for start in tests.starts[:-1])
    return CaseFiles(folder, states, written, None, notes)


def _residues(values: GameValues, selection: Selection, prime: int) -> dict[State, list[str]]:
    found = values.residues(selection, prime)
    return {state: [str(residue), str((1 - residue) % prime)] for state, residue in found}


def _create_all(folder: Path, contents: Iterable[tuple[Path, bytes]]) -> None:
    try:
        with ExitStack() as undo:
            for parent in (*reversed(folder.parents), folder):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(_remove_if_empty, parent)
            for path, content in contents:
                with path.open("xb") as stream:
                    undo.callback(path.unlink, missing_ok=True)
                    stream.write(content)
            undo.pop_all()
    except OSError as error:
        place = error.filename or folder
        raise InputError(f"cannot create {place}: {error.strerror}; nothing was written") from None


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
