"""Whether a table of results has a state a row or is a grid, and what it then claims."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.claims import Claims
from exactgame.formats.columns import column_of
from exactgame.formats.delimiters import is_several_numbers
from exactgame.formats.headers import (
    Roles,
    axis_of,
    is_axis,
    known_names,
    names_an_index,
    plain,
)
from exactgame.formats.named_columns import named_columns
from exactgame.formats.states import (
    NOT_WHOLE,
    distinct_claims,
    read_states,
    repeats,
    whole_numbers,
)
from exactgame.formats.table import Cells, Table
from exactgame.formats.text_rows import stands_for_number
from exactgame.numbers.text import is_number, quoted

_FIRST_LOOK = 100


def claims_of(
    table: Table, coordinates: tuple[str, ...], column: str | None, grid_edge: int | None
) -> Claims:
    """See `read_results` for `column` and `grid_edge`."""
    header = table.header
    if column is not None:
        return _rows(*named_columns(table, coordinates, column), coordinates)
    if header is not None and len(header) > 1 and not is_number(header[0]):
        is_grid_header = len(coordinates) == 2 and is_axis(header[1:], coordinates)
        if is_grid_header and not _has_default_names(table, coordinates):
            return _grid_with_axes(table, header, coordinates)
    if header is not None and known_names(header, coordinates):
        return _rows(*named_columns(table, coordinates, None), coordinates)
    table.require_width(len(table.columns))
    if header is not None:
        table = table.noting(f"The names {quoted(', '.join(header), 60)} were not used.")
    if header is not None and len(header) > 1 and _has_row_labels(table, header, coordinates):
        table = table.without_first_column()
    return _by_position(table, coordinates, grid_edge)


def _has_default_names(table: Table, coordinates: tuple[str, ...]) -> bool:
    """Whether pandas has numbered the columns of what may be rows of states."""
    names = (table.header or [])[1:]
    if names != [str(number) for number in range(len(names))]:
        return False
    return _may_be_rows(table.without_first_column(), len(coordinates))


def _has_row_labels(table: Table, header: list[str], coordinates: tuple[str, ...]) -> bool:
    if names_an_index(header[0]) and plain(header[0]) != "i":
        return True
    is_grid = len(coordinates) == 2 and len(table.columns) == len(table) + 1
    return is_grid and not any(stands_for_number(str(cell)) for cell in table.columns[0])


def _rows(table: Table, roles: Roles, coordinates: tuple[str, ...]) -> Claims:
    table.require_width(max(*roles.coordinates, roles.value) + 1)
    states = read_states([table.columns[i] for i in roles.coordinates], coordinates, table.place)
    positions = {"value": roles.value, "complement": roles.complement, "fraction": roles.fraction}
    claimed = {field: table.columns[i] for field, i in positions.items() if i is not None}
    complement = claimed.get("complement", np.empty(0))
    if complement.dtype == object and (blanks := np.count_nonzero(complement == "")):
        table = table.noting(f"1 - value is blank, and not judged, in {blanks:,} of the rows.")
    return distinct_claims(states, claimed, replace(table, of=table.of or roles.of), table.place)


def _by_position(table: Table, coordinates: tuple[str, ...], grid_edge: int | None) -> Claims:
    count, names = len(coordinates), ",".join([*coordinates, "value"])
    rows = table.without_first_column() if _has_index(table, count, names) else table
    if count == 1 and len(table.columns) == 1:
        return _grid(table, [np.arange(len(table))])
    is_square = count == 2 and len(table.columns) == len(table)
    may_be_grid = is_square and (
        grid_edge is None or (whole_numbers(table.columns[0]) == grid_edge).all()
    )
    if may_be_grid and _may_be_rows(rows, count):
        size = len(table)
        raise InputError(
            f"{table.place(0)}: this {size}×{size} table could be rows of states or a grid; name"
            f" its columns ({names}) for rows, or label them ({coordinates[1]}=0, ...) for a grid"
        )
    if count == 2 and not _may_be_rows(rows, count) and (grid := _square(table)) is not None:
        return _bare_grid(grid, coordinates)
    if len(rows.columns) not in (count + 1, count + 2):
        raise _unknown_shape(table, coordinates)
    complement = count + 1 if len(rows.columns) == count + 2 else None
    if complement is not None and _adds_fractions(rows.columns[count], rows.columns[complement]):
        raise InputError(
            f"{table.place(0)}: the last column could be the value as a fraction, or 1 - value;"
            f" put {names},fraction or {names},1-value above the rows"
        )
    if count > 1 and _counts_up(_first_row(table), (0,)):
        raise InputError(
            f"{table.place(0)}: this could be a row, or the numbers that pandas gives to columns;"
            f" put a header such as {names} above it or in its place"
        )
    if is_square or len(table.columns) > count + 1:
        index, last = "index," * (rows is not table), ",1-value" * (complement is not None)
        rows = rows.noting(f"Each line was read as {index}{names}{last}.")
    return _rows(rows, Roles(list(range(count)), count, complement), coordinates)


def _first_row(table: Table) -> Cells:
    return np.concatenate([cells[:1] for cells in table.columns])


def _may_be_rows(table: Table, count: int) -> bool:
    return len(table.columns) in (count + 1, count + 2) and all(
        (whole_numbers(cells) != NOT_WHOLE).all() for cells in table.columns[:count]
    )


def _counts_up(cells: Cells, starts: tuple[int, ...]) -> bool:
    start = whole_numbers(cells[:1])[0]
    ends_right = start in starts and whole_numbers(cells[-1:])[0] == start + len(cells) - 1
    return bool(ends_right and (np.diff(whole_numbers(cells)) == 1).all())


def _has_index(table: Table, count: int, names: str) -> bool:
    """Whether a first column without a name only counts the rows."""
    if len(table.columns) not in (count + 2, count + 3):
        return False
    # A few rows rule out most tables, and spare reading a million values as coordinates.
    few = replace(table, columns=[cells[:_FIRST_LOOK] for cells in table.columns[1:]])
    if not (_may_be_rows(few, count) and _may_be_rows(table.without_first_column(), count)):
        return False
    counts_up = _counts_up(table.columns[0], (0, 1))
    if len(table.columns) == count + 3:
        return counts_up
    states = np.stack([whole_numbers(cells) for cells in table.columns[1:-1]], axis=1)
    if len(table) == 1 or repeats(states)[0].size:
        return False
    last = column_of(table.columns[-1]).nearest_floats()
    has_complement = bool((states[:, -1] + last == 1).all())
    # Neither sign, as in shuffled rows, leaves as much doubt as both.
    if has_complement == counts_up:
        raise InputError(
            f"{table.place(0)}: the first column could be an index, or the last 1 - value;"
            f" put index,{names} or {names},1-value above the rows"
        )
    return counts_up


def _adds_fractions(values: Cells, last: Cells) -> bool:
    return last.dtype == object and "/" in "".join(last) and "/" not in "".join(values)


def _square(table: Table) -> Table | None:
    """The table as a square, less a first row or column that counts from 0."""
    extra = len(table.columns) - len(table)
    # Anything narrower is more likely to be rows with a bad coordinate.
    if extra == 1 and _counts_up(table.columns[0], (0,)) and len(table) > 4:
        return table.without_first_column()
    if extra == -1 and len(table) > 2 and _counts_up(_first_row(table), (0,)):
        return replace(table, columns=[cells[1:] for cells in table.columns])
    return table if extra == 0 else None


def _bare_grid(grid: Table, coordinates: tuple[str, ...]) -> Claims:
    size = len(grid)
    if not any(stands_for_number(str(cell)) for cells in grid.columns for cell in cells):
        raise InputError(
            f"{grid.place(0)}: {quoted(grid.columns[0][0])} is no number, nor is any other cell;"
            f" write rows of {' '.join(coordinates)} value, with nothing around the numbers"
        )
    if grid.has_blank_rim:
        raise InputError(
            f"{grid.place(size - 1)}: the blank rows and columns after this {size}×{size} grid"
            " could be padding or missing values; delete them, or write nan in them"
        )
    row_name, column_name = coordinates
    note = f"Read as a grid: rows are {row_name} and columns {column_name}, from 0 to {size - 1}."
    return _grid(grid.noting(note), [np.arange(size)] * 2)


def _grid_with_axes(table: Table, header: list[str], coordinates: tuple[str, ...]) -> Claims:
    row_name, column_name = coordinates
    table.require_width(len(header))
    columns = axis_of(header[1:], column_name)
    corner = re.split(r"[\\/|]", plain(header[0]))[0]
    if columns is None or corner == plain(column_name):
        raise InputError(
            f"{table.header_place}: a grid's rows are {row_name} and its columns {column_name},"
            " but its labels suggest otherwise; transpose it, or label the corner"
            f" {row_name}\\{column_name}"
        )
    if whole := axis_of(header, column_name):  # no corner, and so no labels for the rows
        return _grid(table, [np.arange(len(table)), np.array(whole)])
    side = axis_of([str(cell) for cell in table.columns[0]], row_name)
    if side is None:
        side = read_states(table.columns[:1], coordinates, table.place)[:, 0].tolist()
    if len(header) == 3 != len(table) + 1 and is_number(header[1]):
        read_states([np.array(header[:1], object)], coordinates, lambda _: table.header_place)
    return _grid(table.without_first_column(), [np.array(side), np.array(columns)])


def _grid(table: Table, axes: list[NDArray[np.int64]]) -> Claims:
    states = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    cells, width = np.stack(table.columns, axis=1).ravel(), len(table.columns)
    return distinct_claims(states, {"value": cells}, table, lambda i: table.place(i // width))


def _unknown_shape(table: Table, coordinates: tuple[str, ...]) -> InputError:
    for cell in (str(cells[0]) for cells in table.columns):
        if is_several_numbers(cell):
            return InputError(
                f"{table.place(0)}: {quoted(cell)} holds several numbers; separate all cells in"
                " one way (decimal commas need semicolons, tabs or quotes around them)"
            )
    grid = ", or a square grid" if len(coordinates) == 2 else ""
    return InputError(
        f"{table.place(0)}: the table is {len(table):,}×{len(table.columns):,}; expected rows of"
        f" {' '.join(coordinates)} value{grid}. A header can name the columns to read"
    )
