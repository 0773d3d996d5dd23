"""Which rows of a text are titles, which is the header, and which are results.

A row that is skipped as a title is never judged, so whatever may be a spoilt row is refused.
"""

import re
from dataclasses import replace

import numpy as np

from exactgame.errors import InputError
from exactgame.formats import margins
from exactgame.formats.cell_kinds import counts, has_number, stands_for_number
from exactgame.formats.cell_table import CellTable, Row, Sides, filled
from exactgame.formats.results.headers import corner_names, count_known, is_axis, meaning
from exactgame.formats.results.result_columns import ResultColumns
from exactgame.formats.results.spec import ResultsSpec
from exactgame.numbers.text import is_number, quoted

_DATE_OR_TIME = re.compile(r"\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d+:\d\d)\b")
_NUMBER_OR_WORD = re.compile(r"\d[\d./]*+(?:[eE][-+]?\d+)?|[^\W\d]\w*+")
# A decimal marked as rounded; TeX's commands and row ends; a corner `x \ y` between spaces.
_TYPESET = re.compile(r"[~≈]-?\d+\.\d+(?=  | \||\n)|\\(?:[a-z]+\{|\\\s| \w+  +\d)")

_MAX_TITLES = 1000


def refuse_pages(text: str, name: str) -> None:
    """Refuse a table that is laid out for people, since its numbers cannot be read as they are."""
    for found in _TYPESET.finditer(text) if any(mark in text for mark in "~≈\\") else ():
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        is_in_string = "'" in before and before.count('"') % 2  # of a state, as `table` writes it
        if "#" not in before and not is_in_string:
            line = text.count("\n", 0, found.start()) + 1
            raise InputError(
                f"{name}, line {line}: a backslash, or a decimal marked as rounded, shows that this"
                " is a page for people; save plain numbers, as `table --format csv` does"
            )


def text_columns(table: CellTable, spec: ResultsSpec) -> ResultColumns:
    table = margins.without_margins(_without_titles(table, spec))
    header, header_place = table.rows[0] if table.labels.top else (), table.place(0)
    width = max(map(len, table.rows))
    table = table.without_first(table.labels.top)
    if header in table.rows:  # files joined end to end repeat their header
        kept = [index for index, row in enumerate(table.rows) if row != header]
        rows, lines = [table.rows[i] for i in kept], [table.lines[i] for i in kept]
        table = replace(table, rows=rows, lines=lines)
    if 2 * sum(map(len, table.rows)) < width * len(table.rows):  # too much to fill with blanks
        table.require_width(width)
    columns = [np.fromiter(table.column(index), object) for index in range(width)]
    notes = table.notes
    if table.left_margin or table.right_margin:
        notes += ("Blank columns at the side were skipped.",)
    return ResultColumns(list(header), columns, table.place, header_place, None, notes, table)


def _without_titles(table: CellTable, spec: ResultsSpec) -> CellTable:
    """The header is a line of known names, else such a comment, else a line that fits the rows."""
    first = _first_result(table, spec)
    width = margins.usual_width(table, first)
    for index in reversed(range(first)):
        names = _names(table.rows[index], table, index + 1)
        known = count_known(names, spec)
        may_be_prose = table.is_spaced and len(names) != width and known < sum(map(bool, names))
        if known > 1 and not may_be_prose and not any(map(is_number, names)):
            return _with_header(table, index, names)
    has_labels = first > 0 and _labels_columns(table, first - 1, spec)
    for index, row in enumerate(table.rows[: first - has_labels]):
        if has_number(row) and (len(row) == width or not table.is_spaced):
            raise InputError(
                f"{table.place(index)}: {quoted(table.delimiter.join(row))} could be a title or a"
                " spoilt row; mend it, or start the line with #"
            )
    comments = [line for line in table.comments if line < table.lines[first] and not has_labels]
    for line in reversed(comments):
        names = _names(table.comments[line], table, first)
        if _is_header_comment(names, width, table, spec):
            rest = margins.without_titles(table, first)
            rest = replace(rest, rows=[names, *rest.rows], lines=[line, *rest.lines])
            return _with_header(rest, 0, names)
    names = _names(table.rows[first - 1], table, first) if first else ()
    if _fits(names, width) and sum(map(bool, names)) >= min(width, 2):
        return _with_header(table, first - 1, names)
    return margins.without_titles(table, first)


