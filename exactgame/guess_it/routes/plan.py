"""The cheapest way to many states: one sweep for the smaller ones, and a band each for the rest.

The costs are rough timings in microseconds. They choose a route, and change no answer.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from exactgame.states import State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ARRAY_BITS = 76  # what the array sweep resolves

_INTEGER_STEP, _ARRAY_STEP = 0.8, 0.15
_LAYER, _ROW, _DIAGONAL = 4, 5, 150
_BAND_WIDTH = 80  # in steps
_CONVERSION = 15  # of one result, between an enclosure and a ball
_LOADING_NUMPY = 70_000


class Group(NamedTuple):
    """The states whose larger hand has `larger` cards."""

    larger: int
    smaller: int  # the most cards in their other hand
    size: int


class SweepPlan(NamedTuple):
    """Sweep the states whose larger hand is at most `larger`. They are within `bounds`."""

    larger: int
    bounds: State
    on_arrays: bool


def plan_for_enclosures(states: Iterable[State], bits: int) -> SweepPlan:
    groups: dict[int, Group] = {}
    for state in states:
        larger, smaller, size = groups.get(max(state)) or (max(state), 0, 0)
        groups[larger] = Group(larger, max(smaller, min(state)), size + 1)
    loading = _LOADING_NUMPY if bits <= ARRAY_BITS else float("inf")
    return _cheapest(sorted(groups.values()), loading, wants_arrays=False)


def plan_for_balls(states: "NDArray[np.int64]") -> SweepPlan:
    import numpy as np

    larger, smaller = np.maximum(*states.T), np.minimum(*states.T)
    sizes = np.bincount(larger)
    most = np.zeros_like(sizes)
    np.maximum.at(most, larger, smaller)
    groups = [Group(n, int(most[n]), int(sizes[n])) for n in np.flatnonzero(sizes).tolist()]
    return _cheapest(groups, 0, wants_arrays=True)


def _cheapest(groups: list[Group], loading: float, *, wants_arrays: bool) -> SweepPlan:
    """`groups` rise by their larger hand, and `loading` is the fixed cost of using arrays."""
    on_rest = sum(map(_band_cost, groups))
    options = [(on_rest, SweepPlan(-1, (0, 0), on_arrays=False))]
    smaller = swept = 0
    for group in groups:
        larger, smaller, swept = group.larger, max(smaller, group.smaller), swept + group.size
        on_rest -= _band_cost(group)
        converting = _CONVERSION * swept
        rows = larger * (_ROW + 2 * smaller * _INTEGER_STEP) + wants_arrays * converting
        options.append((on_rest + rows, SweepPlan(larger, (larger, smaller), on_arrays=False)))
        # A square is swept once, and any other range twice: also with the hands swapped.
        for other, sweeps in ((larger, 1), (smaller, 2)):
            arrays = sweeps * ((larger + other) * _DIAGONAL + larger * other * _ARRAY_STEP)
            arrays += loading + (not wants_arrays) * converting
            options.append((on_rest + arrays, SweepPlan(larger, (larger, other), on_arrays=True)))
    return min(options)[1]


def _band_cost(group: Group) -> float:
    steps = min(group.smaller / 2, _BAND_WIDTH)
    return group.size * (300 + (group.larger + group.smaller) * (_LAYER + steps * _INTEGER_STEP))
