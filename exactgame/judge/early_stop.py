"""The diagnosis of an iteration that was stopped early.

A small residual would not show it: adding a constant to each reward of a discounted game leaves the
same kind of error. So the iteration is replayed, and the answers must be one of its iterates.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from exactgame.errors import ExactGameError
from exactgame.formats.claims import state_array
from exactgame.judge.states import each_state
from exactgame.judge.sweeps import Manner, has_cycle, manners, sweeps
from exactgame.numbers.balls import Floats
from exactgame.values.game_values import GameValues
from exactgame.values.mistakes import ENOUGH_WITNESSES, Evidence, Updates

_BUDGET = 50_000_000  # in units of `Update.cost`: a few seconds
_SWEEP_COST = 300  # of comparing one sweep with the answers
_NEGLIGIBLE = 1e-6  # as a share of the answers' worst error


class _Fit(NamedTuple):
    manner: Manner
    sweeps: int
    next_change: Floats  # what one more sweep would add at each state


def early_stop(game: GameValues, evidence: Evidence) -> list[str]:
    witnesses = evidence.answers[evidence.witnesses]
    # A single answer is enough if it has too many digits to fit by chance.
    if len(witnesses) < ENOUGH_WITNESSES and all(float(f"{a:.6g}") == a for a in witnesses):
        return []
    states = list(each_state(evidence.states))
    # The smallest wrong state may depend on few others, and rule the diagnosis out quickly.
    for roots in ([states[evidence.witnesses.argmax()]], states):
        updates = game.updates(roots)
        if updates is None or (fit := _Replay(game, updates, evidence).fit()) is None:
            break
        if all(state in updates for state in states):
            # One plain sweep gives the rewards alone, as does a recurrence without the future.
            return _described(fit) if fit.sweeps > 1 or fit.manner.in_place else []
    return []


class _Replay:
    """The iteration on the states of `updates`, against the answers at those states."""

    def __init__(self, game: GameValues, updates: Updates, evidence: Evidence) -> None:
        self._game, self._updates = game, updates
        place_of = {state: place for place, state in enumerate(updates)}
        places = np.array([place_of.get(state, -1) for state in each_state(evidence.states)])
        self._places, self._answers = places[places >= 0], evidence.answers[places >= 0]
        self._error = abs(self._answers - evidence.true[places >= 0]).max()
        self._slack = evidence.blur + _NEGLIGIBLE * self._error
        # A game with no cycle is seldom solved by iteration, so less time is spent on it.
        budget = _BUDGET if has_cycle(updates) else _BUDGET // 10
        self._sweeps_left = budget // (_SWEEP_COST + sum(u.cost for u in updates.values()))

    def fit(self) -> _Fit | None:
        # The game may be past a limit or past floats, or use a result of `f` from another call.
        with suppress(ExactGameError, OverflowError, ValueError, KeyError):
            true = self._game.balls(
                state_array(list(self._updates), len(self._game.coordinates))
            ).high
            return next(filter(None, (self._fit(m, true) for m in manners(self._updates))), None)
        return None

    def _fit(self, manner: Manner, true: Floats) -> _Fit | None:
        iterates = sweeps(self._updates, manner)
        values = next(iterates)
        for count, following in enumerate(iterates, start=1):
            self._sweeps_left -= 1
            # No sweep adds to the largest error, so once it is below the answers', none will fit.
            is_past = abs(values - true).max() < self._error - self._slack
            # An iteration that has settled on other values was not stopped early.
            is_moving = abs(following - values).max() > _NEGLIGIBLE * self._error
            if is_past or not is_moving or self._sweeps_left < 0:
                break
            if self._misfit(values) <= min(self._slack, self._misfit(following)):
                return _Fit(manner, count, following - values)
            values = following
        return None

    def _misfit(self, values: Floats) -> float:
        return float(abs(values[self._places] - self._answers).max())


def _described(fit: _Fit) -> list[str]:
    order = ", from the last state to the first" * fit.manner.backwards
    done = f"{fit.sweeps:,} sweep{'s' * (fit.sweeps > 1)}{' in place' * fit.manner.in_place}{order}"
    change = abs(fit.next_change).max()
    lines = [
        f"Stopped early: the answers are those of value iteration from 0, after {done}.",
        f"One more sweep moves them by up to {change:.2g}, and such steps add up: sweep longer.",
    ]
    if len(fit.next_change) > 1 and np.ptp(fit.next_change) < change / 10:
        lines.append("All states move nearly alike, which a test on the span does not see.")
    return lines