def _with_header(table: CellTable, index: int, names: Row) -> CellTable:
    table = margins.without_titles(table, index)
    return replace(table, rows=[names, *table.rows[1:]], labels=Sides(top=True, left=False))


def _first_result(table: CellTable, spec: ResultsSpec) -> int:
    """The first row that is under labels, starts with a state, or has more numbers than words."""
    for index, row in enumerate(table.rows[:_MAX_TITLES]):
        if spec.any_states and _is_sure_header(table, index, spec):
            return index + 1
        if _labels_columns(table, index, spec):
            return index + 1
        tokens = _NUMBER_OR_WORD.findall(_DATE_OR_TIME.sub("", " ".join(row)))  # as in f(0,3)=0.25
        numbers = sum(token[0].isdigit() or stands_for_number(token) for token in tokens)
        if all(map(is_number, row[: len(spec.coordinates)])) or 2 * numbers > len(tokens):
            return index
    raise InputError(f"{table.place(index)}: still no row of results; expected numbers")


def _is_sure_header(table: CellTable, index: int, spec: ResultsSpec) -> bool:
    """Whether the row starts as `table` writes it. The states under it may then be words."""
    count, row = len(spec.coordinates), table.rows[index]
    is_last = index + 1 < len(table.rows) and has_number(table.rows[index + 1])
    names_value = len(row) > count and meaning(row[count], spec) in ("value", "residue")
    return is_last and names_value and tuple(row[:count]) == spec.coordinates


def _labels_columns(table: CellTable, index: int, spec: ResultsSpec) -> bool:
    """Whether the row is a corner and then rising whole numbers, as above a grid."""
    if not (height := len(table.rows) - index - 1):
        return False
    row, below = filled(table.rows[index]), table.rows[index + 1]
    if table.is_spaced and len(row) + 1 == len(below):
        return counts(row) and row[0] == "0"
    if not len(filled(below)) <= len(row) <= len(below):
        return False
    corner, *labels = row[next(i for i, cell in enumerate(below) if cell) :]
    if len(labels) < 2 or stands_for_number(corner) or not is_axis(labels, spec):
        return False
    # `O,3,4` is more likely a spoilt row than the top of a tall grid with two columns.
    is_tall_pair = len(labels) == len(spec.coordinates) == 2 and height != 2
    is_sure = corner_names(corner, spec.coordinates[0]) or (corner, below[0]) == ("", "0")
    return is_sure or not (is_tall_pair and is_number(labels[0]))


def _is_header_comment(names: Row, width: int, table: CellTable, spec: ResultsSpec) -> bool:
    """Whether a comment holds only known names, or fits the rows and cannot be prose."""
    known, meanings = count_known(names, spec), [meaning(name, spec) for name in names]
    if 1 < known == len(names) - meanings.count("index"):
        return True
    starts_with_state = tuple(filter(None, names))[: len(spec.coordinates)] == spec.coordinates
    has_sure_name = any(m.startswith(("coordinate", "value")) for m in meanings)
    is_no_prose = starts_with_state or (known > 1 and has_sure_name and not table.is_spaced)
    return _fits(names, width) and is_no_prose


def _fits(names: Row, width: int) -> bool:
    return len(filled(names)) <= width <= len(names)


def _names(cells: Row, table: CellTable, first: int) -> Row:
    """The names that a line would give to the rows from `first` on.

    The delimiter cuts up `f(x,y)` and `1 - f`, and spaces cannot show an index's blank name.
    """
    names, is_closed = list[str](), ")" in "".join(cells)
    for cell in cells:
        last = names[-1] if names else ""
        in_difference = table.is_spaced and (last == "1 -" or (last, cell) == ("1", "-"))
        is_cut = in_difference or (is_closed and last.count("(") > last.count(")"))
        names.append(names.pop() + table.delimiter + cell if is_cut else cell)
    rows = [names, *table.rows[first : first + margins.SAMPLE_ROWS]]
    is_one_indexed_row = len(rows) == 2 and rows[1][0] in ("0", "1") and margins.is_one_short(rows)
    lacks_corner = table.is_spaced and (is_one_indexed_row or margins.lacks_corner(rows))
    return ("", *names) if lacks_corner else tuple(names)
