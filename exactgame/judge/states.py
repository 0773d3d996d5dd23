"""Which states a check covers, as arrays with a row a state."""

from collections.abc import Iterator
from itertools import chain, product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame import limits
from exactgame.errors import InputError, LimitError
from exactgame.recursive.values import GameValues, State

States: TypeAlias = NDArray[np.int64]
Rows: TypeAlias = NDArray[np.intp]

CONTEST_MAX = 1000
MAX_STATES = 5_000_000

_DEFAULT_STATES = 1000  # for a user's game, whose range we do not know
_SMALL = 12  # a mistake in the recurrence shows here, where it can be followed by hand
_LANDMARKS = (0, 1, 2, 3, 30, 100, 500, 999, CONTEST_MAX)
_SCATTERED = 40


def state_at(states: States, row: int) -> State:
    return tuple(states[row].tolist())


def each_state(states: States) -> Iterator[State]:
    return zip(*states.T.tolist(), strict=True)


def smallest(states: States, among: NDArray[np.bool_], count: int) -> Rows:
    """The rows of the `count` smallest states among those marked, in `state_order`."""
    rows = np.flatnonzero(among)
    if len(rows) > count:
        sums = states[rows].sum(axis=1)
        rows = rows[sums <= np.partition(sums, count)[count]]
    chosen = states[rows]
    return rows[np.lexsort((*chosen.T[::-1], chosen.sum(axis=1)))[:count]]


def every_state(truth: GameValues, max: int) -> States:
    width = len(truth.coordinates)
    if (truth.require_range(max) + 1) ** width > MAX_STATES:
        raise LimitError(f"--max {max} covers more than {MAX_STATES:,} states; lower it")
    states = np.fromiter(chain.from_iterable(truth.states(max)), np.int64).reshape(-1, width)
    if len(states) == 0:
        raise InputError(f"there is no state to check up to --max {max}; raise it")
    return states


def default_max(truth: GameValues) -> int:
    """The range for a user's game: the usual one, or less if it has many coordinates."""
    width = len(truth.coordinates)
    return next(n for n in range(limits.DEFAULT_MAX, -1, -1) if (n + 1) ** width <= _DEFAULT_STATES)


def contest_sample(*, edges: bool) -> States:
    """The fixed sample of the contest's range."""
    sample = {*product(range(_SMALL + 1), repeat=2), *product(_LANDMARKS, repeat=2)}
    # Either side of a power of two, where a table or an integer type may be one too small.
    for size in (16, 32, 64, 128, 256, 512):
        sample |= {(size - 1, size), (size, size - 1), (size, size)}
    # A lattice with the golden ratio for its slope spreads evenly over the square.
    sample |= {(25 * step - 12, 619 * step % CONTEST_MAX) for step in range(1, _SCATTERED + 1)}
    return np.array([state for state in sorted(sample) if edges or min(state) > 0], np.int64)


def states_to_ask(truth: GameValues, max: int | None, *, of: str) -> States:
    """Every state up to `max`, or without it the contest's sample; the smallest come first."""
    states = contest_sample(edges=of == "value") if max is None else every_state(truth, max)
    return states[smallest(states, np.ones(len(states), bool), len(states))]


def absent_states(truth: GameValues, max: int, present: States) -> States:
    """The states up to `max` that are not among those present."""
    wanted = every_state(truth, max)
    places = (max + 1) ** np.arange(wanted.shape[1])
    seen = np.zeros((max + 1) ** wanted.shape[1], bool)
    seen[present[(present <= max).all(axis=1)] @ places] = True
    absent: States = wanted[~seen[wanted @ places]]
    return absent
