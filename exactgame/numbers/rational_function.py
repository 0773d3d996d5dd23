"""Quotients of polynomials in one variable, with exact coefficients."""

from __future__ import annotations

from typing import TypeAlias

from flint import fmpq, fmpq_poly, fmpz_poly

from exactgame.errors import LimitError, recorded
from exactgame.numbers.algebraic import Algebraic

MAX_DEGREE = 2000
MAX_BITS = 2 * 10**7  # in all the coefficients of one function

_ONE = fmpz_poly([1])


class RationalFunction:
    """The two polynomials have no common factor, and the denominator's leading term is positive."""

    __slots__ = ("bits", "degree", "denominator", "numerator")

    def __init__(self, numerator: fmpz_poly, denominator: fmpz_poly = _ONE) -> None:
        """From polynomials that are in that form already."""
        self.numerator, self.denominator = numerator, denominator
        above, below = len(numerator), len(denominator)
        self.degree = (above if above > below else below) - 1
        self.bits = above * numerator.height_bits() + below * denominator.height_bits()
        if self.degree > MAX_DEGREE or self.bits > MAX_BITS:
            raise _too_long()

    @staticmethod
    def of(value: Operand) -> RationalFunction:
        if isinstance(value, RationalFunction):
            return value
        if value == 1:
            return ONE
        return RationalFunction(fmpz_poly([value.numerator]), fmpz_poly([value.denominator]))

    @staticmethod
    def quotient(dividend: fmpq_poly, divisor: fmpq_poly) -> RationalFunction:
        top, bottom = dividend.numer() * divisor.denom(), divisor.numer() * dividend.denom()
        return _signed(*_cancelled(top, bottom))

    def __call__(self, x: fmpq) -> fmpq:
        return fmpq(self.numerator(x)) / self.denominator(x)

    def sign_at(self, x: Algebraic) -> int:
        if not (below := x.sign_of(self.denominator)):
            raise ZeroDivisionError("division by zero")
        return x.sign_of(self.numerator) * below

    def __add__(self, other: Operand) -> RationalFunction:
        other = RationalFunction.of(other)
        if not (self and other):
            return self or other
        if self.denominator == other.denominator:
            return RationalFunction(*_cancelled(self.numerator + other.numerator, self.denominator))
        # Only a factor that both denominators have can cancel (Knuth, section 4.5.1).
        shared = self.denominator.gcd(other.denominator)
        own, others = self.denominator // shared, other.denominator // shared
        top, rest = _cancelled(self.numerator * others + other.numerator * own, shared)
        return RationalFunction(top, own * others * rest)

    __radd__ = __add__

    def __neg__(self) -> RationalFunction:
        return RationalFunction(-self.numerator, self.denominator)

    def __sub__(self, other: Operand) -> RationalFunction:
        return ZERO if self is other else self + -other

    def __rsub__(self, other: Operand) -> RationalFunction:
        return -self + other

    def __mul__(self, other: Operand) -> RationalFunction:
        other = RationalFunction.of(other)
        if self is ONE or other is ONE:
            return other if self is ONE else self
        a, d = _cancelled(self.numerator, other.denominator)
        c, b = _cancelled(other.numerator, self.denominator)
        return RationalFunction(a * c, b * d)

    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> RationalFunction:
        return self * RationalFunction.of(other) ** -1

    def __pow__(self, exponent: int) -> RationalFunction:
        top, bottom, times = self.numerator, self.denominator, abs(exponent)
        if exponent < 0:
            if not self:
                raise ZeroDivisionError("division by zero")
            top, bottom = bottom, top
        height = max(top.height_bits(), bottom.height_bits()) - 1
        if (degree := self.degree * times) > MAX_DEGREE or (degree + 1) * height * times > MAX_BITS:
            raise _too_long()
        return _signed(top**times, bottom**times)

    def __bool__(self) -> bool:
        """Whether it is another function than 0."""
        return not self.numerator.is_zero()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RationalFunction):
            return NotImplemented
        return self.numerator == other.numerator and self.denominator == other.denominator

    def __hash__(self) -> int:
        return hash(tuple(self.numerator.coeffs()))


Operand: TypeAlias = RationalFunction | int | fmpq


def _cancelled(top: fmpz_poly, bottom: fmpz_poly) -> tuple[fmpz_poly, fmpz_poly]:
    if bottom.is_one() or (common := top.gcd(bottom)).is_one():
        return top, bottom
    return top // common, bottom // common


def _signed(top: fmpz_poly, bottom: fmpz_poly) -> RationalFunction:
    sign = 1 if bottom.leading_coefficient() > 0 else -1
    return RationalFunction(top * sign, bottom * sign)


def _too_long() -> LimitError:
    limit = f"degree {MAX_DEGREE:,} or {MAX_BITS:,} bits"
    return recorded(LimitError(f"a formula is past the limit of {limit}; try a smaller game"))


ZERO, ONE, VARIABLE = (RationalFunction(fmpz_poly(terms)) for terms in ([], [1], [0, 1]))
