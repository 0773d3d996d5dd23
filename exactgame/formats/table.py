"""Stored results as a rectangle, whatever their format."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.formats.text_rows import ragged

Cells = NDArray[Any]  # strings as objects, or stored numbers


@dataclass(frozen=True)
class Table:
    """At least one row and one column."""

    header: list[str] | None
    columns: list[Cells]
    place: Callable[[int], str]  # of a row
    header_place: str
    widths: NDArray[np.int64] | None = None  # where rows may end early, how many cells each had
    of: str | None = None
    notes: tuple[str, ...] = ()
    has_blank_rim: bool = False  # whether as many blank rows as blank columns were cut off its end

    def __len__(self) -> int:
        return len(self.columns[0])

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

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
