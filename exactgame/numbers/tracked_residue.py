"""A rational number known modulo a prime, and by real bounds as well if choices depend on it.

Reducing modulo P respects + - * /, as long as P divides no divisor. So that is always refused.
"""

from __future__ import annotations

import builtins
import math
import numbers
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from exactgame.errors import InputError, UndecidedError, recorded
from exactgame.numbers.choice import GameNumber, Pick, is_infinite
from exactgame.numbers.enclosure import Enclosure, power_error
from exactgame.numbers.quick_enclosure import QuickEnclosure, whole_parts
from exactgame.numbers.residue import residue_of


class NoResidueError(InputError):
    """The calculation cannot be followed modulo the prime; the exact fraction may still serve."""


def divisor_error(prime: int) -> NoResidueError:
    return recorded(NoResidueError(f"{prime} divides a divisor"))


def needs_bounds() -> UndecidedError:
    return recorded(UndecidedError("a residue alone decides no choice"))


def _operation(
    on_reals: Callable[[Any, Any], Any], on_residues: Callable[[int, int, int], int]
) -> tuple[Callable[[Residue, Any], Residue], Callable[[Residue, Any], Residue]]:
    """An operator, and the same with its operands swapped."""
    takes_infinity = on_reals in (operator.add, operator.sub)  # a forbidden move stays one

    def forward(self: Residue, other: Any) -> Residue:
        if type(other) is Residue:
            residue, other = other.residue, other.real
        elif isinstance(other, GameNumber) and other.precedence > self.precedence:
            return NotImplemented  # type: ignore[no-any-return]
        elif takes_infinity and is_infinite(other):
            return on_reals(0, other)  # type: ignore[no-any-return]
        else:
            residue = reduced(other, self.prime)
        residue = on_residues(self.residue, residue, self.prime)
        real = None if self.real is None or other is None else on_reals(self.real, other)
        return Residue(residue, real, self.prime)

    def backward(self: Residue, other: Any) -> Residue:
        if takes_infinity and is_infinite(other):
            return other  # type: ignore[no-any-return]
        residue = on_residues(reduced(other, self.prime), self.residue, self.prime)
        real = None if self.real is None else on_reals(other, self.real)
        return Residue(residue, real, self.prime)

    return forward, backward


def _quotient(dividend: int, divisor: int, prime: int) -> int:
    if not divisor % prime:
        raise divisor_error(prime)
    return dividend * pow(divisor, -1, prime) % prime


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Residue, Any], bool]:
    def method(self: Residue, other: Any) -> bool:
        if isinstance(other, GameNumber) and other.precedence > self.precedence:
            return NotImplemented  # type: ignore[no-any-return]
        return compare(self.bounds, other.bounds if isinstance(other, Residue) else other)

    return method


class Residue(GameNumber):
    __slots__ = ("prime", "real", "residue")
    precedence = 2

    def __init__(self, residue: int, real: Enclosure | None, prime: int) -> None:
        self.residue = residue
        self.real = real
        self.prime = prime

    @property
    def bounds(self) -> Enclosure:
        if self.real is None:
            raise needs_bounds()
        return self.real

    __add__, __radd__ = _operation(operator.add, lambda a, b, prime: (a + b) % prime)
    __sub__, __rsub__ = _operation(operator.sub, lambda a, b, prime: (a - b) % prime)
    __mul__, __rmul__ = _operation(operator.mul, lambda a, b, prime: a * b % prime)
    __truediv__, __rtruediv__ = _operation(operator.truediv, _quotient)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__ = _comparison(operator.eq)

    def __neg__(self) -> Residue:
        real = None if self.real is None else -self.real
        return Residue(-self.residue % self.prime, real, self.prime)

    def __pos__(self) -> Residue:
        return self

    def __pow__(self, exponent: int) -> Residue:
        if not isinstance(exponent, numbers.Integral):
            raise power_error()
        base = _quotient(1, self.residue, self.prime) if exponent < 0 else self.residue
        real = None if self.real is None else self.real ** int(exponent)
        return Residue(pow(base, abs(int(exponent)), self.prime), real, self.prime)

    def __abs__(self) -> Residue:
        return self.extreme(builtins.max, [self, -self])

    def __floor__(self) -> int:
        return math.floor(self.bounds)

    def __ceil__(self) -> int:
        return math.ceil(self.bounds)

    def __bool__(self) -> bool:
        return bool(self.residue or self.bounds)

    def __hash__(self) -> int:
        return hash(self.bounds)

    def __repr__(self) -> str:
        return f"{self.residue} mod {self.prime}"

    def extreme(self, pick: Pick, candidates: list[Any]) -> Residue:
        """A tie does no harm if all that may be the extreme have one residue."""
        if len(candidates) == 1:
            return self
        reals = [c.bounds if isinstance(c, Residue) else Enclosure.of(c) for c in candidates]
        best = max(reals, key=lambda real: real.precedence).extreme(pick, reals)
        close = [
            candidate
            for candidate, real in zip(candidates, reals, strict=True)
            if real is best or real.overlaps(best)
        ]
        residues = {c.residue if isinstance(c, Residue) else reduced(c, self.prime) for c in close}
        if len(residues) > 1:
            raise recorded(UndecidedError(f"cannot decide between options that are {best}"))
        return Residue(residues.pop(), best, self.prime)

    def as_ratio(self) -> tuple[int, int, int]:
        """Integers p, q > 0 and error: p / q has this residue, and is within error / q of this."""
        real = self.bounds
        if real.is_exact:
            return int(real.lower.p), int(real.lower.q), 0
        unit = real.unit if type(real) is QuickEnclosure else int(real.lower.q * real.upper.q)
        denominator = unit * self.prime + 1  # which is 1 modulo the prime
        low, high = real.counted_in(denominator)
        return low + (self.residue - low) % self.prime, denominator, high - low + self.prime


def reduced(number: object, prime: int) -> int:
    """The residue of an exact number."""
    if type(number) is int:
        return number % prime
    if type(number) is Fraction:
        return _quotient(*whole_parts(number), prime)
    enclosure = Enclosure.of(number)
    if not enclosure.is_exact:
        raise recorded(NoResidueError("a number is known only by its bounds"))
    if (residue := residue_of(enclosure.lower, prime)) is None:
        raise divisor_error(prime)
    return residue
