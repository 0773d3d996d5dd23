"""Which states a check covers, as arrays with a row a state."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import LimitError
from exactgame.states import Selection, State

States: TypeAlias = NDArray[np.int64]
Rows: TypeAlias = NDArray[np.intp]

MAX_CHECKED_STATES = 5_000_000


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


def as_array(selection: Selection) -> States:
    if selection.count > MAX_CHECKED_STATES:
        raise LimitError(f"--max covers more than {MAX_CHECKED_STATES:,} states; lower it")
    return np.fromiter(chain.from_iterable(selection), np.int64).reshape(selection.count, -1)


def states_to_ask(selection: Selection) -> States:
    """The smallest come first."""
    states = as_array(selection)
    return states[smallest(states, np.ones(len(states), bool), len(states))]


def absent_states(selection: Selection, present: States) -> States:
    """The selected states that are not among those present."""
    wanted = as_array(selection)
    if selection.listed is not None:
        seen_states = set(each_state(present))
        return wanted[[state not in seen_states for state in selection]]
    bounds = wanted.max(axis=0)
    seen = np.zeros(bounds + 1, bool)
    seen[tuple(present[(present <= bounds).all(axis=1)].T)] = True
    absent: States = wanted[~seen[tuple(wanted.T)]]
    return absent
