"""Which rows of a text are titles, which is the header, and which are results.

A row that is skipped as a title is never judged, so whatever may be a spoilt row is refused.
"""

import re

import numpy as np

from exactgame.errors import InputError
from exactgame.formats.columns import Cells
from exactgame.formats.results.cell_table import CellTable, Integers, counts_from
from exactgame.formats.results.headers import corner_names, count_known, is_axis, meaning
from exactgame.formats.results.spec import ResultsSpec
from exactgame.formats.text_rows import TextRows, ragged, stands_for_number
from exactgame.numbers.text import is_number, quoted

_DATE_OR_TIME = re.compile(r"\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d+:\d\d)\b")
_NUMBER_OR_WORD = re.compile(r"\d[\d./]*+(?:[eE][-+]?\d+)?|[^\W\d]\w*+")
# A decimal marked as rounded; TeX's commands and row ends; a corner `x \ y` between spaces.
_TYPESET = re.compile(r"[~≈]-?\d+\.\d+(?=  | \||\n)|\\(?:[a-z]+\{|\\\s| \w+  +\d)")

_MAX_TITLES = 1000


def refuse_pages(text: str, name: str) -> None:
    """Refuse a table that is laid out for people, since its numbers cannot be read as they are."""
    for found in _TYPESET.finditer(text) if any(mark in text for mark in "~≈\\") else ():
        if "#" not in text[text.rfind("\n", 0, found.start()) + 1 : found.start()]:
            raise InputError(
                f"{name} is a page for people, as {quoted(found[0].strip())} shows; save plain"
                " numbers, as `table --format csv` does"
            )


def text_table(sheet: TextRows, spec: ResultsSpec) -> CellTable:
    first = _first_result(sheet, spec)
    widths = np.minimum(sheet.widths[first:], max(sheet.filled[first:]))
    counts = np.bincount(widths)
    width = int(widths[counts[widths].argmax()])  # the most common one; in a tie, the earliest
    header, line, first = _find_header(sheet, first, width, spec)
    rows = np.arange(first, len(sheet))
    if header:
        width = len(header)
        if not any(map(is_number, header)):  # files joined end to end repeat their header
            suspects = np.flatnonzero(_column(sheet, 0, rows) == header[0])
            rows = np.delete(rows, [i for i in suspects if i > 0 and sheet.row(rows[i]) == header])
    widths, lines = np.take(sheet.widths, rows), np.take(sheet.lines, rows)
    if (long := rows[np.take(sheet.filled, rows) > width]).size:
        raise ragged(sheet.place(long[0]), sheet.filled[long[0]], width)
    if 2 * widths.sum() < width * len(rows):  # don't pad rows to many times their size
        raise ragged(sheet.place(rows[widths.argmin()]), widths.min(), width)
    name, columns = sheet.name, [_column(sheet, index, rows) for index in range(width)]
    is_filled = [bool(header and header[i]) or columns[i].any() for i in range(width - 1)]
    left, right = [*is_filled, True].index(True), max(int(widths.min()) - width, 0)
    notes = sheet.notes([index for index in range(first) if sheet.lines[index] != line])
    return CellTable(
        header[left:],
        columns[left:],
        lambda row: f"{name}, line {lines[row]}",
        f"{name}, line {line}",
        notes=(*notes, *["Blank columns at the side were skipped."] * bool(left or right)),
        widths=widths - left,
        has_blank_edge=left > 0 and lines[0] - 1 in sheet.blank_lines,
        padding=(int(np.count_nonzero(lines[0] < sheet.blank_lines)), right),
    )


def _column(sheet: TextRows, index: int, rows: Integers) -> Cells:
    """One cell from each of the rows; blank where a row is too short."""
    cells, is_there = np.full(len(rows), "", object), np.take(sheet.widths, rows) > index
    positions = np.take(sheet.starts, rows[is_there]) + index
    cells[is_there] = np.fromiter(map(sheet.cells.__getitem__, positions.data), object)
    return cells


def _first_result(sheet: TextRows, spec: ResultsSpec) -> int:
    """The first row that starts with a state, or in which numbers outweigh words."""
    for index in range(min(len(sheet), _MAX_TITLES)):
        if _labels_columns(sheet, index, spec):
            return index + 1
        row = sheet.row(index)
        tokens = _NUMBER_OR_WORD.findall(_DATE_OR_TIME.sub("", " ".join(row)))
        numbers = sum(token[0].isdigit() or stands_for_number(token) for token in tokens)
        if all(map(is_number, row[: len(spec.coordinates)])) or 2 * numbers > len(tokens):
            return index
    raise InputError(f"{sheet.place(index)}: still no row of results; expected numbers")


