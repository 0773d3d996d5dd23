"""Which mark separates the cells of a table, and what a comma inside a cell means."""

import re
from collections.abc import Callable

from exactgame.errors import InputError
from exactgame.numbers.text import is_number, quoted

SPACES = " "

_MARKS = "\t;|,"  # in order of precedence
_SAMPLE_LENGTH = 100_000
_SAMPLE_LINES = 20
_SAMPLE_WIDTH = 2000
_BATCH = 65536
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]*)?")

# These match whole cells in a text that has a line break before and after each cell.
_DECIMAL_COMMA = re.compile(r"\n([-+−]?[0-9]*+,[0-9]++(?:[eEdD][-+−]?[0-9]++)?)(?=\n)")
_DECIMAL_POINT = re.compile(r"\n[-+−]?[0-9]*+\.[0-9]++(?:[eEdD][-+−]?[0-9]++)?(?=\n)")
_COMMA_OR_THOUSANDS = re.compile(r"\n([-+−]?[1-9][0-9]{0,2},[0-9]{3})(?=\n)")
_POINT_OR_THOUSANDS = re.compile(r"\n([-+−]?[1-9][0-9]{0,2}\.[0-9]{3})(?=\n)")


def find_delimiter(text: str) -> str:
    """One of `_MARKS`, or `SPACES` for runs of spaces and tabs."""
    lines = _sample(text)
    bare = [_QUOTED.sub("", line) for line in lines]
    # A title may hold any mark, so a mark must be in the last line or in most lines.
    marks = [
        mark
        for mark in _MARKS
        if bare and (mark in bare[-1] or 2 * sum(mark in line for line in bare) > len(bare))
    ]
    if not marks:
        return SPACES
    delimiter = max(marks, key=lambda mark: _digits_read(lines, mark)) if marks[1:] else marks[0]
    if delimiter == "\t" and any(map(_is_spaced_row, _cells(bare, "\t"))):
        return SPACES
    return delimiter


def is_several_numbers(cell: str) -> bool:
    """Whether only spaces part numbers in the cell, as in `1 000` or `0 3 0.25`."""
    pieces = cell.split(maxsplit=_SAMPLE_LINES)[:_SAMPLE_LINES]
    return len(pieces) > 1 and all(map(_is_number_with_either_mark, pieces))


def make_commas_points(cells: list[str], delimiter: str, place: Callable[[int], str]) -> str:
    """Respell decimal commas in place, and return the first such cell as it was, if any.

    A cell whose mark may be a thousands separator is refused.
    """
    example = ""
    doubtful: dict[str, tuple[int, str]] = {}
    sure_comma = any_point = False
    for start in range(0, len(cells), _BATCH):
        batch = cells[start : start + _BATCH]
        text = "\n" + "\n".join(batch) + "\n"
        any_point = any_point or ("." in text and _DECIMAL_POINT.search(text) is not None)
        for mark, pattern in ((",", _COMMA_OR_THOUSANDS), (".", _POINT_OR_THOUSANDS)):
            if mark in text and mark not in doubtful and (found := pattern.search(text)):
                doubtful[mark] = start + batch.index(found[1]), found[1]
        if "," in text and (numbers := set(_DECIMAL_COMMA.findall(text))):
            example = example or next(cell for cell in batch if cell in numbers)
            sure_comma = sure_comma or bool(numbers - set(_COMMA_OR_THOUSANDS.findall(text)))
            cells[start : start + _BATCH] = [
                cell.replace(",", ".") if cell in numbers else cell for cell in batch
            ]
    commas_are_decimal = (sure_comma or delimiter == ";") and not any_point
    for mark, is_settled in ((",", commas_are_decimal), (".", not sure_comma)):
        if mark in doubtful and not is_settled:
            index, cell = doubtful[mark]
            raise InputError(
                f"{place(index)}: {quoted(cell)} could be {cell.replace(mark, '')} or a decimal;"
                " use decimal points throughout, and no thousands separators"
            )
    return example


def _sample(text: str) -> list[str]:
    """Some of the first and last lines that hold more than delimiters, shortened."""
    text = text.rstrip()
    lines = text[:_SAMPLE_LENGTH].split("\n")
    if len(text) > _SAMPLE_LENGTH:
        # From the start of a line, since one cell may be longer than the sample.
        start = text.rfind("\n", 0, -_SAMPLE_LENGTH) + 1
        lines += text[start:].split("\n")
    lines = [line.strip()[:_SAMPLE_WIDTH] for line in lines if line.strip(_MARKS + SPACES)]
    del lines[_SAMPLE_LINES:-_SAMPLE_LINES]
    return lines


def _cells(lines: list[str], mark: str) -> list[str]:
    return [cell.strip(' \t"') for line in lines for cell in line.split(mark)]


def _digits_read(lines: list[str], mark: str) -> int:
    return sum(len(cell) for cell in _cells(lines, mark) if _is_number_with_either_mark(cell))


def _is_number_with_either_mark(cell: str) -> bool:
    return is_number(cell.replace(",", ".", 1))


def _is_spaced_row(cell: str) -> bool:
    return is_several_numbers(cell) and not _SPACED_THOUSANDS.fullmatch(cell) and cell.isascii()
