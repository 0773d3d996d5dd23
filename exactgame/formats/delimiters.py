"""Which mark separates the cells of a table, and what a comma inside a cell means."""

import re
from collections.abc import Callable

from exactgame.errors import InputError
from exactgame.numbers.text import is_number, quoted

SPACES = " "
DECIMAL_COMMAS = "Commas were read as decimal marks"
CURRENCY = re.compile(r" ?(?:\b[A-Z]{1,2}\$|[$¢-¥₠-₿]|USD|EUR|GBP|CHF|JPY|CNY) ?")

_MARKS = "\t;|,"  # in order of precedence
_SAMPLE_LENGTH = 100_000
_SAMPLE_LINES = 20
_SAMPLE_WIDTH = 2000
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]*)?")

_THOUSANDS = "[1-9][0-9]{0,2}[MARK][0-9]{3}(?![0-9eEdD])"
_DECIMAL = "[0-9]*+[MARK][0-9]++(?:[eEdD][-+−]?[0-9]++)?"


def _whole_cell(number: str, mark: str) -> re.Pattern[str]:
    """For a text that has a line break before and after each cell."""
    unit = f"(?:{CURRENCY.pattern}| ?%)?+"
    return re.compile(f"\n([-+−\u2013]?+{unit}[-+−]?+{number.replace('MARK', mark)}{unit})(?=\n)")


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


def make_commas_points(
    cells: list[str], delimiter: str, place: Callable[[int], str]
) -> tuple[str, ...]:
    """Respell decimal commas in place, and return notes. A mark may also separate thousands."""
    text = "\n" + "\n".join(cells) + "\n"
    marks = [mark for mark in ",." if mark in text and ("," in text or delimiter in ";\t")]
    sure = {m for m in marks if _whole_cell(f"(?!{_THOUSANDS}){_DECIMAL}", m).search(text)}
    doubted = [mark for mark in marks if mark == "," or sure != {"."}]  # points alone are plain
    unsure = {m: found[1] for m in doubted if (found := _whole_cell(_THOUSANDS, m).search(text))}
    is_comma_file = ("," in sure or delimiter == ";") and "." not in {*sure, *unsure}
    notes = []
    for mark, cell in unsure.items():
        doubt = f"{quoted(cell)} could be {cell.replace(mark, '')} or a decimal"
        if not is_comma_file if mark == "," else "," in sure:
            raise InputError(
                f"{place(cells.index(cell))}: {doubt}; use decimal points throughout, and no"
                " thousands separators"
            )
        if mark not in sure and delimiter in ";\t":
            notes.append(
                f"{doubt}, and was read as a decimal. If it is thousands, remove such marks."
            )
    if "," in marks and (found := (decimal := _whole_cell(_DECIMAL, ",")).search(text)):
        for index, cell in enumerate(cells):
            if "," in cell and decimal.match(f"\n{cell}\n"):
                cells[index] = cell.replace(",", ".")
        example = f"{quoted(found[1])} is {quoted(found[1].replace(',', '.'))}"
        notes.insert(0, f"{DECIMAL_COMMAS}: {example}, not a pair of numbers.")
    return tuple(notes)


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
    return is_number(CURRENCY.sub("", cell).replace(",", ".", 1))


def _is_spaced_row(cell: str) -> bool:
    return is_several_numbers(cell) and not _SPACED_THOUSANDS.fullmatch(cell) and cell.isascii()
