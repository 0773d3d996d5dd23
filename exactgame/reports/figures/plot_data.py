"""A quantity over the chosen states, as floats to draw. No verdict rests on them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from exactgame.values.captions import Captions


@dataclass(frozen=True)
class PlotData:
    """`values[i, j, ...]` belongs to the state `(axes[0][i], axes[1][j], ...)`.

    It is nan where no state was chosen, and at the `blank` states: those whose bounds are too wide,
    or whose value is too large, to draw.
    """

    captions: Captions
    of: str
    coordinates: tuple[str, ...]
    meanings: tuple[str, ...]  # what each coordinate counts; empty if its name must do
    axes: tuple[NDArray[np.int64], ...]
    values: NDArray[np.float64]
    ticks: tuple[tuple[str, ...], ...]  # for each axis, what its places stand for, if not numbers
    blank: int

    def name_of(self, axis: int, index: int) -> str:
        """Of one place along an axis."""
        return self.ticks[axis][index] if self.ticks[axis] else str(self.axes[axis][index])
