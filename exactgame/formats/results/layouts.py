"""Whether a table has a state a row or is a grid. If it could be either, it is refused."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.cell_kinds import has_number, is_several_numbers, stands_for_number
from exactgame.formats.claims import Claims
from exactgame.formats.columns import Cells, Column, exact_text
from exactgame.formats.results import headers
from exactgame.formats.results.result_columns import (
    Integers,
    ResultColumns,
    counts_from,
    repeats,
    whole_numbers,
)
from exactgame.formats.results.spec import ResultsSpec
from exactgame.formats.state_list import NOT_WHOLE
from exactgame.numbers.text import is_number, quoted

_WIDEST_ROW = 5
_FIRST_LOOK = 100  # rows; they rule out most layouts, and spare parsing a million cells for each


def claims_of(table: ResultColumns, spec: ResultsSpec) -> Claims:
    if not spec.coordinates:  # the one state needs no layout
        names = table.header or ["value", *[""] * (len(table.columns) - 1)]
        return headers.claims_by_name(replace(table, header=names), spec)
    if spec.column is None and _labels_a_grid(table, spec):
        return _labelled_grid(table, spec)
    if spec.column is not None or headers.count_known(table.header, spec):
        return headers.claims_by_name(table, spec)
    table.require_width(len(table.columns))
    return _by_position(_without_unknown_names(table, spec) if table.header else table, spec)


def _without_unknown_names(table: ResultColumns, spec: ResultsSpec) -> ResultColumns:
    """A header without a known name can only show that the first column labels the rows."""
    header, unused = table.header, quoted(", ".join(table.header), 60)
    table = table.noting(f"The names {unused} were not used. To settle it, {_advice(table, spec)}.")
    is_index = headers.meaning(header[0], spec) == "index" and headers.plain(header[0]) != "i"
    is_beside_square = len(spec.coordinates) == 2 and len(header) == len(table) + 1
    is_labels = is_index or (is_beside_square and not has_number(map(str, table.columns[0])))
    return table.without_first_column() if is_labels and header[1:] else table


def _by_position(table: ResultColumns, spec: ResultsSpec) -> Claims:
    count, height, width = len(spec.coordinates), len(table), len(table.columns)
    if count == width == 1:
        return _grid(table, np.arange(height))
    if (height, width) == spec.shape and not _lists_states_within(table, spec):
        return _bare_grid(table, spec)
    may_be_grid = count == 2 and height > 1 and _starts_as_a_grid(table, spec)
    if may_be_grid and spec.modulus and spec.first_column is not None:
        return _bare_grid(table, spec)  # residues are whole numbers, so nothing else can tell
    rows = table.without_first_column() if _has_index(table, spec) else table
    is_rows = _may_be_rows(rows, spec)
    if is_rows and may_be_grid and height == width:
        raise _doubt(table, f"this {height}×{width} table could be rows of states or a grid", spec)
    if count == 2 and not is_rows and (grid := _as_grid(table, spec)) is not None:
        return _bare_grid(grid, spec)
    if len(rows.columns) not in spec.row_widths:
        raise _doubt(table, f"the table is {height:,}×{width:,}, which fits no layout", spec)
    if count > 1 and counts_from(0, table.first_row):
        raise _doubt(table, "this could be a row, or numbers that pandas gives to columns", spec)
    states = rows.signed_states(spec)
    # A grid of equal whole numbers, such as zeros, would pass for one state.
    if _wholeness(rows.columns).all() and 2 * _count_repeats(states) > height:
        raise _doubt(table, "as rows of states, most lines would repeat another", spec)
    roles = [*spec.wanted, "complement"][: len(rows.columns) - count]
    if "complement" in roles and not _ends_in_complement(rows, spec):
        raise _doubt(table, "the last column could be the value as a fraction, or 1 - value", spec)
    may_be_whole_grid = may_be_grid and _wholeness(table.columns).all()
    is_square = count == 2 and height == width
    if may_be_whole_grid or is_square or width > count + len(spec.wanted):
        index = "" if rows is table else "index,"
        listed = index + ",".join([*spec.coordinates, *roles]).replace("complement", "1-value")
        rows = rows.noting(f"Each line was read as {listed}. If not, {_advice(table, spec)}.")
    rows = replace(rows, of="value") if spec.wanted[1:] else rows
    return rows.claims(states, {role: position for position, role in enumerate(roles, count)})


def _doubt(table: ResultColumns, cause: str, spec: ResultsSpec) -> InputError:
    """Why a table without names is refused, and what settles it."""
    if cell := next(filter(is_several_numbers, map(str, table.first_row)), ""):
        return InputError(
            f"{table.place(0)}: {quoted(cell)} holds several numbers; separate all cells in"
            " one way (decimal commas need semicolons, tabs or quotes around them)"
        )
    if len(table.columns) - len(spec.coordinates) == len(spec.quantities) > len(spec.wanted):
        cause += f"; give --of all if it is {','.join(spec.coordinates + spec.quantities)}"
    return InputError(f"{table.place(0)}: {cause}; {_advice(table, spec)}")


def _advice(table: ResultColumns, spec: ResultsSpec) -> str:
    """How results can state their layout."""
    names, y = ",".join(spec.coordinates + spec.wanted), spec.coordinates[-1]
    if table.source:
        rows = f"name the columns in a header such as {names}"
        grid = f"label a grid's columns like {y}=0"
    else:
        rows, grid = f"make it a dict of the columns {names}", "give a grid's last state as --max"
    return f"{rows}, or {grid}" if len(spec.coordinates) == 2 else rows


def _wholeness(columns: list[Cells], height: int = _FIRST_LOOK) -> NDArray[np.bool_]:
    """For the top of each column, which cells are whole numbers."""
    return np.array([whole_numbers(cells[:height]) != NOT_WHOLE for cells in columns])


def _may_be_rows(table: ResultColumns, spec: ResultsSpec) -> bool:
    coordinates = table.columns[: len(spec.coordinates)]
    looks_right = len(table.columns) in spec.row_widths and _wholeness(coordinates).all()
    return bool(looks_right and _wholeness(coordinates, len(table)).all())


def _lists_states_within(table: ResultColumns, spec: ResultsSpec) -> bool:
    """Whether the table also reads as rows of different states, all of which were asked for."""
    if not _may_be_rows(table, spec):
        return False
    states = table.states(spec.coordinates)
    return bool((states < np.array(spec.shape)).all()) and not _count_repeats(states)


def _count_repeats(states: Integers) -> int:
    return len(repeats(states)[0])


def _has_index(table: ResultColumns, spec: ResultsSpec) -> bool:
    """Whether a first column without a name only counts the rows."""
    rest = table.without_first_column()
    if not _may_be_rows(rest, spec):
        return False
    counts_up = counts_from(0, table.columns[0]) or counts_from(1, table.columns[0])
    if len(table.columns) not in spec.row_widths:
        return counts_up
    # The width also fits a state, a whole value and its complement.
    if len(table) == 1 or _count_repeats(rest.states(spec.coordinates)):
        return False
    if counts_up == (_sum_of_last_two(table, spec, len(table)) == 1).all():
        raise _doubt(table, "the first column could be an index, or the last 1 - value", spec)
    return counts_up


def _sum_of_last_two(table: ResultColumns, spec: ResultsSpec, height: int) -> NDArray[np.float64]:
    value, last = (Column(cells[:height]).nearest_floats() for cells in table.columns[-2:])
    with np.errstate(all="ignore"):
        return (value + last) % spec.modulus if spec.modulus else value + last


def _ends_in_complement(rows: ResultColumns, spec: ResultsSpec) -> bool:
    """In a game without a complement, the numbers must show it. Fractions may repeat the value."""
    has_slash = [cells.dtype == object and "/" in "".join(cells) for cells in rows.columns[-2:]]
    adds_up = np.isclose(_sum_of_last_two(rows, spec, _FIRST_LOOK), 1, atol=0.01).mean() >= 0.5
    return has_slash != [False, True] and (spec.has_complement or bool(adds_up))


def _starts_as_a_grid(table: ResultColumns, spec: ResultsSpec) -> bool:
    first = whole_numbers(table.columns[0][:_FIRST_LOOK])
    return spec.first_column is None or bool((first == spec.first_column).all())


def _as_grid(table: ResultColumns, spec: ResultsSpec) -> ResultColumns | None:
    """The grid without any labels; None if these may be rows, with a slip or too many columns."""
    height, width = len(table), len(table.columns)
    side, top = counts_from(0, table.columns[0]), counts_from(0, table.first_row)
    if height == width:
        return table
    # A first column or row that counts from 0 is labels if a square is left without it.
    # Narrower tables are left as they are: 5 columns may be x, y, value, bluff and call.
    if side and width == height + 1 and width > _WIDEST_ROW:
        return table.without_first_column().noting("The first column was read as labels.")
    if top and height == width + 1 and width > 1:
        below = replace(table, columns=[cells[1:] for cells in table.columns])
        return below.noting("The first row was read as labels.")
    words = sum(not stands_for_number(cell) for cell in map(str, table.first_row) if cell)
    if min(height, width) == 1 or 2 * words >= width:
        return None
    whole = _wholeness(table.columns)
    if whole.all():  # whole values look like coordinates, so only the first column can tell
        may_be_rows = not _starts_as_a_grid(table, spec)
    else:
        may_be_rows = int(np.count_nonzero(whole.mean(axis=1) >= 0.5)) >= 2
    may_be_labels = side or top or counts_from(0, table.first_row[1:])
    if not may_be_rows and may_be_labels and table.columns[0].dtype == object:
        line = "column" if side else "row"
        raise _doubt(table, f"the first {line} counts from 0, and could be labels or values", spec)
    return None if may_be_rows else table


def _bare_grid(grid: ResultColumns, spec: ResultsSpec) -> Claims:
    (x, y), height, width = spec.coordinates, len(grid), len(grid.columns)
    if not any(has_number(map(str, cells)) for cells in grid.columns):
        raise InputError(
            f"{grid.place(0)}: {quoted(grid.columns[0][0])} is no number, nor is any other cell;"
            f" write rows of {x} {y} value, with nothing around the numbers"
        )
    start = 0
    if text := grid.source:
        if height == width:  # only a whole last row and column can be missing from a square
            is_unsure = 0 < text.right_margin == sum(n > text.lines[-1] for n in text.blank_lines)
        else:
            is_unsure = text.right_margin > 0 or max(text.blank_lines, default=0) > text.lines[0]
        if is_unsure:
            raise InputError(
                f"{grid.place(height - 1)}: the blank rows or columns of this {height}×{width} grid"
                " could be padding or missing values; delete them, or write nan in them"
            )
        # A strategy may be blank where a coordinate is 0; the value never is.
        has_blank_edge = text.left_margin and text.lines[0] - 1 in text.blank_lines
        start = 1 if has_blank_edge and spec.wanted[0] != "value" else 0
    ends = f"{start + height - 1}" + f" and {start + width - 1}" * (height != width)
    note = f"Read as a grid: rows are {x} and columns {y}, from {start} to {ends}."
    grid = grid.noting(f"{note} If not, {_advice(grid, spec)}.")
    return _grid(grid, start + np.arange(height), start + np.arange(width))


def _labels_a_grid(table: ResultColumns, spec: ResultsSpec) -> bool:
    corner, *labels = table.header or [""]
    if len(spec.coordinates) != 2 or is_number(corner) or not headers.is_axis(labels, spec):
        return False
    # Whatever the columns hold, pandas calls them 0, 1, 2, and R's data.frame X1, X2, X3.
    if not corner and labels == [f"X{number + 1}" for number in range(len(labels))]:
        return False
    are_default = labels == [str(number) for number in range(len(labels))]
    may_be_rows = are_default and _may_be_rows(table.without_first_column(), spec)
    return not may_be_rows or headers.corner_names(corner, spec.coordinates[0])


def _labelled_grid(table: ResultColumns, spec: ResultsSpec) -> Claims:
    (x, y), header = spec.coordinates, table.header
    table.require_width(len(header))
    columns = headers.axis_of(header[1:], y)
    if columns is None or headers.corner_names(header[0], y):
        raise InputError(
            f"{table.header_place}: a grid's rows are {x} and its columns {y}, but its labels"
            f" suggest otherwise; transpose it, or label the corner {x}\\{y}"
        )
    if all_columns := headers.axis_of(header, y):  # no corner, and so no labels for the rows
        return _grid(table, np.arange(len(table)), all_columns)
    is_named = headers.corner_names(header[0], x) or not is_number(header[1])
    may_be_index_and_states = len(header) > 3 and _wholeness(table.columns[:3]).all()
    if may_be_index_and_states and not is_named:
        table = table.noting(f"Read as a grid with labels. If not, {_advice(table, spec)}.")
    rows = headers.axis_of(list(map(str, table.columns[0])), x) or table.states((x,))[:, 0]
    return _grid(table.without_first_column(), rows, columns)


def _grid(table: ResultColumns, *axes: Integers | list[int]) -> Claims:
    states = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    columns, width = table.columns, len(table.columns)
    if len({cells.dtype for cells in columns}) > 1:  # stacking would round integers to floats
        columns = [np.array(list(map(exact_text, cells)), object) for cells in columns]
    values = np.stack(columns, axis=1).ravel()
    flat = replace(table, columns=[values], place=lambda cell: table.place(cell // width))
    return flat.claims(states, {"value": 0})
