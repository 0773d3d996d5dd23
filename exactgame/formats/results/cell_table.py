"""Results as a rectangle of cells, whatever their format, and cells as coordinates."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from exactgame.formats.columns import Cells
from exactgame.formats.state_list import LARGEST_IN_FILE, NOT_WHOLE, bad_coordinate, coordinate_in
from exactgame.formats.text_rows import ragged

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class CellTable:
    """At least one row and one column."""

    header: list[str] | None
    columns: list[Cells]
    place: Callable[[int], str]  # of a row
    header_place: str
    of: str | None = None  # the quantity, if it is stated outside the table
    notes: tuple[str, ...] = ()
    widths: Numbers | None = None  # where rows may end early, how many cells each had
    has_blank_edge: bool = False  # whether a blank first row and first column were cut off
    padding: tuple[int, int] = (0, 0)  # how many later rows and columns were cut off as blank

    def __len__(self) -> int:
        return len(self.columns[0])

    @property
    def first_row(self) -> Cells:
        return np.concatenate([cells[:1] for cells in self.columns])

    def noting(self, note: str) -> "CellTable":
        return replace(self, notes=(*self.notes, note))

    def without_first_column(self) -> "CellTable":
        widths = None if self.widths is None else self.widths - 1
        header = self.header and self.header[1:]
        return replace(self, header=header, columns=self.columns[1:], widths=widths)

    def require_width(self, width: int) -> None:
        if self.widths is not None and (short := np.flatnonzero(self.widths < width)).size:
            raise ragged(self.place(int(short[0])), int(self.widths[short[0]]), len(self.columns))

    def states(self, positions: list[int], coordinates: tuple[str, ...]) -> Numbers:
        """The states that these columns hold, a row each."""
        states = np.stack([whole_numbers(self.columns[i]) for i in positions], axis=1)
        for row, axis in np.argwhere(states == NOT_WHOLE)[:1].tolist():
            cell = str(self.columns[positions[axis]][row])
            raise bad_coordinate(self.place(row), coordinates[axis], cell)
        return states


def whole_numbers(cells: Cells) -> Numbers:
    """Each cell as a coordinate, or `NOT_WHOLE`."""
    if cells.dtype == object:  # a million rows have only a thousand spellings
        return np.fromiter(map(cache(coordinate_in), cells), np.int64, len(cells))
    with np.errstate(all="ignore"):
        numbers = cells.astype(np.int64)
        is_whole = (numbers == cells) & (numbers >= 0) & (numbers <= LARGEST_IN_FILE)
    return np.where(is_whole, numbers, NOT_WHOLE)


def counts_from(start: int, cells: Cells) -> bool:
    """Whether the cells are start, start + 1, and so on."""
    if whole_numbers(cells[-1:])[0] != start + len(cells) - 1:
        return False
    return bool((whole_numbers(cells) == np.arange(start, start + len(cells))).all())


def repeats(states: Numbers) -> tuple[Numbers, Numbers]:
    """The rows whose state came before, and for each the last row that had it."""
    order = np.lexsort(states.T[::-1])
    ordered = states[order]
    same = (ordered[1:] == ordered[:-1]).all(axis=1)
    return order[1:][same], order[:-1][same]
