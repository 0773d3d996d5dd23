"""A quantity over a range of states, as floats to draw. No verdict rests on them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class PlotData:
    """`values[i, j, ...]` belongs to the state `(axes[0][i], axes[1][j], ...)`.

    It is nan where the bounds are too wide, or the value too large, to draw.
    """

    game: str | None  # its name; None for the card game
    of: str
    precision: str  # of the float solver, where `of` is "error"
    coordinates: tuple[str, ...]
    meanings: tuple[str, ...]  # what each coordinate counts; empty if its name must do
    axes: tuple[NDArray[np.int64], ...]
    values: NDArray[np.float64]
