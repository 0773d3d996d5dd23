"""A quantity over a range of states, as floats to draw. No verdict rests on them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from exactgame.values.captions import Captions


@dataclass(frozen=True)
class PlotData:
    """`values[i, j, ...]` belongs to the state `(axes[0][i], axes[1][j], ...)`.

    It is nan where the bounds are too wide, or the value too large, to draw.
    """

    captions: Captions
    of: str
    coordinates: tuple[str, ...]
    meanings: tuple[str, ...]  # what each coordinate counts; empty if its name must do
    axes: tuple[NDArray[np.int64], ...]
    values: NDArray[np.float64]
