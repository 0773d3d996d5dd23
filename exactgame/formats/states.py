"""Coordinates as whole numbers, and claims in which each state occurs once."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.claims import Claims
from exactgame.formats.columns import column_of
from exactgame.formats.delimiters import is_several_numbers
from exactgame.formats.table import Cells, Table
from exactgame.numbers.text import parse_number, quoted

MAX_COORDINATE = 10**15
NOT_WHOLE = -1


class _WholeNumbers(dict[str, int]):
    """Parses each spelling once: a million rows have only a thousand."""

    def __missing__(self, cell: str) -> int:
        number = NOT_WHOLE
        with suppress(InputError):
            exact = parse_number(cell)
            if exact.denominator == 1 and 0 <= exact <= MAX_COORDINATE:
                number = exact.numerator
        self[cell] = number
        return number


def whole_numbers(cells: Cells) -> NDArray[np.int64]:
    """Each cell as a coordinate, however it is spelled (`3`, `3.0`, `3e0`), or `NOT_WHOLE`."""
    if cells.dtype == object:
        return np.fromiter(map(_WholeNumbers().__getitem__, cells), np.int64, len(cells))
    with np.errstate(all="ignore"):
        numbers = cells.astype(np.int64)
        is_whole = (numbers == cells) & (numbers >= 0) & (numbers <= MAX_COORDINATE)
    return np.where(is_whole, numbers, NOT_WHOLE)


def read_states(
    columns: list[Cells], coordinates: tuple[str, ...], place: Callable[[int], str]
) -> NDArray[np.int64]:
    states = np.stack([whole_numbers(cells) for cells in columns], axis=1)
    if (states == NOT_WHOLE).any():
        row, position = (int(index) for index in np.argwhere(states == NOT_WHOLE)[0])
        cell = str(columns[position][row])
        hint = "; separate all cells in one way" if is_several_numbers(cell) else ""
        raise InputError(
            f"{place(row)}: {coordinates[position]} is {quoted(cell) if cell else 'blank'},"
            f" but must be a whole number from 0 to 10^15{hint}"
        )
    return states


def repeats(states: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows whose state came before, and for each the last row that had it."""
    order = np.lexsort(states.T[::-1])
    ordered = states[order]
    same = (ordered[1:] == ordered[:-1]).all(axis=1)
    return order[1:][same], order[:-1][same]


def distinct_claims(
    states: NDArray[np.int64], claimed: dict[str, Cells], table: Table, place: Callable[[int], str]
) -> Claims:
    """Claims from columns keyed by their field's name. A repeated row counts once."""
    later, earlier = repeats(states)
    if later.size:
        for cells in claimed.values():
            column, differs = column_of(cells), cells[later] != cells[earlier]
            for row, other in zip(later[differs].tolist(), earlier[differs].tolist(), strict=True):
                if column.exact(row) != column.exact(other):
                    raise InputError(
                        f"{place(row)}: the state ({', '.join(map(str, states[row]))}) has"
                        f" {quoted(column.text(row))} here but {quoted(column.text(other))} at"
                        f" {place(other).rpartition(', ')[2]}; keep one"
                    )
        states = np.delete(states, later, axis=0)
        claimed = {field: np.delete(cells, later) for field, cells in claimed.items()}
    columns = {field: column_of(cells) for field, cells in claimed.items()}
    return Claims(states, of=table.of, notes=table.notes, **columns)
