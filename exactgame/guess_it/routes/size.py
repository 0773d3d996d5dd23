"""Predicting how long a fraction is before computing it. A guess: it decides no verdict.

After the cancellation in long_fraction.py, digits(x, y) = digits(A) + digits(B) - digits(y-1, x-2),
very nearly. That rule carries the true lengths of the short fractions on to the long ones.
"""

import math
from typing import NamedTuple

from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.guess_it.routes.long_fraction import Earlier, with_earlier
from exactgame.states import State

_MEASURED_DIGITS = 1500
_BEYOND_ANY_MACHINE = 1e18


class Size(NamedTuple):
    digits: float  # of the denominator
    work: float  # the digits of all the fractions on the way, added up
    is_lower_bound: bool  # the prediction was cut short


def predicted_size(x: int, y: int) -> Size:
    measured = fitting_fractions((x, y), _MEASURED_DIGITS)

    def length(state: State, earlier: Earlier[float]) -> float:
        if earlier is None or state in measured:
            return math.log10(int(measured[state].q))
        A, B, cancelled = earlier
        if cancelled is None or 1 in state:  # one successor is an edge, and nothing large cancels
            return max(A, B) + math.log10(sum(state)) / 2
        return A + B - cancelled

    work = 0.0
    for _, digits in with_earlier(x, y, length):
        work += digits
        if digits > _BEYOND_ANY_MACHINE:
            return Size(_BEYOND_ANY_MACHINE, work, is_lower_bound=True)
    return Size(digits, work, is_lower_bound=False)
