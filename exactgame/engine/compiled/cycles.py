"""Guessing balls for a cycle's values, until the checker accepts them.

A sweep runs the stage at each state in turn, in the order in which they were finished, and keeps
the result at once (Gauss-Seidel). That carries midpoints and radii toward their fixed points. After
each sweep, a secant step along the last change jumps ahead (Anderson's method, of depth 1). If all
loops pass through one state, that step solves a linear cycle outright.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from exactgame.checkers import contraction
from exactgame.engine.compiled.code import (
    Cell,
    Int,
    Real,
    Truth,
    choose,
    leave,
    local,
    routine,
    span,
    when,
)
from exactgame.engine.compiled.machine import Register, Vector
from exactgame.engine.compiled.numbers import Outcome, require
from exactgame.engine.compiled.reals import REALS, SPARE
from exactgame.expressions import Op
from exactgame.numbers.ball import ROUNDING, UNDERFLOW, Ball

if TYPE_CHECKING:
    from exactgame.engine.compiled.search import Search

# The engine's elimination is quicker than sweeps that gain less than a digit in this many.
_SWEEPS_A_DIGIT = 64
_HISTORY = 7  # for each state: its last result, and two numbers of each `_Secant`


class _Secant:
    """For the midpoints, or for the radii. A residual is what a sweep changed at a state."""

    def __init__(self) -> None:
        self._along, self._length = local(0.0), local(0.0)

    def add(self, residual: Real, earlier: Real) -> None:
        change = residual - earlier
        self._along.value += change * residual
        self._length.value += change * change

    def factor(self, has_earlier: Truth) -> Real:
        """How much of the last change to take back, for the least residuals."""
        is_known = has_earlier & (self._length.value > 0.0)
        factor: Real = choose(is_known, self._along.value / self._length.value, 0.0)
        return factor


class CycleSolver:
    """The cycle is the search's `members`, from some place on."""

    def __init__(self, search: "Search") -> None:
        self._search, self._history = search, Vector("d")
        self.first = Register(Int)  # that place; -1 while there is no cycle to solve
        self.first.now = -1
        self._sweeps, self._last_gain = Register(Int), Register(Int)
        self._scale, self._least_error = Register(Real), Register(Real)

    def make_room(self, states: int) -> None:
        self._history.make_room(states * _HISTORY)

    # The rest writes code.

    def start(self, first: Int) -> None:
        self.first.value, self._sweeps.value, self._last_gain.value = first, 0, 0
        self._scale.value, self._least_error.value = 0.0, float("inf")

    def is_busy(self) -> Truth:
        is_busy: Truth = self.first.value >= 0
        return is_busy

    def finish(self) -> None:
        self._search.members.length.value, self.first.value = self.first.value, -1

    def slots(self) -> Iterator[Int]:
        return (slot for _, slot in self._numbered_slots())

    def improve(self) -> Truth:
        """One more sweep; then, whether the checker accepts the balls."""
        is_proven: Cell[Int] = local(0)
        midpoints, radii = _Secant(), _Secant()
        error, is_settled = self._sweep(midpoints, radii)
        with when(is_settled):
            is_proven.value = self._is_accepted()
        with when(is_proven.value == 0):
            self._require_progress(error)
            has_earlier = self._sweeps.value > 0
            self._jump(midpoints.factor(has_earlier), radii.factor(has_earlier))
            self._sweeps.value += 1
        truth: Truth = is_proven.value != 0
        return truth

    def _sweep(self, midpoints: _Secant, radii: _Secant) -> tuple[Real, Truth]:
        """The sum of the changes, and whether each is within the room that its ball has spare."""
        error, scale, unsettled = local(0.0), local(0.0), local(0)
        margin = ROUNDING * self._scale.value + UNDERFLOW
        for k, slot in self._numbered_slots():
            old, image = self._ball_at(slot), self._image_at(slot)
            new = Ball(image.high, image.low, image.radius * SPARE + margin)
            self._keep(slot, new)
            *parts, moved_before, grown_before, _, _ = self._history.row(k, _HISTORY)
            (moved, grown), steps = _difference(new, old), _difference(new, Ball(*parts))
            self._history.set_row(k, (*new.parts, moved, grown, *steps))
            midpoints.add(moved, moved_before)
            radii.add(grown, grown_before)
            change = abs(moved) + abs(grown)
            error.value += change
            unsettled.value |= choose(2.0 * change < new.radius - image.radius, 0, 1)
            scale.value = choose(abs(new.high) > scale.value, abs(new.high), scale.value)
        self._scale.value = scale.value
        return error.value, unsettled.value == 0

    def _jump(self, midpoint_factor: Real, radius_factor: Real) -> None:
        for k, slot in self._numbered_slots():
            high, low, radius, _, _, moved, grown = self._history.row(k, _HISTORY)
            back = midpoint_factor * moved, 0.0, 0.0
            high, low, _ = REALS.apply(Op.SUBTRACT, (high, low, 0.0), back)
            self._keep(slot, Ball(high, low, abs(radius - radius_factor * grown)))

    def _require_progress(self, error: Real) -> None:
        with when(10.0 * error < self._least_error.value):
            self._least_error.value, self._last_gain.value = error, self._sweeps.value
        require(self._sweeps.value - self._last_gain.value < _SWEEPS_A_DIGIT)

    @routine
    def _is_accepted(self) -> Any:
        def refuse_unless(truth: Any) -> None:
            with when(~truth):
                leave(False)

        contraction.check_cycle(self.slots(), self._ball_at, self._image_at, refuse_unless)
        return True

    def _numbered_slots(self) -> Iterator[tuple[Int, Int]]:
        members, first = self._search.members, self.first.value
        return ((k, members[first + k]) for k in span(0, members.length.value - first))

    def _ball_at(self, slot: Int) -> Ball:
        return Ball(*self._search.values.row(self._search.number_in(slot), REALS.width))

    def _image_at(self, slot: Int) -> Ball:
        """Its radius is nan, which no check accepts, if the stage gives up."""
        is_done = self._search.run_stage(slot) == Outcome.DONE
        high, low, radius = self._search.result()
        return Ball(high, low, choose(is_done, radius, float("nan")))

    def _keep(self, slot: Int, ball: Ball) -> None:
        self._search.values.set_row(self._search.number_in(slot), ball.parts)


def _difference(new: Ball, old: Ball) -> tuple[Real, Real]:
    """Of the midpoints, and of the radii."""
    return (new.high - old.high) + (new.low - old.low), new.radius - old.radius
