"""Which states a check covers, as arrays with one state in each row."""

from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import LimitError
from exactgame.formats.claims import States as States
from exactgame.formats.claims import each_state as each_state
from exactgame.formats.claims import state_array
from exactgame.states import Selection, State, state_order
from exactgame.values.game_values import GameValues

RowNumbers: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]  # an entry for each row

MAX_CHECKED_STATES = 5_000_000


def state_at(states: States, row: int) -> State:
    return tuple(states[row].tolist())


def are_natural(states: States) -> bool:
    """Whether all the states lie in some range."""
    return states.dtype != object and bool(states.min(initial=0) >= 0)


def sizes_of(states: States) -> NDArray[np.float64]:
    """A column of what "the smallest state" goes by."""
    return np.array([[state_order(state)[0]] for state in each_state(states)], np.float64)


def having(game: GameValues, states: States) -> Mask:
    """Which of the states have the game's quantity."""
    return states.min(axis=1) >= game.least if game.least else np.ones(len(states), bool)


def smallest(states: States, among: Mask, count: int) -> RowNumbers:
    """The rows of the `count` smallest states among those marked, in `state_order`."""
    rows = np.flatnonzero(among)
    chosen = states[rows]
    if states.dtype == object or int(abs(chosen).max(initial=0)) * states.shape[1] >= 2**63:
        keys = list(map(state_order, each_state(chosen)))
        return rows[sorted(range(len(rows)), key=keys.__getitem__)[:count]]
    sums = abs(chosen).sum(axis=1)
    if len(rows) > count:
        low = sums <= np.partition(sums, count)[count]
        rows, chosen, sums = rows[low], chosen[low], sums[low]
    return rows[np.lexsort((*chosen.T[::-1], sums))[:count]]


def as_array(selection: Selection) -> States:
    if selection.count > MAX_CHECKED_STATES:
        raise LimitError(
            f"that is more than {MAX_CHECKED_STATES:,} states; lower --max, or add --sample N"
        )
    if selection.listed is not None:
        return state_array(selection.listed, len(selection.listed[0]))
    return np.fromiter(chain.from_iterable(selection), np.int64).reshape(selection.count, -1)


def states_to_ask(selection: Selection) -> States:
    """The selected states, smallest first."""
    states = as_array(selection)
    return states[smallest(states, np.ones(len(states), bool), len(states))]


def absent_states(selection: Selection, present: States) -> States:
    """The selected states that are not among those present."""
    wanted = as_array(selection)
    if selection.listed is not None or not are_natural(present):
        seen_states = set(each_state(present))
        return wanted[[state not in seen_states for state in selection]]
    bounds = wanted.max(axis=0)
    seen = np.zeros(bounds + 1, bool)
    seen[tuple(present[(present <= bounds).all(axis=1)].T)] = True
    absent: States = wanted[~seen[tuple(wanted.T)]]
    return absent
