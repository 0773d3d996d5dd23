"""Real numbers as balls. The code is written by running the operators of `Ball` itself."""

import operator
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from exactgame.checkers import contraction
from exactgame.engine.compiled.code import Int, Real, Truth, as_value, choose, routine
from exactgame.engine.compiled.numbers import Number, Numbers, UnsupportedError, require
from exactgame.engine.compiled.wholes import WHOLES
from exactgame.errors import UndecidedError
from exactgame.expressions import Op
from exactgame.numbers import ball
from exactgame.numbers.ball import ROUNDING, UNDERFLOW, Ball
from exactgame.numbers.enclosure import Enclosure

_OPERATIONS: dict[Op, Callable[..., Ball]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: operator.truediv,
    Op.MIN: ball.smaller,
    Op.MAX: ball.larger,
}
_EXACT_FLOATS = 2**53
SPARE = 1 + 2.0**-24  # a guessed radius is this much larger than it seems to need


@routine
def _on_balls(operation: Callable[..., Ball], *parts: Real) -> Number:
    return operation(*(Ball(*parts[k : k + 3]) for k in range(0, len(parts), 3))).parts


class Reals(Numbers):
    code, width = "d", 3

    def constant(self, number: int | Fraction) -> Number:
        parts: Number = Ball.of(number.numerator if number.denominator == 1 else number).parts
        return parts

    def read(self, parts: Number) -> Enclosure | None:
        """None after an overflow."""
        with suppress(UndecidedError):
            return ball.enclosure_of(*parts)
        return None

    def of_whole(self, whole: Int) -> Number:
        require((whole >= -_EXACT_FLOATS) & (whole <= _EXACT_FLOATS))
        return Real.by(f"sitofp {whole} to double"), 0.0, 0.0

    def apply(self, op: Op, left: Number, right: Number) -> Number:
        if op not in _OPERATIONS:
            raise UnsupportedError(f"`{op.value}` on a number that is known by its bounds")
        return _on_balls(_OPERATIONS[op], *left, *right)

    def compare(self, op: Op, left: Number, right: Number) -> Truth:
        difference = Ball(*self.apply(Op.SUBTRACT, left, right))
        above, below = difference.surely_exceeds(0), (-difference).surely_exceeds(0)
        first, second = (Ball(*map(as_value, side)) for side in (left, right))
        same = first.distance_to(second) + first.radius + second.radius == 0.0
        require(above | below | same)
        return WHOLES.compare(op, (choose(above, 1, 0),), (choose(below, 1, 0),))

    def two_by_two(self, entries: list[Number]) -> Number:
        return _on_balls(ball.two_by_two, *(part for entry in entries for part in entry))

    def self_loop(self, weight: Number, rest: Number, contracts: Callable[[], Truth]) -> Number:
        """The checker's test shows |weight| < 1 as well."""
        guess = _on_balls(_guess_loop, *weight, *rest)
        image = self.apply(Op.ADD, self.apply(Op.MULTIPLY, weight, guess), rest)
        require(contraction.is_inside(Ball(*image), Ball(*guess)))
        return guess


def _guess_loop(weight: Ball, rest: Ball) -> Ball:
    """A ball that x -> weight · x + rest is likely to map into itself."""
    x = rest.midpoint / (1 - weight.midpoint)
    size = abs(x.high)
    added = rest.radius + size * weight.radius + 4 * ROUNDING * (size + abs(rest.high))
    kept = 1.0 - (abs(weight.high) + weight.radius) * (1 + 2.0**-36)
    return Ball(x.high, x.low, abs((added + 4 * UNDERFLOW) * SPARE / kept))


REALS = Reals()
