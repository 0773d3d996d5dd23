"""Evaluating a recursive game, depth first, with `stage` run once at most states.

The states that wait for a value are on an explicit stack, so Python's recursion limit is none of
ours. Stage calls nest until two thirds of it are used. Then all of them are abandoned, work goes on
from the top of the stack, and each abandoned call is made again when its turn comes back.

For a state that has no value yet, because it depends on the one being worked on, `f` returns an
unknown. `stage` then returns an equation, and the arithmetic solves a cycle's equations together.
"""

import math
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NoReturn

from exactgame.engine import blame
from exactgame.engine.arithmetic import Arithmetic
from exactgame.engine.open_equations import CycleHistory, OpenEquations
from exactgame.engine.open_states import OpenStates
from exactgame.engine.play import CyclePlay, Played
from exactgame.engine.runaway import FIRST_LOOK, RunawayWatch
from exactgame.equations.refusals import CycleError
from exactgame.equations.unknowns import recording_choices
from exactgame.errors import ExactGameError, LimitError, recorded
from exactgame.numbers.choice import choice_of, keeping_choices
from exactgame.progress import Progress, silent
from exactgame.rules.coordinates import RunawayError, Spellings
from exactgame.rules.game import StageFunction
from exactgame.rules.guard import Guard
from exactgame.rules.handlers import MOST_FRAMES_OF_OURS
from exactgame.rules.stage_shape import as_stage
from exactgame.states import State

MAX_VISITED_STATES = 10_000_000

_LEVELS_BETWEEN_LOOKS = 8  # nested calls between two checks of Python's stack depth


class _Unwind(BaseException):
    """Abandons the calls in progress. It is no `Exception`, so most handlers let it pass."""


class _TooManyAsksError(ExactGameError):
    pass


