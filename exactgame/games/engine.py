"""Evaluating a recursive game: exactly while the fractions fit, and enclosed after.

There is no recursion. When a stage asks for a value that is not known yet, its call is abandoned,
the missing state goes on an explicit stack, and the call is made again later.
"""

import operator
import sys
from contextlib import redirect_stdout, suppress
from types import FrameType
from typing import Any

from exactgame.errors import ExactGameError, InputError, LimitError, UndecidedError
from exactgame.games.game import StageFunction, describe, place_of
from exactgame.games.stage import as_stage, solve_stage
from exactgame.games.truth import Effort, Stage, State, format_state
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import bits_for, fits
from exactgame.progress import Progress, silent

MAX_STATES = 1_000_000
MAX_DEPTH = 100_000
MAX_COORDINATE = 2**128
_MAX_WHOLE_DIGITS = 100_000


class _Missing(BaseException):
    """Abandons a stage's call. It is no `Exception`, so that a user's handler lets it pass."""


class Engine:
    """The values of one stage function at one effort, each computed once."""

    def __init__(
        self, function: StageFunction, arity: int, effort: Effort, progress: Progress = silent
    ) -> None:
        self.effort = effort
        self._function, self._arity, self._progress = function, arity, progress
        self._code = getattr(function, "__code__", None)
        self._filename = self._code.co_filename if self._code else "the game"
        self._values: dict[State, Enclosure] = {}
        self._waiting: dict[State, None] = {}  # a stack that can also be searched quickly
        self._missing: State | None = None

    def value(self, state: State) -> Enclosure:
        if state not in self._values:
            self.stage(state)
        return self._values[state]

    def stage(self, state: State) -> Stage:
        """Evaluate the state and all that it needs, and return what is played there."""
        self._waiting = {state: None}
        with redirect_stdout(sys.stderr):  # a stray print must not spoil a table or JSON
            while True:
                current = next(reversed(self._waiting))
                stage = self._attempt(current)
                if stage is None:
                    continue
                if current not in self._values:
                    self._values[current] = self._settle(stage, current)
                    self._progress("solving states", len(self._values), 0)
                self._waiting.popitem()
                if not self._waiting:
                    return stage

    def _attempt(self, state: State) -> Stage | None:
        """Call the function; if it needs an unknown value, put that on the stack instead."""
        self._missing = None
        try:
            result = self._function(self._lookup, *state)
        except (_Missing, Exception, SystemExit) as error:
            if self._missing is None:
                raise _at(state, place_of(error, self._filename), error) from error
        # Whatever the call went on to do after a bare `except:`, it did without a true value.
        if self._missing is not None:
            self._waiting[self._missing] = None
            return None
        try:
            return as_stage(result)
        except InputError as error:
            raise _at(state, self._place_of_return(state), error) from None

    def _lookup(self, *coordinates: Any) -> Enclosure:
        """The `f` that a stage function is given."""
        state = self._as_state(coordinates)
        if (value := self._values.get(state)) is not None:
            return value
        if state in self._waiting:
            raise InputError(f"the states form a cycle: {self._cycle_through(state)}")
        if len(self._waiting) >= MAX_DEPTH or len(self._values) >= MAX_STATES:
            raise LimitError(
                f"the state space runs away, past {MAX_DEPTH:,} levels or {MAX_STATES:,} states "
                f"from {format_state(next(iter(self._waiting)))}; is a base case missing?"
            )
        self._missing = self._missing or state
        raise _Missing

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

    def _cycle_through(self, state: State) -> str:
        stack = list(self._waiting)
        names = [format_state(member) for member in [*stack[stack.index(state) :], state]]
        return " -> ".join(names if len(names) <= 8 else [*names[:4], "...", *names[-3:]])

    def _settle(self, stage: Stage, state: State) -> Enclosure:
        bits, max_digits = self.effort
        value = stage if isinstance(stage, Enclosure) else solve_stage(stage, bits).value
        if value.is_exact and fits(value.lower, max_digits):
            return value
        value = value.rounded(bits)
        digits = max(max_digits, _MAX_WHOLE_DIGITS)
        if max(value.lower.height_bits(), value.upper.height_bits()) > bits + bits_for(digits):
            place = self._place_of_return(state)
            if value.width >= min(abs(value.lower), abs(value.upper)):
                raise _at(state, place, UndecidedError("the bounds have grown too wide to use"))
            raise _at(state, place, LimitError(f"the value is past the limit of 10^{digits}"))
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
            with suppress(_Missing, Exception):
                self._function(self._lookup, *state)
        finally:
            sys.setprofile(profiler)
        return place


def _at(state: State, place: str, error: BaseException) -> ExactGameError:
    prefix = f"{place}, at state {format_state(state)}"
    if isinstance(error, ExactGameError):
        return type(error)(f"{prefix}: {error}")
    return InputError(f"{prefix}: {describe(error)}")
