"""Value iteration in floats, done in each of the ways that solvers usually do it."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from exactgame.numbers.balls import Floats
from exactgame.states import listing_order
from exactgame.values.mistakes import Update, Updates


class Manner(NamedTuple):
    in_place: bool  # a state's new value is used within the same sweep
    backwards: bool
    knows_base_cases: bool  # they start at their values, and only the other states at 0


def has_cycle(updates: Updates) -> bool:
    try:
        TopologicalSorter({state: update.successors for state, update in updates.items()}).prepare()
    except CycleError:
        return True
    return False


def manners(updates: Updates) -> Iterator[Manner]:
    """Those that can differ for this game, the most common first."""
    pays_at_end = any(map(_base_value, updates.values()))
    for in_place, backwards in ((False, False), (True, False), (True, True)):
        for knows_base_cases in (True, False) if pays_at_end else (False,):
            yield Manner(in_place, backwards, knows_base_cases)


def sweeps(updates: Updates, manner: Manner) -> Iterator[Floats]:
    """The values after each sweep, without end, in the order of `updates`."""
    values = {u.unknown: _base_value(u) if manner.knows_base_cases else 0 for u in updates.values()}
    unknowns = list(values)
    listed = sorted(updates, key=listing_order, reverse=manner.backwards)
    in_turn = [updates[state] for state in listed]
    while True:
        read = values if manner.in_place else values.copy()
        for update in in_turn:
            values[update.unknown] = update.apply(read)
        yield np.fromiter(map(values.__getitem__, unknowns), np.float64, len(unknowns))


def _base_value(update: Update) -> float:
    return 0 if update.successors else update.apply({})
