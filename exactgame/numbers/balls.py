"""Arrays of proven enclosures, about 30 digits wide, at the speed of NumPy.

A midpoint is an unevaluated sum of two binary64 numbers, with |low| ≤ u·|high| for u = 2^-53.
Three allowances make every radius an upper bound, given IEEE 754 rounding to nearest:

- `_ROUNDING` is 64u², against at most 13u² that an operation loses (counted at each one);
- `_GROW` covers computing the radius itself: a dozen roundings of non-negative terms, and
  |high| standing in for |high + low|, each worth a factor of 1 + u at most;
- `_UNDERFLOW` covers the few units of 2^-1074 that products lose near zero.

Overflow ends in inf or nan, for which `surely_exceeds` is false: nothing is then proven.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quick_enclosure import QuickEnclosure

Floats: TypeAlias = NDArray[np.float64]

_ROUNDING = 2.0**-100
_GROW = 1 + 2.0**-40
_SHRINK = 1 - 2.0**-40
_UNDERFLOW = 2.0**-500
_SPLITTER = 2.0**27 + 1


class Balls:
    """Each element's true value is within `radius` of `high + low`."""

    __slots__ = ("high", "low", "radius")

    def __init__(self, high: Floats, low: Floats, radius: Floats) -> None:
        self.high, self.low, self.radius = high, low, radius

    @staticmethod
    def of_floats(values: NDArray[np.floating[Any]]) -> Balls:
        """Take floats of any precision as the numbers that they store."""
        high = values.astype(np.float64)
        if values.dtype.itemsize <= 8:
            return Balls(high, np.zeros_like(high), np.zeros_like(high))
        low = (values - high).astype(np.float64)
        return Balls(high, low, _ROUNDING * abs(high) + _UNDERFLOW)

    @staticmethod
    def of_enclosures(values: Iterable[Enclosure]) -> Balls:
        parts = np.array([_ball_around(value) for value in values], np.float64).reshape(-1, 3)
        return Balls(*parts.T)

    @staticmethod
    def join(parts: Sequence[Balls]) -> Balls:
        return Balls(
            np.concatenate([part.high for part in parts]),
            np.concatenate([part.low for part in parts]),
            np.concatenate([part.radius for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.high)

    def __getitem__(self, index: slice | NDArray[Any]) -> Balls:
        return Balls(self.high[index], self.low[index], self.radius[index])

    def __setitem__(self, index: slice | NDArray[Any], other: Balls) -> None:
        self.high[index], self.low[index], self.radius[index] = other.high, other.low, other.radius

    def enclosure(self, index: int) -> Enclosure:
        parts = [float(part[index]) for part in (self.high, self.low, self.radius)]
        if not all(map(math.isfinite, parts)):
            raise UndecidedError("a bound has overflowed")
        high, low, radius = (fmpq(*part.as_integer_ratio()) for part in parts)
        return Enclosure(high + low - radius, high + low + radius)

    def surely_exceeds(self, other: Balls | int | Fraction) -> NDArray[np.bool_]:
        """Where this is proven larger. False says nothing: values within 1e-15 are left open."""
        other = as_balls(other)
        # 4u of the sizes covers the two low parts, and rounding the difference.
        slack = self.radius + other.radius + 2.0**-51 * (abs(self.high) + abs(other.high))
        return self.high - other.high > (slack + _UNDERFLOW) * _GROW

    def size_bounds(self) -> tuple[Floats, Floats]:
        """Lower and upper bounds on the absolute value; (0, inf) where nothing is known."""
        size, slack = abs(self.high), self.radius + _UNDERFLOW
        lower, upper = (size * _SHRINK - slack) * _SHRINK, (size + slack) * _GROW
        known = np.isfinite(upper) & np.isfinite(self.low)
        return np.where(known & (lower > 0), lower, 0.0), np.where(known, upper, np.inf)

    def __neg__(self) -> Balls:
        return Balls(-self.high, -self.low, self.radius)

    def __add__(self, other: Balls | int | Fraction) -> Balls:
        other = as_balls(other)
        total, error = _two_sum(self.high, other.high)
        # Two roundings, of at most u² and 2u² times the operands' sizes.
        high, low = _two_sum(total, error + (self.low + other.low))
        rounding = _ROUNDING * (abs(self.high) + abs(other.high)) + _UNDERFLOW
        return Balls(high, low, (self.radius + other.radius + rounding) * _GROW)

    __radd__ = __add__

    def __sub__(self, other: Balls | int | Fraction) -> Balls:
        return self + -other

    def __rsub__(self, other: int | Fraction) -> Balls:
        return -self + other

    def __mul__(self, other: Balls | int | Fraction) -> Balls:
        other = as_balls(other)
        product, error = _two_product(self.high, other.high)
        # Relative to the product: u² for dropping low·low, and u² + u² + 2u² + 3u² for roundings.
        high, low = _renormalised(product, error + (self.high * other.low + self.low * other.high))
        spread = abs(self.high) * other.radius + (abs(other.high) + other.radius) * self.radius
        return Balls(high, low, (spread + _ROUNDING * abs(product) + _UNDERFLOW) * _GROW)

    __rmul__ = __mul__

    def __truediv__(self, other: Balls | int | Fraction) -> Balls:
        other = as_balls(other)
        quotient = self.high / other.high
        product, error = _two_product(quotient, other.high)
        # The first two subtractions are exact. Relative to the quotient, the other three steps
        # lose 2u² + u² + 3u², dividing by `high` alone 3u², and rounding that division 3u².
        remainder = self.high - product - error + self.low - quotient * other.low
        high, low = _renormalised(quotient, remainder / other.high)
        size = abs(quotient)
        least_divisor = np.maximum(abs(other.high) * _SHRINK - other.radius - _UNDERFLOW, 0.0)
        spread = (self.radius + (size + _UNDERFLOW) * other.radius + _UNDERFLOW) / least_divisor
        return Balls(high, low, (spread + _ROUNDING * size + _UNDERFLOW) * _GROW)

    def __rtruediv__(self, other: int | Fraction) -> Balls:
        return as_balls(other) / self


def as_balls(value: Balls | int | Fraction) -> Balls:
    if isinstance(value, Balls):
        return value
    # Plain floats stand in for arrays here: NumPy broadcasts them.
    parts: Any = (
        (float(value), 0.0, 0.0)
        if isinstance(value, int) and abs(value) <= 2**53
        else _ball_around(Enclosure.of(value))
    )
    return Balls(*parts)


def _ball_around(value: Enclosure) -> tuple[float, float, float]:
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
    return high, low, (width + _ROUNDING * abs(high) + _UNDERFLOW) * _GROW


def _two_sum(left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Knuth: the rounded sum, and exactly what rounding lost."""
    total = left + right
    share = total - left
    return total, (left - (total - share)) + (right - share)


def _renormalised(large: Floats, small: Floats) -> tuple[Floats, Floats]:
    """Dekker: `_two_sum` in half the steps, for |small| ≤ |large|."""
    total = large + small
    return total, small - (total - large)


def _two_product(left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Dekker: the rounded product, and exactly what rounding lost."""
    product = left * right
    left_top, left_rest = _split(left)
    right_top, right_rest = _split(right)
    error = left_top * right_top - product + left_top * right_rest + left_rest * right_top
    return product, error + left_rest * right_rest


def _split(value: Floats) -> tuple[Floats, Floats]:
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
