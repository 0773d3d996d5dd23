"""Which states a check covers, as arrays with one state in each row."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import LimitError
from exactgame.states import Selection, State

States: TypeAlias = NDArray[np.int64]
RowNumbers: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]  # an entry for each row

MAX_CHECKED_STATES = 5_000_000
MAX_CHECKED_COORDINATE = 2**63 - 1


def state_at(states: States, row: int) -> State:
    return tuple(states[row].tolist())


def each_state(states: States) -> Iterator[State]:
    return zip(*states.T.tolist(), strict=True)


def smallest(states: States, among: Mask, count: int) -> RowNumbers:
    """The rows of the `count` smallest states among those marked, in `state_order`."""
    rows = np.flatnonzero(among)
    chosen = states[rows]
    may_overflow = int(chosen.max(initial=0)) * states.shape[1] > MAX_CHECKED_COORDINATE
    sums = chosen.sum(axis=1, dtype=object if may_overflow else np.int64)
    if len(rows) > count:
        low = sums <= np.partition(sums, count)[count]
        rows, chosen, sums = rows[low], chosen[low], sums[low]
    return rows[np.lexsort((*chosen.T[::-1], sums))[:count]]


def as_array(selection: Selection) -> States:
    if selection.count > MAX_CHECKED_STATES:
        raise LimitError(
            f"that is more than {MAX_CHECKED_STATES:,} states; lower --max, or add --sample N"
        )
    try:
        return np.fromiter(chain.from_iterable(selection), np.int64).reshape(selection.count, -1)
    except OverflowError:
        raise LimitError(
            "check takes coordinates up to 2^63 - 1; `exactgame cases` writes tests for larger ones"
        ) from None


def states_to_ask(selection: Selection) -> States:
    """The selected states, smallest first."""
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
