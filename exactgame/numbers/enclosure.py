"""Interval arithmetic on rationals: every result contains the true result."""

from __future__ import annotations

import numbers
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpq, fmpz

from exactgame.errors import InputError, LimitError, UndecidedError, recorded
from exactgame.numbers.choice import GameNumber, Pick, is_infinite
from exactgame.numbers.rational import (
    Exact,
    fits,
    power_of_ten,
    simplest_between,
    to_fmpq,
    to_fraction,
)
from exactgame.numbers.text import format_decimal, format_fraction

_MAX_POWER_BITS = 2**24


def _undecided(message: str) -> UndecidedError:
    return recorded(UndecidedError(message))


class Enclosure(GameNumber):
    """A real number known to lie in [lower, upper]; it is exact when the two coincide.

    Arithmetic never rounds: only `rounded` does, outward. A comparison that the bounds do not
    settle raises `UndecidedError`, so False always means false.
    """

    __slots__ = ("lower", "upper")

    def __init__(self, lower: fmpq, upper: fmpq | None = None) -> None:
        self.lower: fmpq = lower
        # An exact number shares one object, so that it costs one operation and not two.
        self.upper: fmpq = lower if upper is None or upper == lower else upper

    @staticmethod
    def of(value: object) -> Enclosure:
        """Take an exact number as it is; refuse a float, which has already been rounded."""
        if isinstance(value, Enclosure):
            return value
        if isinstance(value, int | fmpz):
            return Enclosure(fmpq(value))
        if isinstance(value, Fraction | fmpq | numbers.Rational):
            return Enclosure(to_fmpq(value))  # type: ignore[arg-type]
        raise recorded(InputError(_why_not_exact(value)))

    @property
    def is_exact(self) -> bool:
        return self.lower is self.upper

    @property
    def width(self) -> fmpq:
        return self.upper - self.lower

    def rounded(self, bits: int) -> Enclosure:
        """Widen the bounds to multiples of 2^-bits."""
        unit = fmpz(1) << bits
        lower = (self.lower.p << bits) // self.lower.q
        upper = -(-(self.upper.p << bits) // self.upper.q)
        return Enclosure(fmpq(lower, unit), fmpq(upper, unit))

    def counted_in(self, unit: int) -> tuple[int, int]:
        """The bounds as whole numbers of 1/`unit`, rounded outward."""
        low, rest = divmod(self.lower.p * unit, self.lower.q)
        high = low + (rest != 0) if self.is_exact else -(-self.upper.p * unit // self.upper.q)
        return int(low), int(high)

    def short_fractions(self, digits: int) -> Iterator[fmpq]:
        """Those within the bounds whose parts have at most so many digits."""
        if not digits:
            return
        # No two are as near as `step`. Much finer bounds would only lengthen the search.
        step = fmpq(1, power_of_ten(2 * digits))
        near, most = self.rounded(8 * digits + 16), fmpq(power_of_ten(digits) - 1)
        spans = [(max(near.lower, -most), min(near.upper, most))]
        for low, high in spans:
            if low <= high and fits(simplest := simplest_between(low, high), digits):
                if self.lower <= simplest <= self.upper:
                    yield simplest
                spans += (low, simplest - step), (simplest + step, high)

    def overlaps(self, other: Enclosure) -> bool:
        return self.lower <= other.upper and other.lower <= self.upper

    def __add__(self, other: Operand) -> Enclosure:
        if type(other) is int and self.is_exact:
            return Enclosure(self.lower + other)
        if _outranks(other):
            return NotImplemented
        if is_infinite(other):
            return other  # type: ignore[return-value]  # a forbidden move stays one
        other = Enclosure.of(other)
        if self.is_exact and other.is_exact:
            return Enclosure(self.lower + other.lower)
        return Enclosure(self.lower + other.lower, self.upper + other.upper)

    __radd__ = __add__

    def __neg__(self) -> Enclosure:
        return Enclosure(-self.lower) if self.is_exact else Enclosure(-self.upper, -self.lower)

    def __pos__(self) -> Enclosure:
        return self

    def __sub__(self, other: Operand) -> Enclosure:
        if _outranks(other):
            return NotImplemented
        return self + -(other if is_infinite(other) else Enclosure.of(other))

    def __rsub__(self, other: Operand) -> Enclosure:
        if type(other) is int and self.is_exact:
            return Enclosure(other - self.lower)
        return -self + other

    def __mul__(self, other: Operand) -> Enclosure:
        if _outranks(other):
            return NotImplemented
        other = Enclosure.of(other)
        if self.is_exact and other.is_exact:
            return Enclosure(self.lower * other.lower)
        products = [left * right for left in self.corners() for right in other.corners()]
        return Enclosure(min(products), max(products))

    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> Enclosure:
        if _outranks(other):
            return NotImplemented
        return self * Enclosure.of(other)._reciprocal()

    def __rtruediv__(self, other: Operand) -> Enclosure:
        return self._reciprocal() * other

    def _reciprocal(self) -> Enclosure:
        if self.is_exact and self.lower == 0:
            raise ZeroDivisionError("division by zero")
        if self.lower <= 0 <= self.upper:
            raise _undecided(f"cannot decide whether the divisor {self} is zero")
        return Enclosure(1 / self.upper, 1 / self.lower)

    def __pow__(self, exponent: int) -> Enclosure:
        if not isinstance(exponent, numbers.Integral):
            raise power_error()
        exponent = int(exponent)
        if exponent * max(corner.height_bits() for corner in self.corners()) > _MAX_POWER_BITS:
            raise recorded(LimitError("the power is past the limit of about 5,000,000 digits"))
        if exponent < 0:
            return self._reciprocal() ** -exponent
        base = self if exponent % 2 else abs(self)  # either way the power now rises with the base
        return Enclosure(*(corner**exponent for corner in base.corners()))

    def __abs__(self) -> Enclosure:
        if self.lower >= 0:
            return self
        if self.upper <= 0:
            return -self
        return Enclosure(fmpq(0), max(-self.lower, self.upper))

    def __floor__(self) -> int:
        if self.lower.floor() != self.upper.floor():
            raise _undecided(f"cannot decide the whole part of {self}")
        return int(self.lower.floor())

    def __ceil__(self) -> int:
        return -(-self).__floor__()

    def corners(self) -> tuple[fmpq, ...]:
        """The distinct bounds, in rising order."""
        return (self.lower,) if self.is_exact else (self.lower, self.upper)

    def extreme(self, pick: Pick, candidates: list[Any]) -> Enclosure:
        # The extreme is monotone in each argument, so there is no need to know which attains it.
        enclosures = [Enclosure.of(value) for value in candidates]
        return Enclosure(pick(e.lower for e in enclosures), pick(e.upper for e in enclosures))

    def __lt__(self, other: Operand) -> bool:
        if _outranks(other):
            return NotImplemented
        if is_infinite(other):
            return bool(other > 0)
        other = Enclosure.of(other)
        if self.upper < other.lower:
            return True
        if self.lower >= other.upper:
            return False
        raise _undecided(f"cannot decide which is larger, {self} or {other}")

    def __gt__(self, other: Operand) -> bool:
        if _outranks(other):
            return NotImplemented
        if is_infinite(other):
            return bool(other < 0)
        return Enclosure.of(other).__lt__(self)  # `<` would ask a subclass for `>` again

    def __le__(self, other: Operand) -> bool:
        return not self > other

    def __ge__(self, other: Operand) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Enclosure | fmpq | fmpz | numbers.Number):
            return NotImplemented
        if is_infinite(other):
            return False
        other = Enclosure.of(other)
        if not self.overlaps(other):
            return False
        if self.is_exact and other.is_exact:
            return True
        raise _undecided(f"cannot decide whether {self} equals {other}")

    def __hash__(self) -> int:
        if not self.is_exact:
            raise _undecided(f"cannot decide what {self} equals, so it cannot be a key")
        return hash(to_fraction(self.lower))

    def __bool__(self) -> bool:
        return self != 0

    def __repr__(self) -> str:
        if self.is_exact and self.lower.height_bits() <= 64:
            return format_fraction(self.lower)
        lower, upper = (format_decimal(bound, 20) for bound in (self.lower, self.upper))
        return f"about {lower}" if lower == upper else f"between about {lower} and {upper}"


Operand: TypeAlias = Enclosure | Exact


def power_error() -> InputError:
    return recorded(InputError("only whole powers are exact; the exponent must be an int"))


def _why_not_exact(value: object) -> str:
    if isinstance(value, GameNumber):
        return "this number is from an earlier call; keep no result of f"
    if not isinstance(value, numbers.Real):
        return f"expected an int or a Fraction, not {type(value).__name__}"
    if is_infinite(value):
        return f"{value} is no value, only a forbidden move in a min or max with some other move"
    advice = "divide whole numbers as Fraction(a, b), since a / b is a float"
    if value == 0:
        advice += ", as is sum(...) / n where the sum is empty"
    return f"the float {value} is not exact; {advice}. For data in floats, use exactgame.exact"


def _outranks(other: object) -> bool:
    return isinstance(other, GameNumber) and not isinstance(other, Enclosure)
