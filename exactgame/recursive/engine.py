"""Evaluating a recursive game: exactly while the fractions fit, and enclosed after.

The states that wait for a value are on an explicit stack, so Python's recursion limit is none of
ours. Stage calls nest only a few deep. Then all of them are abandoned, work goes on from the top of
the stack, and each abandoned call is made again when its turn comes back.
"""

import operator
import sys
from contextlib import redirect_stdout, suppress
from types import FrameType
from typing import Any, NoReturn

from exactgame.errors import ExactGameError, InputError, LimitError, UndecidedError
from exactgame.numbers.enclosure import Enclosure, recording_doubts
from exactgame.numbers.precision import Effort
from exactgame.numbers.rational import bits_for, fits
from exactgame.progress import Progress, silent
from exactgame.recursive.game import StageFunction
from exactgame.recursive.stage import as_stage, solve_stage
from exactgame.recursive.user_code import code_of, describe, place_of
from exactgame.recursive.values import Stage
from exactgame.states import State, format_state

MAX_STATES = 1_000_000
MAX_DEPTH = 100_000
MAX_COORDINATE = 2**128
_MAX_WHOLE_DIGITS = 100_000
_MAX_NESTING = 20


class _Unwind(BaseException):
    """Abandons the calls in progress. It is no `Exception`, so most handlers let it pass."""


class Engine:
    """The values of one stage function at one effort, each computed once.

    A user's handler may catch anything, so what went wrong during a call is also written down,
    and looked at whether the call then returns or raises.
    """

    def __init__(
        self, function: StageFunction, arity: int, effort: Effort, progress: Progress = silent
    ) -> None:
        self.effort = effort
        self._function, self._arity, self._progress = function, arity, progress
        self._code = code_of(function)
        self._filename = self._code.co_filename if self._code else "the game"
        self._values: dict[State, Enclosure] = {}
        self._waiting: dict[State, None] = {}  # a stack that can also be searched quickly
        self._nesting = 0
        self._unwinding = False
        self._mishaps: list[BaseException] = []  # within the innermost call
        self._error: ExactGameError | None = None  # why the calls unwind, if not for their depth

    def value(self, state: State) -> Enclosure:
        if state not in self._values:
            self.stage(state)
        return self._values[state]

    def stage(self, state: State) -> Stage:
        """Evaluate the state and all that it needs, and return what is played there."""
        self._waiting, self._mishaps, self._error = {state: None}, [], None
        # A stray print must not spoil a table or JSON.
        with redirect_stdout(sys.stderr), recording_doubts(self._mishaps):
            while self._waiting and not self._error:
                self._nesting, self._unwinding = 0, False
                with suppress(_Unwind):
                    stage = self._finish(next(reversed(self._waiting)))
        if self._error:
            raise self._error
        return stage

    def _finish(self, state: State) -> Stage:
        """Evaluate the state on top of the stack, and take it off."""
        result = self._call(state)
        try:
            stage = as_stage(result)
            if state not in self._values:
                self._values[state] = self._settle(stage)
        except ExactGameError as error:
            self._fail(state, self._place_of_return(state), error)
        self._waiting.popitem()
        self._progress("solving states", len(self._values), 0)
        return stage

    def _call(self, state: State) -> object:
        result = None
        self._nesting += 1
        try:
            result = self._function(self._lookup, *state)
        except _Unwind:
            pass
        except (Exception, SystemExit) as error:
            if not self._unwinding:
                self._mishaps.append(error)
        self._nesting -= 1
        if self._unwinding:
            self._mishaps.clear()  # they happened without a true value
            raise _Unwind
        if self._mishaps:
            self._fail(state, place_of(self._mishaps[0], self._filename), self._mishaps[0])
        return result

    def _fail(self, state: State, place: str, error: BaseException) -> NoReturn:
        prefix = f"{place}, at state {format_state(state)}"
        if isinstance(error, ExactGameError):
            self._error = type(error)(f"{prefix}: {error}")
        else:
            self._error = InputError(f"{prefix}: {describe(error)}")
        self._error.__cause__, self._unwinding = error, True
        raise _Unwind

    def _lookup(self, *coordinates: Any) -> Enclosure:
        """The `f` that a stage function is given."""
        if self._unwinding or self._mishaps:
            raise _Unwind
        try:
            state = self._as_state(coordinates)
            if (value := self._values.get(state)) is not None:
                return value
            self._push(state)
        except InputError as error:
            self._mishaps.append(error)
            raise
        if self._nesting >= _MAX_NESTING:
            self._unwinding = True
            raise _Unwind
        self._finish(state)
        return self._values[state]

    def _as_state(self, coordinates: tuple[Any, ...]) -> State:
        if len(coordinates) != self._arity:
            raise InputError(f"f takes {self._arity} coordinate(s), but got {len(coordinates)}")
        try:
            state = tuple(map(operator.index, coordinates))
        except TypeError:
            kinds = ", ".join(type(coordinate).__name__ for coordinate in coordinates)
            raise InputError(f"f takes integers, but got {kinds}") from None
        if max(map(abs, state)) >= MAX_COORDINATE:
            raise LimitError("the state space runs away, past 2^128; is a base case missing?")
        if min(state) < 0:
            raise InputError(f"f{format_state(state)} is negative; is a base case missing?")
        return state

    def _push(self, state: State) -> None:
        if state in self._waiting:
            stack = list(self._waiting)
            names = [format_state(member) for member in [*stack[stack.index(state) :], state]]
            cycle = " -> ".join(names if len(names) <= 8 else [*names[:4], "...", *names[-3:]])
            raise InputError(f"the states form a cycle: {cycle}")
        if len(self._waiting) >= MAX_DEPTH or len(self._values) >= MAX_STATES:
            raise LimitError(
                f"the state space runs away, past {MAX_DEPTH:,} levels or {MAX_STATES:,} states "
                f"from {format_state(next(iter(self._waiting)))}; is a base case missing?"
            )
        self._waiting[state] = None

    def _settle(self, stage: Stage) -> Enclosure:
        bits, max_digits = self.effort
        value = stage if isinstance(stage, Enclosure) else solve_stage(stage, bits).value
        if value.is_exact and fits(value.lower, max_digits):
            return value
        value = value.rounded(bits)
        digits = max(max_digits, _MAX_WHOLE_DIGITS)
        if max(value.lower.height_bits(), value.upper.height_bits()) > bits + bits_for(digits):
            if value.width >= min(abs(value.lower), abs(value.upper)):
                raise UndecidedError("the bounds have grown too wide to use")
            raise LimitError(f"the value is past the limit of 10^{digits}")
        return value

    def _place_of_return(self, state: State) -> str:
        """Make a finished call again, to see which line it returns from."""
        place = self._filename

        def watch(frame: FrameType, event: str, argument: object) -> None:
            nonlocal place
            if event == "return" and frame.f_code is self._code:
                place = f"{self._filename}, line {frame.f_lineno}"

        profiler = sys.getprofile()
        sys.setprofile(watch)
        try:
            with suppress(_Unwind, Exception):
                # A new `f`, so that a cache on the function does not answer for it.
                self._function(lambda *other: self._lookup(*other), *state)
        finally:
            sys.setprofile(profiler)
        return place
