"""Predicting how long a fraction is before computing it. A guess: it decides no verdict.

Cancelling U(y-1, x-2), as long_fraction.py does, leaves as many digits as A and B have together
less those of that state. So the true lengths of the short fractions extrapolate to the long ones.
"""

import math
from collections import deque
from typing import NamedTuple

from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.guess_it.routes.long_fraction import layers_below

_MEASURED_DIGITS = 1500
_BEYOND_ANY_MACHINE = 1e18


class Size(NamedTuple):
    digits: float  # of the denominator
    work: float  # the digits of all the fractions on the way, added up
    is_lower_bound: bool  # the prediction was cut short


def predicted_size(x: int, y: int) -> Size:
    measured = fitting_fractions(max(x, y), _MEASURED_DIGITS)
    recent: deque[dict[int, float]] = deque([{}, {}, {}], maxlen=3)
    work = 0.0
    for cells in layers_below(x, y):
        layer = {}
        for cell in cells:
            if (value := measured.get((cell.x, cell.y))) is not None:
                layer[cell.held] = math.log10(int(value.q))
            elif 1 in (cell.x, cell.y):  # one successor is an edge, and nothing large cancels
                longer = max(recent[-1][cell.a], recent[-1][cell.b])
                layer[cell.held] = longer + math.log10(cell.x + cell.y) / 2
            else:
                layer[cell.held] = recent[-1][cell.a] + recent[-1][cell.b] - recent[0][cell.hint]
        recent.append(layer)
        work += sum(layer.values())
        if max(layer.values()) > _BEYOND_ANY_MACHINE:
            return Size(_BEYOND_ANY_MACHINE, work, is_lower_bound=True)
    return Size(recent[-1][x], work, is_lower_bound=False)
