"""What a game is shown of a wrong solver, so that it can name a mistake that it knows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Evidence:
    """A solver's answers at some states, a row each. Floats suffice: no verdict rests on them."""

    states: NDArray[np.int64]
    answers: NDArray[np.float64]
    true: NDArray[np.float64]
    wrong: NDArray[np.bool_]
    blur: float  # how far printing and float arithmetic may have moved an answer

    @property
    def witnesses(self) -> NDArray[np.bool_]:
        """The wrong answers that neither printing nor float arithmetic accounts for."""
        return self.wrong & (abs(self.answers - self.true) > 4 * self.blur)


ENOUGH_WITNESSES = 2  # one wrong answer can fit a mistake by chance
