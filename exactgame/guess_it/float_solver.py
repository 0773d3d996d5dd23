"""The usual contest solution, which assumes a mixed equilibrium at every state.

Checks measure its error. No true value ever comes from it.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from exactgame.errors import InputError
from exactgame.guess_it.limits import PRECISIONS
from exactgame.numbers.rational import Scalar
from exactgame.states import State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def float_edge(y: Scalar) -> Scalar:
    return 1 / (y + 1)


def float_step(A: Scalar, B: Scalar, y: Scalar) -> Scalar:
    """One state, in the precision of the arguments. The error theorem is about this very order."""
    a = y / (y + 1) * (1 - A)
    b = 1
    c = a + 1 / (y + 1)
    d = 1 - B
    p = (d - b) / (a - c + d - b)
    return p * a + (1 - p) * b


def require_precision(precision: str) -> str:
    if precision not in PRECISIONS:
        raise InputError(f"the precision must be one of {', '.join(PRECISIONS)}, not {precision!r}")
    return precision


def float_diagonals(bounds: State, precision: str) -> Iterator["NDArray[np.floating[Any]]"]:
    """The solver's f on each diagonal x + y = 0, 1, ... of the range, with x rising."""
    import numpy as np  # the proofs need the formulas above, and no arrays

    from exactgame.guess_it.routes.diagonals import sweep

    counts = np.arange(max(bounds) + 1).astype(require_precision(precision))
    diagonals = sweep(bounds, counts, float_edge, float_step, np.concatenate)
    return (diagonal.values for diagonal, _ in diagonals)


def float_grid(max: int, precision: str) -> "NDArray[np.floating[Any]]":
    """The solver's f as an array indexed [x, y]."""
    import numpy as np

    grid = np.empty((max + 1, max + 1), require_precision(precision))
    for total, values in enumerate(float_diagonals((max, max), precision)):
        x = np.arange(len(values)) + (total - max if total > max else 0)
        grid[x, total - x] = values
    return grid