def _labels_columns(sheet: TextRows, index: int, spec: ResultsSpec) -> bool:
    """Whether the row is a corner and then rising whole numbers, as above a grid."""
    if index + 1 == len(sheet):
        return False
    row, below = sheet.row(index), sheet.row(index + 1)
    if sheet.is_spaced and len(row) + 1 == len(below):  # spaces cannot show a blank corner
        return len(row) > 1 and row == [str(number) for number in range(len(row))]
    if not len(below) <= len(row) <= sheet.widths[index + 1]:
        return False
    corner, *labels = row[next(i for i, cell in enumerate(below) if cell) :]
    if len(labels) < 2 or stands_for_number(corner) or not is_axis(labels, spec):
        return False
    # `O,3,4` is more likely a spoilt row than the top of a tall grid with two columns.
    is_tall_pair = len(labels) == len(spec.coordinates) == 2 != len(sheet) - index - 1
    is_sure = corner_names(corner, spec.coordinates[0]) or (corner, below[0]) == ("", "0")
    return is_sure or not (is_tall_pair and is_number(labels[0]))


def _find_header(
    sheet: TextRows, first: int, width: int, spec: ResultsSpec
) -> tuple[list[str], int, int]:
    """The columns' names if a line gives them, that line, and the first row of results.

    Best is a line with known names, then a comment with them, then a line as wide as the rows.
    """
    above = [_rejoined(sheet.row(index), sheet.delimiter) for index in range(first)]
    for index, names in reversed(list(enumerate(above))):
        may_be_prose = sheet.is_spaced and len(names) != width
        enough = max(2, len(names) if may_be_prose else 0)
        if count_known(names, spec) >= enough and not any(map(is_number, names)):
            return _with_blank_names(names, sheet, index + 1, width), sheet.lines[index], index + 1
    has_labels = first > 0 and _labels_columns(sheet, first - 1, spec)
    for index in range(first - has_labels):
        row = sheet.row(index)
        if any(map(stands_for_number, row)) and (len(row) == width or not sheet.is_spaced):
            raise InputError(
                f"{sheet.place(index)}: {quoted(sheet.delimiter.join(row))} could be a title or a"
                " spoilt row; mend it, or start the line with #"
            )
    for line, cells in reversed(sheet.comments.items()):
        names = _rejoined(cells if any(cells[width:]) else cells[:width], sheet.delimiter)
        known = count_known(names, spec)
        is_all_known = 1 < known == sum(meaning(name, spec) != "index" for name in names)
        starts_right = tuple(names[: len(spec.coordinates)]) == spec.coordinates
        fits = len(names) == width and (starts_right or (known > 1 and not sheet.is_spaced))
        if (is_all_known or fits) and not has_labels and line < sheet.lines[first]:
            return _with_blank_names(names, sheet, first, width), line, first
    names = _with_blank_names(above[-1], sheet, first, width) if above else []
    if len(names) == width and sum(map(bool, names)) >= min(width, 2):
        return names, sheet.lines[first - 1], first
    return [], sheet.lines[first], first


def _rejoined(names: list[str], delimiter: str) -> list[str]:
    """Mend `f(x,y)` and `1 - f`, which the delimiter cuts up where they have no quotes."""
    mended: list[str] = []
    for name in names:
        last = mended[-1] if mended else ""
        in_difference = delimiter == " " and (last == "1 -" or (last, name) == ("1", "-"))
        if in_difference or last.count("(") > last.count(")"):
            name = mended.pop() + delimiter + name
        mended.append(name)
    return mended


def _with_blank_names(names: list[str], sheet: TextRows, first: int, width: int) -> list[str]:
    """Give back the blank names that were cut off the end, or that spaces cannot show."""
    if not sheet.is_spaced:
        is_padded = first > 0 and sheet.widths[first - 1] >= width
        return names + [""] * (width - len(names)) if is_padded else names
    if len(names) + 1 != width:
        return names
    side = _column(sheet, 0, np.arange(first, len(sheet)))
    is_index = counts_from(0, side) or counts_from(1, side)
    return ["", *names] if is_index or not any(map(stands_for_number, side)) else names
