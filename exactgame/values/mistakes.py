"""What a game and the judge hand each other, to name a wrong solver's mistake."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.formats.claims import States
from exactgame.states import State


@dataclass(frozen=True)
class Evidence:
    """A solver's answers at some states, a row each. Floats suffice: no verdict rests on them."""

    states: States
    answers: NDArray[np.float64]
    true: NDArray[np.float64]
    wrong: NDArray[np.bool_]
    blur: float  # how far printing and float arithmetic may have moved an answer

    @property
    def witnesses(self) -> NDArray[np.bool_]:
        """The wrong answers that neither printing nor float arithmetic accounts for."""
        return self.wrong & (abs(self.answers - self.true) > 4 * self.blur)


ENOUGH_WITNESSES = 2  # one wrong answer can fit a mistake by chance

Estimates: TypeAlias = dict[int, float]
"""A number for each unknown."""


class Update(NamedTuple):
    """One state's step of value iteration."""

    unknown: int
    apply: Callable[[Estimates], float]  # may store intermediate results among the estimates
    cost: int  # in multiplications, or what takes as long
    successors: Collection[State]  # none at a base case


Updates: TypeAlias = Mapping[State, Update]
