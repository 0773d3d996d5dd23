"""Rational functions of non-negative parameters, whose signs are read off their coefficients."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, TypeAlias

from sympy import ZZ, ring

from exactgame.errors import UndecidedError

Polynomial: TypeAlias = Any  # an element of _RING

_RING, *_PARAMETERS = ring("t:16", ZZ)


class Space:
    """Parameters that are all ≥ 0, some of them known to be > 0."""

    def __init__(self) -> None:
        self._used = 0
        # What is known to be positive. The entry [{s}, {t}] means "s > 0 or t > 0" at every
        # point; the entry [{s, t}] means "s > 0 and t > 0".
        self._alternatives: list[list[set[int]]] = []

    def above(self, low: "Term", *, strict: bool) -> "Term":
        """low + t, which takes every value from `low` up."""
        t = self._fresh()
        if strict:
            self._alternatives.append([{t}])
        return low + Term(self, _PARAMETERS[t])

    def between(self, low: "Term", high: "Term", *, strict: tuple[bool, bool]) -> "Term":
        """(s·low + t·high)/(s + t), which takes every value from `low` to `high`.

        The value v is reached at s = high − v and t = v − low, or at s = t = 1 if low = high.
        So s and t are never both 0, and a strict bound makes one of them positive.
        """
        t, s = self._fresh(), self._fresh()
        positive = {index for index, holds in zip((t, s), strict, strict=True) if holds}
        self._alternatives.append([positive] if positive else [{s}, {t}])
        low_weight, high_weight = Term(self, _PARAMETERS[s]), Term(self, _PARAMETERS[t])
        return (low_weight * low + high_weight * high) / (low_weight + high_weight)

    def term(self, number: object) -> "Term":
        if isinstance(number, Term):
            return number
        if not isinstance(number, int | Fraction):
            raise TypeError(f"expected an exact number, not a {type(number).__name__}")
        factors = [] if number.denominator == 1 else [_RING(number.denominator)]
        return Term(self, _RING(number.numerator), Counter(factors))

    def shows_positive(self, polynomial: Polynomial) -> bool:
        """Whether no monomial is negative and, at every point, some monomial is positive."""
        if not _shows_non_negative(polynomial):
            return False
        # A monomial is positive where all of its parameters are, so try each case of which are.
        supports = [{i for i, power in enumerate(powers) if power} for powers in polynomial]
        cases = (set().union(*choice) for choice in product(*self._alternatives))
        return all(any(support <= positive for support in supports) for positive in cases)

    def _fresh(self) -> int:
        if self._used == len(_PARAMETERS):
            raise UndecidedError(f"a step may use {len(_PARAMETERS)} parameters at most")
        self._used += 1
        return self._used - 1


class Term:
    """A polynomial over a product of factors, each positive on the whole space.

    Dividing by a term of unknown sign raises, so no cancellation can hide a division by zero.
    Factors are kept apart because matching them is much faster than a polynomial gcd.
    """

    def __init__(
        self, space: Space, numerator: Polynomial, factors: Counter[Polynomial] | None = None
    ) -> None:
        self._space, self._numerator, self._factors = space, numerator, factors or Counter()

    def shows_zero(self) -> bool:
        """For each `shows_` method, True is a proof, and False means only that none was found."""
        return not self._numerator

    def shows_non_negative(self) -> bool:
        return _shows_non_negative(self._numerator)

    def shows_positive(self) -> bool:
        return self._space.shows_positive(self._numerator)

    def __neg__(self) -> "Term":
        return Term(self._space, -self._numerator, self._factors)

    def __add__(self, number: object) -> "Term":
        other = self._space.term(number)
        common = self._factors | other._factors
        return Term(self._space, self._over(common) + other._over(common), common)

    def __mul__(self, number: object) -> "Term":
        other = self._space.term(number)
        return Term(self._space, self._numerator * other._numerator, self._factors + other._factors)

    def __truediv__(self, number: object) -> "Term":
        other = self._space.term(number)
        sign = other._strict_sign("a divisor may be zero")
        common = self._factors | other._factors
        factors = (common - other._factors) + Counter([sign * other._numerator])
        return Term(self._space, sign * self._over(common), factors)

    def __sub__(self, number: object) -> "Term":
        return self + -self._space.term(number)

    def __rsub__(self, number: object) -> "Term":
        return -self + number

    def __rtruediv__(self, number: object) -> "Term":
        return self._space.term(number) / self

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, number: object) -> bool:
        """Code run on terms may branch only where every point of the space goes the same way."""
        return not self - number

    def __bool__(self) -> bool:
        if self.shows_zero():
            return False
        return bool(self._strict_sign("the code branches on a test that may go either way"))

    def _over(self, factors: Counter[Polynomial]) -> Polynomial:
        """The numerator that this term has over `factors`, a multiple of its denominator."""
        return prod((factors - self._factors).elements(), start=self._numerator)

    def _strict_sign(self, complaint: str) -> int:
        if self.shows_positive():
            return 1
        if (-self).shows_positive():
            return -1
        raise UndecidedError(complaint)


def _shows_non_negative(polynomial: Polynomial) -> bool:
    return all(coefficient >= 0 for coefficient in polynomial.values())
