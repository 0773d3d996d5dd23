"""A and B at single states: fractions where they fit, and otherwise bounds from the band."""

from fractions import Fraction

from exactgame.guess_it import definition
from exactgame.guess_it.routes.long_fraction import long_fraction
from exactgame.guess_it.routes.one_state import Successors, successor_enclosures
from exactgame.guess_it.routes.size import predicted_size
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.progress import Progress
from exactgame.states import State

_WORTH_PREDICTING = 100_000  # digits: shorter fractions are sooner tried than predicted


class SuccessorFinder:
    """It remembers its costly work, since a judge comes back to a state with further questions."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._too_long: dict[State, int] = {}  # the most digits that f has been found not to fit
        self._walked: dict[State, tuple[int, Successors]] = {}  # the bits asked for, A and B

    def find(self, x: int, y: int, effort: Effort) -> Successors:
        """For an interior state. Each of the two is exact if it fits."""
        A, B = definition.successors(lambda *state: self._fraction(state, effort.max_digits), x, y)
        if A is not None and B is not None:
            return Enclosure.of(A), Enclosure.of(B)
        if (x, y) not in self._walked or self._walked[x, y][0] < effort.bits:
            found = successor_enclosures(x, y, effort.bits, self._progress)
            self._walked[x, y] = effort.bits, found
        near_a, near_b = self._walked[x, y][1]
        return Enclosure.of(near_a if A is None else A), Enclosure.of(near_b if B is None else B)

    def _fraction(self, state: State, max_digits: int) -> Fraction | None:
        x, y = state
        if max_digits <= self._too_long.get(state, 0):
            return None
        hopeless = max_digits >= _WORTH_PREDICTING and predicted_size(x, y).digits > 2 * max_digits
        fraction = None if hopeless else long_fraction(x, y, max_digits, self._progress)
        if fraction is None:
            self._too_long[state] = max_digits
        return fraction
