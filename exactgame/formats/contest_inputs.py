"""A folder of a contest problem's tests: a `.in` file for each, in the problem's own format."""

import codecs
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.source import read_bytes, read_text

SUFFIX = ".in"


def list_inputs(folder: PathLike) -> tuple[Path, ...]:
    """The smallest file first. Hidden files, such as macOS's `._1.in`, are no tests."""
    name = os.fspath(folder)
    try:
        paths = [p for p in Path(folder).iterdir() if p.suffix == SUFFIX and p.name[0] != "."]
        paths.sort(key=lambda path: (path.stat().st_size, path.name))
    except OSError as error:
        place = error.filename or name
        raise InputError(f"--inputs takes a folder of tests; {place}: {error.strerror}") from None
    if not paths:
        inner = min(Path(folder).glob(f"*/*{SUFFIX}"), default=None)
        advice = f"; give the folder that holds them, such as {inner.parent}" if inner else ""
        raise InputError(f"{name} has no {SUFFIX} files{advice}")
    return tuple(paths)


def input_text(path: Path) -> str:
    """Each line ends with `\\n`, however the file was saved."""
    text = read_text(path)
    return text + "\n" if text and not text.endswith("\n") else text


def encoding_notes(paths: Sequence[Path]) -> Iterator[str]:
    """A solver gets a file's bytes, and few solvers can read past these."""
    odd = [p for p in paths if (data := read_bytes(p)).startswith(codecs.BOM_UTF8) or 0 in data]
    if odd:
        others = f", as {len(odd) - 1:,} more do" * (len(odd) > 1)
        yield (
            f"{odd[0]} has a byte-order mark or is UTF-16{others}. A solver gets those bytes "
            "too, so save the tests as plain ASCII or UTF-8."
        )
