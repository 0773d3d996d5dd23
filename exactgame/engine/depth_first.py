"""Evaluating a recursive game, depth first, with `stage` run once at most states.

The states that wait for a value are on an explicit stack, so Python's recursion limit is none of
ours. Stage calls nest until half of that limit is used. Then all of them are abandoned, work goes
on from the top of the stack, and each abandoned call is made again when its turn comes back.

A state is *open* from its first mention until it has a value. For an open state `f` returns an
unknown, and `stage` then returns an equation. Gabow's path-based algorithm tells when a set of
states that depend on each other is complete, and the arithmetic solves their equations together.
"""

import operator
import sys
from contextlib import redirect_stdout, suppress
from typing import Any, NoReturn

from exactgame.checkers.fixed_point import Mix
from exactgame.engine.arithmetic import Arithmetic
from exactgame.engine.open_equations import OpenEquations, name_states
from exactgame.engine.stage import as_stage
from exactgame.equations.refusals import CycleError
from exactgame.equations.unknowns import (
    NotLinearError,
    Variable,
    new_index,
    recording_choices,
)
from exactgame.errors import ExactGameError, InputError, LimitError
from exactgame.numbers.enclosure import recording_doubts
from exactgame.progress import Progress, silent
from exactgame.rules.game import StageFunction
from exactgame.rules.user_code import describe, file_of, place_of, place_of_return
from exactgame.states import State, format_state

MAX_VISITED_STATES = 10_000_000
COORDINATE_CEILING = 2**128  # every coordinate is below it

_LEVELS_BETWEEN_LOOKS = 8  # nested calls between two checks of Python's stack depth
_MOST_FRAMES = 500


class _Unwind(BaseException):
    """Abandons the calls in progress. It is no `Exception`, so most handlers let it pass."""


