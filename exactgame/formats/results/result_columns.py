"""Results as columns in NumPy arrays, whatever their format, and the claims in them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.cell_table import CellTable
from exactgame.formats.claims import Claims
from exactgame.formats.columns import Cells, Column, Values, cells_of, exact_text
from exactgame.formats.state_list import LARGEST_IN_FILE, NOT_WHOLE, bad_coordinate, coordinate_in
from exactgame.numbers.text import quoted
from exactgame.states import format_state

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class ResultColumns:
    """At least one row and one column."""

    header: list[str]  # empty if the columns have no names
    columns: list[Cells]
    place: Callable[[int], str]  # of a row
    header_place: str
    of: str | None = None  # the quantity to judge, if the results state it
    notes: tuple[str, ...] = ()
    source: CellTable | None = None  # the text that they were cut from, whose rows may end early

    def __len__(self) -> int:
        return len(self.columns[0])

    @property
    def first_row(self) -> Cells:
        return np.concatenate([cells[:1] for cells in self.columns])

    def noting(self, note: str) -> "ResultColumns":
        return replace(self, notes=(*self.notes, note))

    def without_first_column(self) -> "ResultColumns":
        return replace(self, header=self.header[1:], columns=self.columns[1:])

    def require_width(self, width: int) -> None:
        if self.source:
            self.source.require_width(width)

    def states(self, coordinates: tuple[str, ...], positions: Sequence[int] = ()) -> Integers:
        """The states in the columns at these positions, or else in the first columns."""
        columns = [self.columns[i] for i in positions or range(len(coordinates))]
        states = np.stack(list(map(whole_numbers, columns)), axis=1)
        if NOT_WHOLE in states:
            row, axis = np.argwhere(states == NOT_WHOLE)[0].tolist()
            raise bad_coordinate(self.place(row), coordinates[axis], str(columns[axis][row]))
        return states

    def claims(self, states: Integers, claimed: dict[str, int]) -> Claims:
        """`claimed` has the position of the column to judge, then those of any others, by role.

        A state that is repeated with the same numbers counts once.
        """
        later, earlier = repeats(states)
        columns, notes = {}, self.notes
        for role, position in claimed.items():
            cells = self.columns[position]
            column, differs = Column(cells), cells[later] != cells[earlier]
            for row, other in zip(later[differs].tolist(), earlier[differs].tolist(), strict=True):
                if column.exact(row) != column.exact(other):
                    raise InputError(
                        f"{self.place(row)}: the state {format_state(states[row].tolist())} has"
                        f" {quoted(column.text(row))} here but {quoted(column.text(other))} at"
                        f" {self.place(other).rpartition(', ')[2]}; keep one"
                    )
            if role == "complement" and column.is_text and (blanks := np.sum(cells == "")):
                notes += (f"1 - value is blank, and not judged, in {blanks:,} of the rows.",)
            columns[role] = Column(np.delete(cells, later)) if later.size else column
        value, states = columns.pop(next(iter(claimed))), np.delete(states, later, axis=0)
        complement, fraction = columns.pop("complement", None), columns.pop("fraction", None)
        return Claims(states, value, complement, fraction, self.of, notes, columns)


def named_columns(header: Iterable[object], columns: Iterable[Values], name: str) -> ResultColumns:
    """A table of Python or NumPy values, whose rows are told by their number."""
    cells, names = list(map(cells_of, columns)), list(map(exact_text, header))
    if not cells or not len(cells[0]):
        raise InputError(f"{name} is empty: it has no rows of results")
    return ResultColumns(names, cells, lambda row: f"{name}, row {row + 1}", name)


def whole_numbers(cells: Cells) -> Integers:
    """Each cell as a coordinate, or `NOT_WHOLE`."""
    if cells.dtype == object:  # a million rows have only a thousand spellings
        known = {cell: coordinate_in(cell) for cell in set(cells)}
        return np.fromiter(map(known.__getitem__, cells), np.int64, len(cells))
    with np.errstate(all="ignore"):
        numbers = cells.astype(np.int64)
        is_whole = (numbers == cells) & (numbers >= 0) & (numbers <= LARGEST_IN_FILE)
    return np.where(is_whole, numbers, NOT_WHOLE)


def counts_from(start: int, cells: Cells) -> bool:
    """Whether the cells are start, start + 1, and so on."""
    ends_right = whole_numbers(cells[-1:])[0] == start + len(cells) - 1
    return bool(ends_right and (np.diff(whole_numbers(cells)) == 1).all())


def repeats(states: Integers) -> tuple[Integers, Integers]:
    """The rows whose state came before, and for each the last row that had it."""
    order = np.lexsort(states.T[::-1])
    ordered = states[order]
    same = (ordered[1:] == ordered[:-1]).all(axis=1)
    return order[1:][same], order[:-1][same]
