"""Which mark separates the cells of a table, and what a comma or a point inside a cell means."""

import re
from dataclasses import replace
from itertools import chain

from exactgame.errors import InputError
from exactgame.formats.cell_kinds import CURRENCY, is_number_with_either_mark, is_several_numbers
from exactgame.formats.cell_table import SPACES, CellTable
from exactgame.numbers.text import quoted

_MARKS = "\t;|,"  # in order of precedence
_SAMPLE_DEPTH = 10_000
_SAMPLE_LINES = 20
_SAMPLE_WIDTH = 2000
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]*)?")

_THOUSANDS = "[1-9][0-9]{0,2}[MARK][0-9]{3}(?![0-9eEdD])"
_DECIMAL = "[0-9]*+[MARK][0-9]++(?:[eEdD][-+−]?[0-9]++)?"
_SURE_DECIMAL = f"(?!{_THOUSANDS}){_DECIMAL}"


def find_delimiter(lines: list[str]) -> str:
    """One of `_MARKS`, or `SPACES`. The first and last lines that hold a cell decide."""
    ends = lines[:_SAMPLE_DEPTH] + lines[_SAMPLE_DEPTH:][-_SAMPLE_DEPTH:]
    lines = [line.strip()[:_SAMPLE_WIDTH] for line in ends if line.strip(_MARKS + SPACES)]
    del lines[_SAMPLE_LINES:-_SAMPLE_LINES]
    bare = [_QUOTED.sub("", line) for line in lines]
    # A title may hold any mark, so a mark must be in the last line or in most lines.
    marks = [
        mark
        for mark in _MARKS
        if bare and (mark in bare[-1] or 2 * sum(mark in line for line in bare) > len(bare))
    ]
    if len(marks) > 1:
        marks = [max(marks, key=lambda mark: _digits_read(lines, mark))]
    delimiter = marks[0] if marks else SPACES
    if delimiter == "\t" and any(map(_is_spaced_row, _cells(bare, "\t"))):
        return SPACES
    return delimiter


def _cells(lines: list[str], mark: str) -> list[str]:
    return [cell.strip(' \t"') for line in lines for cell in line.split(mark)]


def _digits_read(lines: list[str], mark: str) -> int:
    return sum(map(len, filter(is_number_with_either_mark, _cells(lines, mark))))


def _is_spaced_row(cell: str) -> bool:
    return is_several_numbers(cell) and not _SPACED_THOUSANDS.fullmatch(cell) and cell.isascii()


def with_decimal_points(table: CellTable) -> CellTable:
    """Make decimal commas points. Where a mark could separate thousands, refuse it or say so."""
    text, notes = "\n".join(chain([""], chain.from_iterable(table.rows), [""])), []
    if "," not in text and table.delimiter not in ";\t":
        return table

    def first(number: str, mark: str) -> str:
        found = mark in text and _whole_cell(number, mark).search(text)
        return found[1] if found else ""

    # `1,5` or `1.5` is sure to be a decimal; `1,000` or `1.000` is unsure.
    sure_comma, sure_point = first(_SURE_DECIMAL, ","), first(_SURE_DECIMAL, ".")
    unsure_comma = first(_THOUSANDS, ",")
    unsure_point = first(_THOUSANDS, ".") if sure_comma or not sure_point else ""
    if unsure := unsure_comma or unsure_point:
        is_comma_file = (sure_comma or table.delimiter == ";") and not (sure_point or unsure_point)
        doubt = f"{quoted(unsure)} could be {re.sub('[.,]', '', unsure)} or a decimal"
        if (unsure_comma and not is_comma_file) or (unsure_point and sure_comma):
            place = table.place(next(i for i, row in enumerate(table.rows) if unsure in row))
            raise InputError(f"{place}: {doubt}; use decimal points, and no thousands separators")
        if not sure_comma and table.delimiter in ";\t":
            notes.append(f"{doubt}, and was read as a decimal. Remove any thousands separators.")
    if example := first(_DECIMAL, ","):
        is_decimal = _whole_cell(_DECIMAL, ",").match
        rows = [
            tuple(c.replace(",", ".") if "," in c and is_decimal(f"\n{c}\n") else c for c in row)
            for row in table.rows
        ]
        example = f"{quoted(example)} is {quoted(example.replace(',', '.'))}"
        notes.insert(0, f"Commas were read as decimal marks: {example}, not a pair of numbers.")
        table = replace(table, rows=rows)
    return replace(table, notes=(*table.notes, *notes))


def _whole_cell(number: str, mark: str) -> re.Pattern[str]:
    """For a text that has a line break before and after each cell."""
    unit = f"(?:{CURRENCY.pattern}| ?%)?+"
    return re.compile(f"\n([-+−\u2013]?+{unit}[-+−]?+{number.replace('MARK', mark)}{unit})(?=\n)")
