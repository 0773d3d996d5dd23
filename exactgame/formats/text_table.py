"""Which rows of a text are titles, which is the header, and which are results.

A row that is dropped as a title is never judged, so whatever may be a spoilt row is refused.
"""

import re

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.headers import is_axis, known_names, names_an_index
from exactgame.formats.table import Cells, Table
from exactgame.formats.text_rows import TextRows, ragged, stands_for_number
from exactgame.numbers.text import is_number, quoted

_DATE_OR_TIME = re.compile(r"\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d+:\d\d)\b")
_NUMBER_OR_WORD = re.compile(r"\d[\d./]*+(?:[eE][-+]?\d+)?|[^\W\d]\w*+")

_MAX_TITLES = 1000


def text_table(sheet: TextRows, coordinates: tuple[str, ...]) -> Table:
    first = _first_row_of_numbers(sheet, coordinates)
    width = _usual_width(sheet, np.arange(first, len(sheet)))
    header, line, first = _find_header(sheet, first, width, coordinates)
    rows = np.arange(first, len(sheet))
    if header is not None:
        rows, width = _without_repeated_headers(sheet, rows, header), len(header)
    widths, lines = np.take(sheet.widths, rows), np.take(sheet.lines, rows)
    if (long := rows[np.take(sheet.filled, rows) > width]).size:
        raise ragged(sheet.place(long[0]), sheet.filled[long[0]], width)
    if 2 * widths.sum() < width * len(rows):  # don't pad rows to many times their size
        narrowest = rows[widths.argmin()]
        raise ragged(sheet.place(narrowest), sheet.widths[narrowest], width)
    name = sheet.name
    titles = [index for index in range(first) if sheet.lines[index] != line]
    blank_columns = max(int(widths.min()) - width, 0)
    table = Table(
        header,
        [_column(sheet, index, rows) for index in range(width)],
        lambda row: f"{name}, line {lines[row]}",
        f"{name}, line {line}",
        widths,
        notes=tuple(sheet.notes(titles)),
        has_blank_rim=0 < blank_columns == np.count_nonzero(lines[-1] < sheet.blank_lines),
    )
    while len(table.columns) > 1 and not (table.header or [""])[0] and not table.columns[0].any():
        table = table.without_first_column()
    if blank_columns or len(table.columns) < width:
        return table.noting("Blank columns at the side were skipped.")
    return table


def _column(sheet: TextRows, index: int, rows: NDArray[np.int64]) -> Cells:
    """One cell from each of the rows; blank where a row is too short."""
    cells, is_there = np.full(len(rows), "", object), np.take(sheet.widths, rows) > index
    positions = np.take(sheet.starts, rows[is_there]) + index
    cells[is_there] = np.fromiter(map(sheet.cells.__getitem__, positions.data), object)
    return cells


def _first_row_of_numbers(sheet: TextRows, coordinates: tuple[str, ...]) -> int:
    for index in range(min(len(sheet), _MAX_TITLES)):
        if _numbers_the_columns(sheet, index, coordinates):
            return index + 1
        if _holds_data(sheet.row(index), len(coordinates)):
            return index
    raise InputError(f"{sheet.place(index)}: still no row of results; expected numbers")


def _holds_data(row: list[str], count: int) -> bool:
    """Whether a state comes first or numbers outweigh words, however they are separated."""
    if all(map(is_number, row[:count])):
        return True
    tokens = _NUMBER_OR_WORD.findall(_DATE_OR_TIME.sub("", " ".join(row)))
    return 2 * sum(token[0].isdigit() or stands_for_number(token) for token in tokens) > len(tokens)


