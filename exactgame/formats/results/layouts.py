"""Whether a table has a state a row or is a grid, and what it then claims."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.claims import Claims
from exactgame.formats.columns import column_of, exact_text
from exactgame.formats.delimiters import is_several_numbers
from exactgame.formats.results import headers
from exactgame.formats.results.cell_table import (
    CellTable,
    Numbers,
    counts_from,
    repeats,
    whole_numbers,
)
from exactgame.formats.results.headers import Roles, axis_of, plain
from exactgame.formats.results.spec import ResultsSpec
from exactgame.formats.state_list import NOT_WHOLE
from exactgame.formats.text_rows import stands_for_number
from exactgame.numbers.text import is_number, quoted
from exactgame.states import format_state

_FIRST_LOOK = 100  # rows; they rule out most layouts, and spare parsing a million cells for each


def claims_of(table: CellTable, spec: ResultsSpec) -> Claims:
    header = table.header
    if header is None and spec.column is not None:
        raise InputError(f"{table.header_place}: --column needs a header that names the columns")
    if header is not None and spec.column is None and _labels_a_grid(table, header, spec):
        return _labelled_grid(table, header, spec)
    if header is not None and (spec.column is not None or headers.known_names(header, spec)):
        roles = headers.find_roles(table, header, spec)
        return _rows(headers.with_column_notes(table, header, roles, spec), roles, spec)
    table.require_width(len(table.columns))
    if header is not None:
        table = table.noting(f"The names {quoted(', '.join(header), 60)} were not used.")
        has_index = headers.names_an_index(header[0]) and plain(header[0]) != "i"
        is_square = len(spec.coordinates) == 2 and len(table.columns) == len(table) + 1
        has_words = is_square and not any(map(stands_for_number, map(str, table.columns[0])))
        if len(header) > 1 and (has_index or has_words):
            table = table.without_first_column()
    return _by_position(table, spec)


def _by_position(table: CellTable, spec: ResultsSpec) -> Claims:
    count, height, width = len(spec.coordinates), len(table), len(table.columns)
    names = [*spec.coordinates, *(spec.wanted if spec.wanted[1:] else ["value"])]
    listed = ",".join(names)
    if count == width == 1:
        return _grid(table, np.arange(height))
    rows = table.without_first_column() if _has_index(table, spec, listed) else table
    is_rows = _may_be_rows(rows, spec)
    may_be_grid = count == 2 and _starts_like_a_grid(table, spec)
    if is_rows and may_be_grid and height == width:
        raise InputError(
            f"{table.place(0)}: this {height}×{width} table could be rows of states or a grid; name"
            f" its columns ({listed}) for rows, or label them ({names[1]}=0, ...) for a grid"
        )
    if count == 2 and not is_rows and (grid := _unlabelled_grid(table, spec)):
        return grid
    if len(rows.columns) not in _row_widths(spec):
        raise _unknown_shape(table, spec, listed)
    if count > 1 and counts_from(0, table.first_row):
        raise InputError(
            f"{table.place(0)}: this could be a row, or the numbers that pandas gives to columns;"
            f" put a header such as {listed} above it or in its place"
        )
    complement = len(names) if len(rows.columns) > len(names) else None
    if complement is not None and is_rows:
        _require_complement(rows, spec, listed)
    all_whole = _wholeness(table, width).all()
    if width > len(names) or (count == 2 and height == width) or (may_be_grid and all_whole):
        index, last = "index," * (rows is not table), ",1-value" * (complement is not None)
        rows = rows.noting(f"Each line was read as {index}{listed}{last}.")
    others = {name: i for i, name in enumerate(names) if i > count}
    of = names[count] if others else None
    return _rows(rows, Roles(list(range(count)), count, complement, of=of, others=others), spec)


def _row_widths(spec: ResultsSpec) -> tuple[int, ...]:
    """A state and the quantities wanted; one quantity alone may have its complement after it."""
    width = len(spec.coordinates) + len(spec.wanted)
    return (width,) if spec.wanted[1:] else (width, width + 1)


def _wholeness(table: CellTable, width: int, height: int = _FIRST_LOOK) -> NDArray[np.bool_]:
    """For the top of each of the first columns, which cells are whole numbers."""
    return np.array([whole_numbers(cells[:height]) != NOT_WHOLE for cells in table.columns[:width]])


def _may_be_rows(table: CellTable, spec: ResultsSpec, height: int = _FIRST_LOOK) -> bool:
    fits = len(table.columns) in _row_widths(spec)
    return fits and bool(_wholeness(table, len(spec.coordinates), height).all())


def _has_index(table: CellTable, spec: ResultsSpec, listed: str) -> bool:
    """Whether a first column without a name only counts the rows."""
    rest = table.without_first_column()
    if not (_may_be_rows(rest, spec) and _may_be_rows(rest, spec, len(table))):
        return False
    counts_up = counts_from(0, table.columns[0]) or counts_from(1, table.columns[0])
    if len(table.columns) not in _row_widths(spec):
        return counts_up
    # The width also fits a state, a whole value and its complement.
    states = np.stack([whole_numbers(cells) for cells in rest.columns[:-1]], axis=1)
    if len(table) == 1 or repeats(states)[0].size:
        return False
    if counts_up == (_sum_of_last_two(table, spec, len(table)) == 1).all():
        raise InputError(
            f"{table.place(0)}: the first column could be an index, or the last 1 - value;"
            f" put index,{listed} or {listed},1-value above the rows"
        )
    return counts_up


def _sum_of_last_two(table: CellTable, spec: ResultsSpec, height: int) -> NDArray[np.float64]:
    value, last = (column_of(cells[:height]).nearest_floats() for cells in table.columns[-2:])
    with np.errstate(all="ignore"):
        return (value + last) % spec.modulus if spec.modulus else value + last


def _require_complement(rows: CellTable, spec: ResultsSpec, listed: str) -> None:
    """Refuse a last column without a name, unless it is clear that it stands for 1 - value."""
    has_slash = [cells.dtype == object and "/" in "".join(cells) for cells in rows.columns[-2:]]
    adds_up = np.isclose(_sum_of_last_two(rows, spec, _FIRST_LOOK), 1, atol=0.01).mean() >= 0.5
    if has_slash == [False, True] or not (spec.has_complement or adds_up):
        raise InputError(
            f"{rows.place(0)}: the last column could be the value as a fraction, 1 - value or"
            f" something else; name it in a header such as {listed},fraction or {listed},1-value"
        )


def _starts_like_a_grid(table: CellTable, spec: ResultsSpec) -> bool:
    first = column_of(table.columns[0][:_FIRST_LOOK]).nearest_floats()
    return spec.first_column is None or bool((first == spec.first_column).all())


def _unlabelled_grid(table: CellTable, spec: ResultsSpec) -> Claims | None:
    """None if the table is more likely to be rows, with a bad coordinate or too many columns."""
    height, width = len(table), len(table.columns)
    (x, y), grid = spec.coordinates, table
    # A first column or row that counts from 0 is labels if a square is left without it.
    side, top = counts_from(0, table.columns[0]), counts_from(0, table.first_row)
    if side and width == height + 1 > 5:
        grid = table.without_first_column().noting("The first column was read as labels.")
    elif top and height == width + 1 > 2:
        grid = replace(table, columns=[cells[1:] for cells in table.columns])
        grid = grid.noting("The first row was read as labels.")
    elif height != width:
        whole = _wholeness(table, width)
        like_states = (whole[:2].mean(axis=1) >= 0.5).all() and not whole.all()
        like_numbers = all(stands_for_number(cell) for cell in map(str, table.first_row) if cell)
        fits_rows = whole.all() or width in _row_widths(spec)
        unlike_a_grid = fits_rows and spec.of is None and not _starts_like_a_grid(table, spec)
        if min(height, width) == 1 or like_states or unlike_a_grid or not like_numbers:
            return None
        if side or top:
            grid = grid.noting(
                f"The first {'column' if side else 'row'} counts from 0, and was read as values."
                f" If it is labels, write them {x if side else y}=0 and so on, under a header."
            )
    if not any(stands_for_number(str(cell)) for cells in grid.columns for cell in cells):
        raise InputError(
            f"{grid.place(0)}: {quoted(grid.columns[0][0])} is no number, nor is any other cell;"
            f" write rows of {x} {y} value, with nothing around the numbers"
        )
    height, width = len(grid), len(grid.columns)
    if any(grid.padding) and (height != width or len(set(grid.padding)) == 1):
        raise InputError(
            f"{table.place(len(table) - 1)}: the blank rows or columns of this {height}×{width}"
            " grid could be padding or missing values; delete them, or write nan in them"
        )
    # Only a game's first quantity is sure to have numbers in the first row and column.
    start = int(grid.has_blank_edge and spec.wanted[0] != spec.quantities[0])
    ends = f"{start + height - 1}" + f" and {start + width - 1}" * (height != width)
    note = f"Read as a grid: rows are {x} and columns {y}, from {start} to {ends}."
    return _grid(grid.noting(note), start + np.arange(height), start + np.arange(width))


def _unknown_shape(table: CellTable, spec: ResultsSpec, listed: str) -> InputError:
    for cell in filter(is_several_numbers, map(str, table.first_row)):
        return InputError(
            f"{table.place(0)}: {quoted(cell)} holds several numbers; separate all cells in"
            " one way (decimal commas need semicolons, tabs or quotes around them)"
        )
    ways = ["name the columns in a header"]
    if spec.quantities[1:] and len(table.columns) == len(spec.coordinates) + len(spec.quantities):
        ways.append(f"give --of all if the last are {', '.join(spec.quantities)}")
    if len(spec.coordinates) == 2:
        ways.append(f"label them ({spec.coordinates[1]}=0, ...) if it is a grid")
    return InputError(
        f"{table.place(0)}: the table is {len(table):,}×{len(table.columns):,}, which fits no rows"
        f" of {listed}; {', or '.join(ways)}"
    )


def _labels_a_grid(table: CellTable, header: list[str], spec: ResultsSpec) -> bool:
    if len(spec.coordinates) != 2 or is_number(header[0]) or not headers.is_axis(header[1:], spec):
        return False
    # pandas calls columns 0, 1, 2, whatever they hold.
    has_default_names = header[1:] == [str(number) for number in range(len(header) - 1)]
    rows = table.without_first_column()
    return not (has_default_names and _may_be_rows(rows, spec, len(table)))


def _labelled_grid(table: CellTable, header: list[str], spec: ResultsSpec) -> Claims:
    x, y = spec.coordinates
    table.require_width(len(header))
    columns = axis_of(header[1:], y)
    if columns is None or re.split(r"[\\/|]", plain(header[0]))[0] == plain(y):
        raise InputError(
            f"{table.header_place}: a grid's rows are {x} and its columns {y}, but its labels"
            f" suggest otherwise; transpose it, or label the corner {x}\\{y}"
        )
    if all_columns := axis_of(header, y):  # no corner, and so no labels for the rows
        return _grid(table, np.arange(len(table)), np.array(all_columns))
    side = axis_of(list(map(str, table.columns[0])), x) or table.states([0], (x,))[:, 0]
    return _grid(table.without_first_column(), np.array(side), np.array(columns))


def _grid(table: CellTable, *axes: Numbers) -> Claims:
    states = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    columns, width = table.columns, len(table.columns)
    if len({cells.dtype for cells in columns}) > 1:  # stacking would round integers to floats
        columns = [np.array(list(map(exact_text, cells)), object) for cells in columns]
    flat = replace(table, columns=[np.stack(columns, axis=1).ravel()])
    return _claims(flat, states, Roles([], 0), lambda cell: table.place(cell // width))


def _rows(table: CellTable, roles: Roles, spec: ResultsSpec) -> Claims:
    table.require_width(max(*roles.coordinates, roles.value) + 1)
    states = table.states(roles.coordinates, spec.coordinates)
    complement = np.empty(0) if roles.complement is None else table.columns[roles.complement]
    if complement.dtype == object and (blanks := np.count_nonzero(complement == "")):
        table = table.noting(f"1 - value is blank, and not judged, in {blanks:,} of the rows.")
    return _claims(table, states, roles, table.place)


def _claims(table: CellTable, states: Numbers, roles: Roles, place: Callable[[int], str]) -> Claims:
    """A state that is repeated with the same numbers counts once."""
    later, earlier = repeats(states)
    columns = {}
    for i in (roles.value, roles.complement, roles.fraction, *roles.others.values()):
        if i is None:
            continue
        cells = table.columns[i]
        column, differs = column_of(cells), cells[later] != cells[earlier]
        for row, other in zip(later[differs].tolist(), earlier[differs].tolist(), strict=True):
            if column.exact(row) != column.exact(other):
                raise InputError(
                    f"{place(row)}: the state {format_state(states[row].tolist())} has"
                    f" {quoted(column.text(row))} here but {quoted(column.text(other))} at"
                    f" {place(other).rpartition(', ')[2]}; keep one"
                )
        columns[i] = column_of(np.delete(cells, later)) if later.size else column
    return Claims(
        np.delete(states, later, axis=0),
        columns[roles.value],
        None if roles.complement is None else columns[roles.complement],
        None if roles.fraction is None else columns[roles.fraction],
        table.of or roles.of,
        table.notes,
        {name: columns[i] for name, i in roles.others.items()},
    )