class Engine:
    """The values of one stage function in one arithmetic, each computed once.

    A user's handler may catch anything, so what went wrong during a call is also written down,
    and looked at whether the call then returns or raises.
    """

    def __init__(
        self,
        function: StageFunction,
        arity: int,
        arithmetic: Arithmetic,
        progress: Progress = silent,
    ) -> None:
        self.mixes: dict[State, Mix] = {}  # in a cycle, the strategies that the checker accepted
        self._function, self._arity, self._progress = function, arity, progress
        self._arithmetic = arithmetic
        # An open state has its unknown's index here, or its `Variable` once `f` has returned it.
        self._values: dict[State, Any] = {}
        self._waiting: list[State] = []
        self._roots: list[int] = []  # the first index of each set of open states, as merged so far
        self._open = OpenEquations(arithmetic)
        self._nesting = 0
        self._unwinding = False
        self._mishaps: list[BaseException] = []  # within the innermost call
        self._error: ExactGameError | None = None  # why the calls unwind, if not for their depth

    def knows(self, state: State) -> bool:
        return state in self._values

    def value(self, state: State) -> Any:
        if state not in self._values:
            self._explore(state)
        return self._values[state]

    def stage(self, state: State) -> Any:
        """What is played at the state: a number or a matrix, with the values of others put in."""
        self.value(state)
        with redirect_stdout(sys.stderr), recording_doubts(self._mishaps):
            self._mishaps.clear()
            try:
                result = self._function(lambda *other: self.value(self._as_state(other)), *state)
                stage = as_stage(result, self._arithmetic.number)
            except (Exception, SystemExit) as error:
                self._mishaps.append(error)
        if self._mishaps:
            place = place_of(self._mishaps[0], file_of(self._function))
            raise _located(state, place, self._mishaps[0])
        return stage

    def _explore(self, state: State) -> None:
        self._error = None
        self._mishaps.clear()
        try:
            # A stray print must not spoil a table or JSON.
            with (
                redirect_stdout(sys.stderr),
                recording_doubts(self._mishaps),
                recording_choices(self._open.choices),
            ):
                self._push(state)
                while self._waiting and not self._error:
                    self._nesting, self._unwinding = 0, False
                    self._open.choices.clear()
                    with suppress(_Unwind):
                        self._finish()
        finally:
            for unsolved in (*self._waiting, *self._open.states.values()):
                self._values.pop(unsolved, None)
            self._waiting, self._roots, self._open = [], [], OpenEquations(self._arithmetic)
        if self._error:
            raise self._error

    def _lookup(self, *state: Any) -> Any:
        """The `f` that a stage function is given."""
        try:
            is_plain = type(sum(state)) is int  # 1.0 and 1 are the same key
        except TypeError:
            is_plain = False
        value = self._values.get(state) if is_plain else None
        if value is None:
            if self._unwinding or self._mishaps:
                raise _Unwind
            try:
                if not is_plain:
                    return self._lookup(*self._as_state(state))
                self._push(state)
            except InputError as error:
                self._mishaps.append(error)
                raise
            self._finish()
            value = self._values[state]
        if type(value) is int:
            value = self._values[state] = Variable(value)
        if type(value) is Variable:
            while self._roots[-1] > value.index:
                self._roots.pop()
        return value

    def _as_state(self, coordinates: tuple[Any, ...]) -> State:
        try:
            return tuple(map(operator.index, coordinates))
        except TypeError:
            kinds = ", ".join(type(coordinate).__name__ for coordinate in coordinates)
            raise InputError(f"f takes integers, but got {kinds}") from None

    def _push(self, state: State) -> None:
        if len(state) != self._arity:
            raise InputError(f"f takes {self._arity} coordinate(s), but got {len(state)}")
        for coordinate in state:
            if type(coordinate) is not int or not 0 <= coordinate < COORDINATE_CEILING:
                state = _in_range(self._as_state(state))
        if len(self._values) >= MAX_VISITED_STATES:
            raise LimitError(
                f"the state space runs away, past {MAX_VISITED_STATES:,} states from "
                f"{format_state(self._waiting[0] if self._waiting else state)}; "
                "is a base case missing?"
            )
        self._waiting.append(state)
        self._values[state] = index = new_index()
        self._roots.append(index)

    def _finish(self) -> None:
        """Run `stage` at the state on top of the stack, and take it off."""
        self._nesting += 1
        if not self._nesting % _LEVELS_BETWEEN_LOOKS and _is_deep():
            self._unwinding = True
            raise _Unwind
        self._progress(self._arithmetic.task, len(self._values), 0)
        state, first_choice = self._waiting[-1], len(self._open.choices)
        try:
            result = self._function(self._lookup, *state)
        except _Unwind:
            pass
        except (Exception, SystemExit) as error:
            if isinstance(error, RecursionError) and self._nesting > 1:
                self._unwinding = True  # the call may succeed with the whole stack to itself
            self._mishaps.append(error)
        self._nesting -= 1
        if self._unwinding or self._mishaps or self._waiting[-1] is not state:
            self._abandon(state)
        try:
            # Most states are in no cycle: `f` was not asked for this one, nor for an open one.
            if self._values[state] is self._roots[-1]:
                self._values[state] = self._arithmetic.settle(result)
                self._roots.pop()
            else:
                self._join_cycle(state, result, first_choice)
        except ExactGameError as error:
            self._fail(state, self._place_of_return(state), error)
        self._waiting.pop()

    def _abandon(self, state: State) -> NoReturn:
        if self._mishaps and not self._unwinding:
            error = self._mishaps[0]
            place = place_of(error, file_of(self._function))
            if isinstance(error, NotLinearError):
                error = InputError(f"the cycle through {self._name_open_states()} {error}")
            self._fail(state, place, error)
        self._mishaps.clear()  # they arose in calls that are being abandoned anyway
        self._unwinding = True
        raise _Unwind

    def _join_cycle(self, state: State, result: object, first_choice: int) -> None:
        index = _index_of(self._values[state])
        self._open.add(state, index, result, first_choice)
        if self._roots[-1] != index:
            return
        try:
            values, mixes = self._open.solve_from(index)
        except CycleError as refusal:
            blamed, error = self._open.explain(refusal)
            self._fail(blamed, self._place_of_return(blamed), error)
        self._values.update(values)
        self.mixes.update(mixes)
        self._roots.pop()

    def _name_open_states(self) -> str:
        members = (*self._waiting, *self._open.states.values())
        indices = {_index_of(self._values[state]): state for state in members}
        return name_states([indices[k] for k in sorted(indices) if k >= self._roots[-1]], ", ")

    def _fail(self, state: State, place: str, error: BaseException) -> NoReturn:
        self._error, self._unwinding = _located(state, place, error), True
        raise _Unwind

    def _place_of_return(self, state: State) -> str:
        self._unwinding = True  # so that this call can start no new work
        self._mishaps.clear()
        with suppress(_Unwind):
            return place_of_return(self._function, lambda *other: self._lookup(*other), state)
        return file_of(self._function)


def _located(state: State, place: str, error: BaseException) -> ExactGameError:
    prefix = f"{place}, at state {format_state(state)}"
    if isinstance(error, ExactGameError):
        located = type(error)(f"{prefix}: {error}")
    else:
        located = InputError(f"{prefix}: {describe(error)}")
    located.__cause__ = error
    return located


def _in_range(state: State) -> State:
    if max(map(abs, state)) >= COORDINATE_CEILING:
        raise LimitError("the state space runs away, past 2^128; is a base case missing?")
    if min(state) < 0:
        raise InputError(f"f{format_state(state)} is negative; is a base case missing?")
    return state


def _index_of(entry: int | Variable) -> int:
    return entry if isinstance(entry, int) else entry.index


def _is_deep() -> bool:
    try:
        sys._getframe(min(sys.getrecursionlimit() // 2, _MOST_FRAMES))
    except ValueError:
        return False
    return True
