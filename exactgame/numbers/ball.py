"""A proven enclosure, about 30 digits wide, in binary64 arithmetic without branches.

The parts of a ball may be floats, NumPy's arrays, or the values of code that is being compiled.

A midpoint is an unevaluated sum of two binary64 numbers, with |low| ≤ u·|high| for u = 2^-53.
Three allowances make every radius an upper bound, given IEEE 754 rounding to nearest:

- `ROUNDING` is 64u², against at most 13u² that an operation loses (counted at each one);
- `GROW` covers computing the radius itself: a dozen roundings of non-negative terms, and
  |high| standing in for |high + low|, each worth a factor of 1 + u at most;
- `UNDERFLOW` covers the few units of 2^-1074 that products lose near zero.

Overflow ends in inf or nan, for which `surely_exceeds` is false: nothing is then proven.
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import reduce
from typing import Any, Self

from flint import fmpq

from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quick_enclosure import QuickEnclosure

ROUNDING = 2.0**-100
GROW = 1 + 2.0**-40
SHRINK = 1 - 2.0**-40
UNDERFLOW = 2.0**-500
_SPLITTER = 2.0**27 + 1
# In a 2×2 game, a smaller gap between the pure strategies' bounds would drown in rounding.
_CLEAR_GAP, _LEAST_GAP = 2.0**-96, 2.0**-250


class Ball:
    """The true value is within `radius` of `high + low`."""

    __slots__ = ("high", "low", "radius")

    def __init__(self, high: Any, low: Any, radius: Any) -> None:
        self.high, self.low, self.radius = high, low, radius

    @classmethod
    def of(cls, value: Ball | int | Fraction) -> Any:
        """A number gets plain floats as its parts, which mix with any other kind."""
        if isinstance(value, Ball):
            return value
        if isinstance(value, int) and abs(value) <= 2**53:
            return cls(float(value), 0.0, 0.0)
        return cls(*parts_around(Enclosure.of(value)))

    @classmethod
    def of_sum(cls, first: Any, second: Any) -> Self:
        """Exactly the sum of two floats."""
        return cls(*_two_sum(first, second), abs(first) * 0.0)

    @property
    def parts(self) -> tuple[Any, Any, Any]:
        return self.high, self.low, self.radius

    @property
    def midpoint(self) -> Ball:
        return Ball(self.high, self.low, 0.0)

    def widened(self, more: Any) -> Ball:
        return Ball(self.high, self.low, (self.radius + more) * GROW)

    def distance_to(self, other: Ball) -> Any:
        """An upper bound on how far apart the midpoints are."""
        return (abs(self.high - other.high) + abs(self.low - other.low)) * GROW

    def surely_exceeds(self, other: Ball | int | Fraction) -> Any:
        """Where this is proven larger. False says nothing: values within 1e-15 are left open."""
        other = self.of(other)
        # 4u of the sizes covers the two low parts, and rounding the difference.
        slack = self.radius + other.radius + 2.0**-51 * (abs(self.high) + abs(other.high))
        return self.high - other.high > (slack + UNDERFLOW) * GROW

    def __neg__(self) -> Self:
        return type(self)(-self.high, -self.low, self.radius)

    def __add__(self, other: Ball | int | Fraction) -> Self:
        other = self.of(other)
        total, error = _two_sum(self.high, other.high)
        # Two roundings, of at most u² and 2u² times the operands' sizes.
        high, low = _two_sum(total, error + (self.low + other.low))
        rounding = ROUNDING * (abs(self.high) + abs(other.high)) + UNDERFLOW
        return type(self)(high, low, (self.radius + other.radius + rounding) * GROW)

    __radd__ = __add__

    def __sub__(self, other: Ball | int | Fraction) -> Self:
        return self + -other

    def __rsub__(self, other: int | Fraction) -> Self:
        return -self + other

    def __mul__(self, other: Ball | int | Fraction) -> Self:
        other = self.of(other)
        product, error = _two_product(self.high, other.high)
        # Relative to the product: u² for dropping low·low, and u² + u² + 2u² + 3u² for roundings.
        high, low = _renormalised(product, error + (self.high * other.low + self.low * other.high))
        spread = abs(self.high) * other.radius + (abs(other.high) + other.radius) * self.radius
        return type(self)(high, low, (spread + ROUNDING * abs(product) + UNDERFLOW) * GROW)

    __rmul__ = __mul__

    def __truediv__(self, other: Ball | int | Fraction) -> Self:
        other = self.of(other)
        quotient = self.high / other.high
        product, error = _two_product(quotient, other.high)
        # The first two subtractions are exact. Relative to the quotient, the other three steps
        # lose 2u² + u² + 3u², dividing by `high` alone 3u², and rounding that division 3u².
        remainder = self.high - product - error + self.low - quotient * other.low
        high, low = _renormalised(quotient, remainder / other.high)
        size = abs(quotient)
        margin = abs(other.high) * SHRINK - other.radius - UNDERFLOW
        least_divisor = (margin + abs(margin)) * 0.5  # 0 if the margin is negative
        spread = (self.radius + (size + UNDERFLOW) * other.radius + UNDERFLOW) / least_divisor
        return type(self)(high, low, (spread + ROUNDING * size + UNDERFLOW) * GROW)

    def __rtruediv__(self, other: int | Fraction) -> Self:
        return type(self)(*self.of(other).parts) / self


def larger(left: Ball, right: Ball) -> Ball:
    """The maximum moves no more than its arguments do, so it gets the larger radius."""
    is_left = (left.high - right.high) + (left.low - right.low) > 0.0
    chosen = _either(is_left, left, right)
    # That sign is wrong only between midpoints that differ by less than 3u² of their size.
    radius = _largest(left.radius, right.radius) + ROUNDING * abs(chosen.high) + UNDERFLOW
    return Ball(chosen.high, chosen.low, radius * GROW)


def smaller(left: Ball, right: Ball) -> Ball:
    return -larger(-left, -right)


def two_by_two(*entries: Ball) -> Ball:
    """The value of the game [[a, b], [c, d]], which also moves no more than its entries do.

    So this solves the game of the midpoints. The formula on the balls would multiply their radii.
    """
    a, b, c, d = (entry.midpoint for entry in entries)
    least, most = larger(smaller(a, b), smaller(c, d)), smaller(larger(a, c), larger(b, d))
    gap = most - least
    sizes = abs(a.high) + abs(b.high) + abs(c.high) + abs(d.high)
    # With no saddle point, both terms of the divisor have one sign, and each is at least the gap.
    mixes = gap.surely_exceeds(Ball(_CLEAR_GAP * sizes + _LEAST_GAP, 0.0, 0.0))
    divisor = _either(mixes, (a - b) + (d - c), Ball.of(1))
    pure = least.widened(abs(gap.high) + gap.radius)
    value = _either(mixes, a - (a - b) * (a - c) / divisor, pure)
    return value.widened(reduce(_largest, (entry.radius for entry in entries)))


def _either(is_first: Any, first: Ball, second: Ball) -> Ball:
    """Multiplying by 0 and 1 is exact, and lets no inf or nan drop out."""
    weight = is_first * 1.0
    rest = 1.0 - weight
    return Ball(*(weight * a + rest * b for a, b in zip(first.parts, second.parts, strict=True)))


def _largest(left: Any, right: Any) -> Any:
    weight = (left > right) * 1.0
    return weight * left + (1.0 - weight) * right


def enclosure_of(*parts: float) -> Enclosure:
    if not all(map(math.isfinite, parts)):
        raise UndecidedError("a bound has overflowed")
    high, low, radius = (fmpq(*part.as_integer_ratio()) for part in parts)
    return Enclosure(high + low - radius, high + low + radius)


def parts_around(value: Enclosure) -> tuple[float, float, float]:
    if type(value) is QuickEnclosure:
        start, span, unit = value.low, value.high - value.low, value.unit
    else:
        unit = int(value.lower.q if value.is_exact else value.lower.q * value.upper.q)
        start, end = value.counted_in(unit)
        span = end - start
    try:
        # Dividing Python's integers rounds correctly, however long they are.
        high = start / unit
        numerator, denominator = high.as_integer_ratio()
        low = (start * denominator - numerator * unit) / (unit * denominator)
        width = span / unit
    except OverflowError:
        return 0.0, 0.0, math.inf
    return high, low, (width + ROUNDING * abs(high) + UNDERFLOW) * GROW


def _two_sum(left: Any, right: Any) -> tuple[Any, Any]:
    """Knuth: the rounded sum, and exactly what rounding lost."""
    total = left + right
    share = total - left
    return total, (left - (total - share)) + (right - share)


def _renormalised(large: Any, small: Any) -> tuple[Any, Any]:
    """Dekker: `_two_sum` in half the steps, for |small| ≤ |large|."""
    total = large + small
    return total, small - (total - large)


def _two_product(left: Any, right: Any) -> tuple[Any, Any]:
    """Dekker: the rounded product, and exactly what rounding lost."""
    product = left * right
    left_top, left_rest = _split(left)
    right_top, right_rest = _split(right)
    error = left_top * right_top - product + left_top * right_rest + left_rest * right_top
    return product, error + left_rest * right_rest


def _split(value: Any) -> tuple[Any, Any]:
    """Veltkamp: two halves of 26 bits, whose products are exact.

    Scale `value` to an integer v in [2^52, 2^53). Rounding `spread - v` rounds v to a multiple of
    that difference's last place, as `spread` is such a multiple already. The place is 2^27, so
    `top` has 26 bits, and the rest is at most 2^26 in size. The place can differ only if
    v ≤ 2^52 + 2^25 or v ≥ 2^53 - 2^26, and then `top` is that power of two, which does as well.
    This argument holds for each of the factors 2^27, 2^27 + 1 and 2^27 + 2.
    """
    spread = _SPLITTER * value
    top = spread - (spread - value)
    return top, value - top