class Engine:
    """The values of one stage function in one arithmetic, each computed once."""

    def __init__(
        self,
        function: StageFunction,
        arity: int,
        arithmetic: Arithmetic,
        progress: Progress = silent,
        known: dict[State, Any] | None = None,
    ) -> None:
        self._guard, self._progress = Guard(function), progress
        self._as_state = Spellings(arity).state
        self.plays: dict[State, CyclePlay] = {}
        self.history = CycleHistory()
        self._arithmetic = arithmetic
        self._values = {} if known is None else known
        self._asks, self._most_asks = 0, math.inf  # calls of `f`
        self._visited = self._visited_before = self._next_look = 0
        self._waiting: list[State] = []
        self._watch = RunawayWatch(function, arity, self._waiting)
        self._open, self._equations = OpenStates(), OpenEquations(arithmetic, self.history)
        self._nesting = 0
        self._levels_between_looks = 1 if self._guard.may_catch else _LEVELS_BETWEEN_LOOKS
        self._unwinding = False
        self._error: ExactGameError | None = None  # why the calls unwind, if not for their depth

    @property
    def states(self) -> Collection[State]:
        """All that have a value so far."""
        return self._values.keys()

    def knows(self, state: State) -> bool:
        return state in self._values

    def value(self, state: State) -> Any:
        if (state := self._as_state(state)) not in self._values:
            self._explore(state)
        return self._values[state]

    def solves(self, states: Collection[State], most_asks: int) -> bool:
        """Find the values, unless that takes the engine's calls of `f` past this number in all."""
        self._most_asks = most_asks
        try:
            for state in states:
                self.value(state)
        except _TooManyAsksError:
            self._error = None  # its traceback would keep the callers' data alive
            return False
        finally:
            self._most_asks = math.inf
        return True

    def may_be_irrational(self) -> bool:
        """Whether a player mixes moves at a state of a cycle, and no fraction was found there."""
        return any(
            not self._values[state].is_exact and any(max(odds) < sum(odds) for odds in play.mix)
            for state, play in self.plays.items()
        )

    def stage(self, state: State) -> Any:
        return self.played(state, choices=False).stage

    def played(self, state: State, *, choices: bool = True) -> Played:
        """What is played at the state: a number or a matrix, with the values of others put in.

        With `choices`, a `min` or `max` that `stage` returns is a matrix too.
        """
        self.value(state)

        def f(*other: Any) -> Any:
            try:
                return self.value(other)
            except Exception as error:
                raise recorded(error) from error.__cause__

        with keeping_choices(choices):
            result = self._guard.run(f, *state, state=state)
        try:
            return Played(as_stage(result, self._arithmetic.number), choice_of(result))
        except ExactGameError as error:
            raise self._guard.located(error, state) from error

    def _explore(self, state: State) -> None:
        self._error, self._visited_before = None, self._visited
        self._next_look = min(self._visited + FIRST_LOOK, MAX_VISITED_STATES)
        self._watch.restart()
        try:
            with (
                self._guard.calling(),
                recording_choices(self._equations.choices),
                keeping_choices(self._arithmetic.endless is not None),
            ):
                self._push(state)
                while self._waiting and not self._error:
                    self._nesting, self._unwinding = 0, False
                    self._equations.choices.clear()
                    with suppress(_Unwind):
                        self._finish()
        except RunawayError as error:  # the states before this one have used the limit up
            raise LimitError(f"the game is {error}; ask for fewer") from None
        finally:
            if self._waiting:
                self._waiting.clear()
                self._open, self._visited = OpenStates(), len(self._values)
                self._equations = OpenEquations(self._arithmetic, self.history)
        if self._error:
            raise self._error

    def _lookup(self, *coordinates: Any) -> Any:
        """The `f` that a stage function is given."""
        self._asks += 1
        try:
            try:
                is_plain = type(sum(coordinates)) is int  # 1.0 and 1 are the same key
            except TypeError:
                is_plain = False
            state = coordinates if is_plain else self._as_state(coordinates)
            if (value := self._values.get(state)) is not None:
                return value
            if state not in self._open.indices:
                if self._unwinding or self._guard.mishaps:
                    raise _Unwind
                if is_plain:
                    state = self._as_state(state)
                else:
                    self._watch.measure(state)
                self._push(state)
                self._finish()
                if (value := self._values.get(state)) is not None:
                    return value
            return self._open.mention(state)
        except Exception as error:
            self._guard.mishaps.append(error)
            raise

    def _push(self, state: State) -> None:
        self._visited += 1
        if self._visited > self._next_look:
            self._look_for_runaway()
        self._waiting.append(state)
        self._open.enter(state)

    def _look_for_runaway(self) -> None:
        """Each look comes after half as many states again, so that looking costs little."""
        if self._visited > MAX_VISITED_STATES:
            raise RunawayError(f"past the limit of {MAX_VISITED_STATES:,} states")
        self._watch.look()
        more = (self._visited - self._visited_before) // 2
        self._next_look = min(self._visited + more, MAX_VISITED_STATES)

    def _finish(self) -> None:
        """Run `stage` at the state on top of the stack, and take it off."""
        self._nesting += 1
        if not self._nesting % self._levels_between_looks and self._nesting > 1 and _is_deep():
            self._unwind()
        if self._asks > self._most_asks:
            self._error = _TooManyAsksError()
            self._unwind()
        self._progress(self._arithmetic.task, self._visited, 0)
        state, first_choice = self._waiting[-1], len(self._equations.choices)
        try:
            result = self._guard.call((self._lookup, *state))
        except _Unwind:
            result = None
        self._nesting -= 1
        if self._unwinding or self._guard.mishaps or self._waiting[-1] is not state:
            self._abandon(state, may_retry=self._nesting > 0)
        try:
            if self._open.close_if_in_no_cycle(state):
                self._values[state] = self._arithmetic.settle(result)
            else:
                self._join_cycle(state, result, first_choice)
        except ExactGameError as error:
            self._fail_at_return(state, error)
        self._waiting.pop()

    def _join_cycle(self, state: State, result: object, first_choice: int) -> None:
        index = self._open.indices[state]
        self._equations.add(state, index, result, first_choice)
        if not self._open.starts_last_group(state):
            return
        try:
            values, plays = self._equations.solve_from(index)
        except CycleError as refusal:
            self._fail_at_return(*blame.refused_cycle(refusal, self._equations.states))
        self._values.update(values)
        self.plays.update(plays)
        self._open.close_last_group()

    def _abandon(self, state: State, *, may_retry: bool) -> NoReturn:
        if self._guard.mishaps and not self._unwinding:
            error = self._watch.explained(self._guard.mishaps[0])
            # A call that ran out of stack may succeed with the whole stack to itself.
            if not (may_retry and isinstance(error, RecursionError)):
                self._error = blame.failed_call(self._guard, state, error, self._open)
        self._guard.forget_mishaps()
        self._unwind()

    def _fail_at_return(self, state: State, error: ExactGameError) -> NoReturn:
        self._unwinding = True  # so that the call which finds the line can start no new work
        place = self._guard.file
        with suppress(_Unwind):
            place = self._guard.place_of_return(self._lookup, state)
        self._error = self._guard.located(self._watch.explained(error), state, place)
        self._unwind()

    def _unwind(self) -> NoReturn:
        self._unwinding = True
        raise _Unwind


def _is_deep() -> bool:
    try:
        sys._getframe(min(sys.getrecursionlimit() * 2 // 3, MOST_FRAMES_OF_OURS))
    except ValueError:
        return False
    return True
