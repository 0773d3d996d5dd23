"""Exact rationals: python-flint's `fmpq` inside, `Fraction` in the public interface.

The two do not mix (`Fraction(1, 2) == fmpq(1, 2)` is silently false), so convert here.
"""

import numbers
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, cast

from flint import fmpq, fmpz

Exact: TypeAlias = int | Fraction | fmpq

Scalar: TypeAlias = Any
"""Anything with + - * /: a rational, an enclosure, an array or a sympy expression.

Formulas are written once over it, so that proofs and computations run the same code.
"""


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    numerator: int
    denominator: int


def coprime_fraction(numerator: int | fmpz, denominator: int | fmpz) -> Fraction:
    """Build a Fraction from parts that are in lowest terms, with the denominator positive."""
    # Fraction(p, q) would run a quadratic gcd; a numbers.Rational is taken as it is.
    return Fraction(cast(numbers.Rational, _LowestTerms(int(numerator), int(denominator))))


def to_fraction(value: Exact) -> Fraction:
    return coprime_fraction(value.numerator, value.denominator)


def to_fmpq(value: Exact) -> fmpq:
    if isinstance(value, fmpq):
        return value
    return fmpq(int(value.numerator), int(value.denominator))


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """The fraction of least denominator in [low, high], by their common continued fraction."""
    p, q, p_before, q_before = 1, 0, 0, 1
    a, b, c, d = int(low.p), int(low.q), int(high.p), int(high.q)  # from a/b to c/d
    while (ceiling := -(-a // b)) * d > c:
        whole = ceiling - 1
        p, q, p_before, q_before = whole * p + p_before, whole * q + q_before, p, q
        a, b, c, d = d, c - whole * d, b, a - whole * b
    return fmpq(ceiling * p + p_before, ceiling * q + q_before)


@lru_cache(maxsize=16)
def power_of_ten(exponent: int) -> int:
    return int(fmpz(10) ** exponent)


def fits(value: Exact, max_digits: int) -> bool:
    """Whether numerator and denominator each have at most `max_digits` decimal digits."""
    bits = max(value.numerator.bit_length(), value.denominator.bit_length())
    if bits <= 3.32 * max_digits:  # 3.32 < log2(10) < 3.33 settles all but the closest calls
        return True
    if bits - 1 >= 3.33 * max_digits:
        return False
    return max(abs(int(value.numerator)), int(value.denominator)) < power_of_ten(max_digits)


def bits_for(decimals: int) -> int:
    """A number of bits that resolves `decimals` places after the point."""
    return decimals * 10 // 3 + 1