def _numbers_the_columns(sheet: TextRows, index: int, coordinates: tuple[str, ...]) -> bool:
    """Whether the row is a corner and then rising whole numbers, as above a grid."""
    if index + 1 == len(sheet):
        return False
    row, below = sheet.row(index), sheet.row(index + 1)
    if sheet.is_spaced and len(row) + 1 == len(below):
        return len(row) > 1 and row == [str(number) for number in range(len(row))]
    margin = next(i for i, cell in enumerate(below) if cell)
    if len(row) < margin + 3 or not len(below) <= len(row) <= sheet.widths[index + 1]:
        return False
    return not stands_for_number(row[margin]) and is_axis(row[margin + 1 :], coordinates)


def _usual_width(sheet: TextRows, rows: NDArray[np.int64]) -> int:
    widths = np.minimum(np.take(sheet.widths, rows), np.take(sheet.filled, rows).max())
    counts = np.bincount(widths)
    return int(widths[np.argmax(counts[widths] == counts.max())])


def _find_header(
    sheet: TextRows, first: int, width: int, coordinates: tuple[str, ...]
) -> tuple[list[str] | None, int, int]:
    """The columns' names if a line gives them, that line, and the first row of results."""
    above = [_rejoined(sheet.row(index), sheet.delimiter) for index in range(first)]
    for index, names in reversed(list(enumerate(above))):
        is_prose = sheet.is_spaced and len(names) != width  # which has known words too, but few
        enough = max(2, len(names) if is_prose else 0)
        if len(known_names(names, coordinates)) >= enough and not any(map(is_number, names)):
            return _fitted(names, sheet, index + 1, width), sheet.lines[index], index + 1
    is_numbered = first > 0 and _numbers_the_columns(sheet, first - 1, coordinates)
    _refuse_doubtful_titles(sheet, first - is_numbered, width)
    for line, cells in reversed(sheet.comments.items()):
        names = _rejoined(cells, sheet.delimiter)
        named = [name for name in names if not names_an_index(name)]
        is_header = 1 < len(named) <= len(known_names(names, coordinates)) or (
            len(names) == width and tuple(names[: len(coordinates)]) == coordinates
        )
        if is_header and not is_numbered and line < sheet.lines[first]:
            return _fitted(names, sheet, first, width), line, first
    names = _fitted(above[-1], sheet, first, width) if above else []
    if len(names) == width and sum(map(bool, names)) >= (2 if width > 2 else width):
        return names, sheet.lines[first - 1], first
    return None, sheet.lines[first], first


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


def _fitted(names: list[str], sheet: TextRows, first: int, width: int) -> list[str]:
    """Give back the blank names that were cut off the end or that spaces cannot show."""
    if not sheet.is_spaced:
        is_padded = first > 0 and sheet.widths[first - 1] >= width
        return names + [""] * (width - len(names)) if is_padded else names
    if len(names) + 1 != width:
        return names
    side = _column(sheet, 0, np.arange(first, len(sheet))).tolist()
    numbers = range(side[0] == "1", (side[0] == "1") + len(side))
    is_index = all(cell == str(number) for cell, number in zip(side, numbers, strict=True))
    return ["", *names] if is_index or not any(map(stands_for_number, side)) else names


def _refuse_doubtful_titles(sheet: TextRows, count: int, width: int) -> None:
    """With no header to end them, titles that hold a number may be spoilt rows."""
    for index in range(count):
        row = sheet.row(index)
        if any(map(stands_for_number, row)) and (len(row) == width or not sheet.is_spaced):
            raise InputError(
                f"{sheet.place(index)}: {quoted(sheet.delimiter.join(row))} could be a title or a"
                " spoilt row; mend it, or start the line with #"
            )


def _without_repeated_headers(
    sheet: TextRows, rows: NDArray[np.int64], header: list[str]
) -> NDArray[np.int64]:
    """Files that were joined end to end have their header many times."""
    suspects = np.flatnonzero(_column(sheet, 0, rows) == header[0])
    repeated = [i for i in suspects if i > 0 and sheet.row(rows[i]) == header]
    return rows if any(map(is_number, header)) else np.delete(rows, repeated)
