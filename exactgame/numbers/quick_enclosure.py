"""Enclosures on a fixed grid, whose arithmetic needs only Python's integers and no gcd.

Each operation rounds its lower bound down and its upper bound up. `-(-a // b)` is a / b rounded up.
"""

from __future__ import annotations

import builtins
from fractions import Fraction
from typing import Any

from flint import fmpq

from exactgame.numbers.choice import Pick
from exactgame.numbers.enclosure import Enclosure, Operand


class QuickEnclosure(Enclosure):
    """The interval from `low / unit` to `high / unit`, where `low < high`: it is never exact.

    What is not written here, or meets another kind of number, is done as for any `Enclosure`.
    """

    __slots__ = ("high", "low", "unit")
    precedence = 1

    def __init__(self, low: int, high: int, unit: int) -> None:
        self.low = low
        self.high = high
        self.unit = unit

    @property
    def lower(self) -> fmpq:  # type: ignore[override]
        return fmpq(self.low, self.unit)

    @property
    def upper(self) -> fmpq:  # type: ignore[override]
        return fmpq(self.high, self.unit)

    @property
    def is_exact(self) -> bool:
        return False

    def __reduce__(self) -> tuple[type[QuickEnclosure], tuple[int, int, int]]:
        return QuickEnclosure, (self.low, self.high, self.unit)  # `copy` would set `lower`

    def counted_in(self, unit: int) -> tuple[int, int]:
        if unit == self.unit:
            return self.low, self.high
        return self.low * unit // self.unit, -(-self.high * unit // self.unit)

    def __neg__(self) -> Enclosure:
        return QuickEnclosure(-self.high, -self.low, self.unit)

    def __add__(self, other: Operand) -> Enclosure:
        unit = self.unit
        if type(other) is QuickEnclosure and other.unit == unit:
            return QuickEnclosure(self.low + other.low, self.high + other.high, unit)
        if type(other) is int and not other:  # `sum` starts with it
            return self
        if (bounds := bounds_in(other, unit)) is None:
            return super().__add__(other)
        return QuickEnclosure(self.low + bounds[0], self.high + bounds[1], unit)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Enclosure:
        if (bounds := bounds_in(other, self.unit)) is None:
            return super().__sub__(other)
        return QuickEnclosure(self.low - bounds[1], self.high - bounds[0], self.unit)

    def __rsub__(self, other: Operand) -> Enclosure:
        if (bounds := bounds_in(other, self.unit)) is None:
            return super().__rsub__(other)
        return QuickEnclosure(bounds[0] - self.high, bounds[1] - self.low, self.unit)

    def __mul__(self, other: Operand) -> Enclosure:
        if type(other) is Fraction or type(other) is int:
            p, q = whole_parts(other)
            if p > 0:
                return QuickEnclosure(self.low * p // q, -(-self.high * p // q), self.unit)
            return self._scaled(p, q)
        if type(other) is QuickEnclosure:
            products = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
            return on_grid(min(products) // other.unit, -(-max(products) // other.unit), self.unit)
        if type(other) is Enclosure and other.is_exact:
            return self._scaled(int(other.lower.p), int(other.lower.q))
        return super().__mul__(other)

    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> Enclosure:
        if (type(other) is int or type(other) is Fraction) and other:
            p, q = whole_parts(other)
            return self._scaled(q, p)
        if type(other) is Enclosure and other.is_exact and other.lower:
            return self._scaled(int(other.lower.q), int(other.lower.p))
        if type(other) is QuickEnclosure:
            return other.__rtruediv__(self)
        return super().__truediv__(other)

    def __rtruediv__(self, other: Operand) -> Enclosure:
        bounds = bounds_in(other, self.unit)
        if bounds is None or self.low <= 0 <= self.high:
            return super().__rtruediv__(other)
        corners = [(a * self.unit, b) for a in bounds for b in (self.low, self.high)]
        low, high = min(a // b for a, b in corners), max(-(-a // b) for a, b in corners)
        return on_grid(low, high, self.unit)

    def _scaled(self, p: int, q: int) -> Enclosure:
        low, high = (self.low, self.high) if (p > 0) == (q > 0) else (self.high, self.low)
        return on_grid(low * p // q, -(-high * p // q), self.unit)

    def extreme(self, pick: Pick, candidates: list[Any]) -> Enclosure:
        bounds = [
            bounds_in(value, self.unit) or Enclosure.of(value).counted_in(self.unit)
            for value in candidates
        ]
        lows, highs = zip(*bounds, strict=True)
        low, high = pick(lows), pick(highs)
        reaches = [b >= low if pick is builtins.max else a <= high for a, b in bounds]
        close = [value for value, near in zip(candidates, reaches, strict=True) if near]
        if len(close) == 1:
            return Enclosure.of(close[0])
        if all(type(value) is QuickEnclosure for value in close):
            return on_grid(low, high, self.unit)
        return super().extreme(pick, close)  # which keeps an exact winner exact


def whole_parts(number: int | Fraction) -> tuple[int, int]:
    """A Fraction of NumPy's integers keeps them as its parts, and they overflow."""
    numerator, denominator = number.as_integer_ratio()
    return int(numerator), int(denominator)


def on_grid(low: int, high: int, unit: int) -> Enclosure:
    return QuickEnclosure(low, high, unit) if low < high else Enclosure(fmpq(low, unit))


def bounds_in(number: object, unit: int) -> tuple[int, int] | None:
    """The usual kinds of number as whole numbers of 1/`unit`, rounded outward; else None."""
    if type(number) is QuickEnclosure and number.unit == unit:
        return number.low, number.high
    if type(number) is int:
        return number * unit, number * unit
    if type(number) is Fraction:
        p, q = whole_parts(number)
        return p * unit // q, -(-p * unit // q)
    return number.counted_in(unit) if isinstance(number, Enclosure) else None
