"""Stored results as a rectangle, whatever their format, and how to find it in a text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.numbers.text import is_number, quoted
from exactgame.reading.headers import is_axis, known_names
from exactgame.reading.sheet import Sheet, ragged, stands_for_number

Cells = NDArray[Any]  # strings as objects, or stored numbers

_DATE_OR_TIME = re.compile(r"\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d+:\d\d)\b")
_NUMBER_OR_WORD = re.compile(r"\d[\d./]*+(?:[eE][-+]?\d+)?|[^\W\d]\w*+")


@dataclass(frozen=True)
class Table:
    """At least one row and one column."""

    header: list[str] | None
    columns: list[Cells]
    place: Callable[[int], str]  # of a row
    header_place: str
    widths: NDArray[np.int64] | None = None  # where rows may end early, how many cells each had
    of: str | None = None

    def __len__(self) -> int:
        return len(self.columns[0])

    def without_first_column(self) -> "Table":
        return replace(
            self,
            header=self.header and self.header[1:],
            columns=self.columns[1:],
            widths=None if self.widths is None else self.widths - 1,
        )

    def require_width(self, width: int) -> None:
        if self.widths is not None and (short := np.flatnonzero(self.widths < width)).size:
            row = int(short[0])
            raise ragged(self.place(row), int(self.widths[row]), len(self.columns))


def text_table(sheet: Sheet, coordinates: tuple[str, ...]) -> Table:
    first = next((i for i in range(len(sheet)) if _holds_data(sheet.row(i), coordinates)), None)
    if first is None:
        last = len(sheet) - 1
        raise InputError(f"{sheet.place(last)}: the file ends before any row of results")
    is_numbered = first + 1 < len(sheet) and _numbers_the_columns(sheet, first)
    first += is_numbered
    rows = np.arange(first, len(sheet))
    width = _usual_width(sheet, rows)
    header, header_place = _find_header(sheet, first, width, coordinates)
    if header is None or not known_names(header, coordinates):
        _refuse_doubtful_titles(sheet, first - is_numbered, width)
    if header is not None:
        rows = _without_repeated_headers(sheet, rows, header)
        width = len(header)
    if (long := rows[sheet.filled[rows] > width]).size:
        raise ragged(sheet.place(long[0]), sheet.filled[long[0]], width)
    if 2 * sheet.widths[rows].sum() < width * len(rows):  # don't pad rows to many times their size
        narrowest = rows[sheet.widths[rows].argmin()]
        raise ragged(sheet.place(narrowest), sheet.widths[narrowest], width)
    columns = [sheet.column(index, rows) for index in range(width)]
    name, lines = sheet.name, sheet.lines[rows]
    table = Table(
        header, columns, lambda row: f"{name}, line {lines[row]}", header_place, sheet.widths[rows]
    )
    while len(table.columns) > 1 and not (table.header or [""])[0] and not table.columns[0].any():
        table = table.without_first_column()
    return table


def _holds_data(row: list[str], coordinates: tuple[str, ...]) -> bool:
    """Whether numbers outweigh words, however they are separated: a spoilt row still counts."""
    labels = [cell for cell in row if cell][1:]
    if labels and not any(map(is_number, labels)) and is_axis(labels, coordinates):
        return False
    tokens = _NUMBER_OR_WORD.findall(_DATE_OR_TIME.sub("", " ".join(row)))
    numbers = sum(token[0].isdigit() or stands_for_number(token) for token in tokens)
    return 2 * numbers > len(tokens)


def _numbers_the_columns(sheet: Sheet, index: int) -> bool:
    """Whether the row is a corner and then rising whole numbers, as above a grid."""
    row = sheet.row(index)
    if sheet.is_spaced and len(row) + 1 == sheet.widths[index + 1]:
        return len(row) > 1 and row == [str(number) for number in range(len(row))]
    margin = next(i for i, cell in enumerate(sheet.row(index + 1)) if cell)
    row = row[margin:]
    return len(row) > 2 and not stands_for_number(row[0]) and is_axis(row[1:], ())


def _usual_width(sheet: Sheet, rows: NDArray[np.int64]) -> int:
    widths = np.minimum(sheet.widths[rows], sheet.filled[rows].max())
    counts = np.bincount(widths)
    return int(widths[np.argmax(counts[widths] == counts.max())])


def _find_header(
    sheet: Sheet, first: int, width: int, coordinates: tuple[str, ...]
) -> tuple[list[str] | None, str]:
    """The nearest line above the data that names the columns, if any does, and its place."""
    above = {int(sheet.lines[i]): _rejoined(sheet.row(i), sheet.delimiter) for i in range(first)}
    comments = {
        line: _rejoined(cells, sheet.delimiter)
        for line, cells in sheet.comments.items()
        if line < sheet.lines[first]
    }
    for line, names in [*reversed(above.items()), *reversed(comments.items())]:
        known = known_names(names, coordinates)
        # Prose has known words too, but few. A comment has to be all the more convincing.
        is_prose = (sheet.is_spaced and len(names) != width) or line in comments
        if len(known) >= (max(2, len(names) - (len(names) == width)) if is_prose else 2):
            return _fitted(names, sheet, first, width), f"{sheet.name}, line {line}"
    if above:
        names = _fitted(above[max(above)], sheet, first, width)
        if len(names) == width and sum(map(bool, names)) >= width - 1:
            return names, sheet.place(first - 1)
    return None, sheet.place(first)


def _rejoined(names: list[str], delimiter: str) -> list[str]:
    """Mend `f(x,y)` and `1 - f`, which the delimiter cuts up where they have no quotes."""
    mended: list[str] = []
    for name in names:
        if mended and (
            mended[-1].count("(") > mended[-1].count(")")
            or (delimiter == " " and (mended[-1], name) == ("1", "-"))
            or (delimiter == " " and mended[-1] == "1 -")
        ):
            mended[-1] += delimiter + name
        else:
            mended.append(name)
    return mended


def _fitted(names: list[str], sheet: Sheet, first: int, width: int) -> list[str]:
    """Give back the blank names that were cut off the end or that spaces cannot show."""
    if not sheet.is_spaced:
        padded = first > 0 and sheet.widths[first - 1] >= width
        return names + [""] * (width - len(names)) if padded else names
    index = sheet.column(0, np.arange(first, len(sheet))) if len(names) + 1 == width else []
    is_index = len(index) > 0 and len(set(index)) == len(index) and index[0] in ("0", "1")
    return ["", *names] if is_index and index[-1] == str(int(index[0]) + len(index) - 1) else names


def _refuse_doubtful_titles(sheet: Sheet, count: int, width: int) -> None:
    """With no header to end them, titles that hold a number may be spoilt rows."""
    for index in range(count):
        row = sheet.row(index)
        if any(map(stands_for_number, row)) and len(row) == width:
            raise InputError(
                f"{sheet.place(index)}: {quoted(sheet.delimiter.join(row))} could be a title or a"
                " spoilt row; mend it, or start the line with #"
            )


def _without_repeated_headers(
    sheet: Sheet, rows: NDArray[np.int64], header: list[str]
) -> NDArray[np.int64]:
    """Files that were joined end to end have their header many times."""
    suspects = np.flatnonzero(sheet.column(0, rows) == header[0])
    repeated = [i for i in suspects if i > 0 and sheet.row(rows[i]) == header]
    return rows if any(map(is_number, header)) else np.delete(rows, repeated)
