"""Stopping a walk through the states that has no end, long before it fills the memory.

A game may have millions of states, so their count alone is a late sign. Where a look ahead can
tell whether play goes on for ever, it decides. Otherwise, limits on a line of play do.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from exactgame.engine import blame
from exactgame.engine.trends import Trend, length_of, numbers_in, trends
from exactgame.errors import LimitError
from exactgame.rules.coordinates import RunawayError
from exactgame.rules.game import StageFunction, coordinate_names
from exactgame.states import State

if TYPE_CHECKING:
    from exactgame.engine.look_ahead import LookAhead

FIRST_LOOK = 10_000  # states from one start; a smaller game pays nothing for the watch
MAX_FALLS = 10_000  # values that a number takes in one line of play, below 0 and its start
MAX_RISES = 100_000  # likewise above, if the state holds more than integers
MAX_ADDED_MEMBERS = 5_000_000

_USUAL_GROWTH = 500  # records of length; after so many, every state counts with its added members


class RunawayWatch:
    """`waiting` is the engine's own stack: a line of play, where each state asked for the next."""

    def __init__(self, function: StageFunction, arity: int, waiting: Sequence[State]) -> None:
        self._function, self._waiting = function, waiting
        names = coordinate_names(function)
        self._names = names if len(names) == arity else tuple(f"x{k + 1}" for k in range(arity))
        self._ahead: LookAhead | None = None
        self.restart()

    def restart(self) -> None:
        """For a walk from another state."""
        self._records, self._longest, self._added = 0, 0.0, 0.0

    def measure(self, state: State) -> None:
        """Take note of a new state that holds more than integers."""
        length = length_of(state)
        if not self._records:
            self._first_length = length_of(self._waiting[0])
        is_record = length > self._longest
        if is_record:
            self._records, self._longest = self._records + 1, length
        if is_record or self._records > _USUAL_GROWTH:
            self._added += max(length - self._first_length, 0)
            if self._added > MAX_ADDED_MEMBERS:
                raise RunawayError(f"past the limit of {MAX_ADDED_MEMBERS:,} added members")

    def look(self) -> None:
        """Refuse a line of play that is proven to have no end, or that is past a limit."""
        from exactgame.engine.look_ahead import LookAhead  # loads the reader of formulas

        self._ahead = self._ahead or LookAhead(self._function, self._names)
        outlook = self._ahead.along(self._waiting)
        if outlook.endless:
            raise self._refusal("provably without end", outlook.endless)
        if not outlook.may_end and len(self._waiting) > MAX_FALLS:
            self._limit_steps()

    def explained(self, error: BaseException) -> BaseException:
        """A `RunawayError` with where play was going; any other error as it is."""
        if not isinstance(error, RunawayError):
            return error
        refusal = self._refusal(str(error), trends(self._names, self._waiting))
        return refusal.with_traceback(error.__traceback__)

    def _refusal(self, cause: str, found: Sequence[Trend]) -> LimitError:
        return blame.runaway(self._waiting[0], found, cause)

    def _limit_steps(self) -> None:
        last, line = self._waiting[-1], self._waiting
        may_rise = len(line) > MAX_RISES and not all(type(part) is int for part in last)
        first = numbers_in(self._names, line[0])
        for name, number in numbers_in(self._names, last).items():
            sign, limit = (1, MAX_RISES) if number > 0 else (-1, MAX_FALLS)
            start = max(sign * first.get(name, 0), 0)
            if sign * number > start and (sign < 0 or may_rise):
                taken = {numbers_in(self._names, state).get(name, 0) for state in line}
                if sum(sign * value > start for value in taken) > limit:
                    where = "up" if sign > 0 else "below zero"
                    raise RunawayError(f"past the limit of {limit:,} steps {where}")
