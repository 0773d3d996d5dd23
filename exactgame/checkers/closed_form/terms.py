"""Rational functions of variables that are never negative, and signs that can be read off them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

from exactgame.numbers.rational import to_fmpq

Polynomial: TypeAlias = Any  # an element of RING

RING: Any = fmpq_mpoly_ctx.get(("v", 40), "lex")
VARIABLES: tuple[Polynomial, ...] = RING.gens()
ZERO, ONE = RING.constant(0), RING.constant(1)


def variables_of(polynomial: Polynomial) -> list[int]:
    return [k for k, degree in enumerate(polynomial.degrees()) if degree > 0]


def constant_part(polynomial: Polynomial) -> fmpq:
    last = len(polynomial) - 1  # the monomials are sorted, and 1 is the least
    is_there = last >= 0 and (polynomial.is_constant() or not any(polynomial.monomial(last)))
    return polynomial.coefficient(last) if is_there else fmpq(0)


class Term:
    """A quotient in lowest terms, whose denominator is not 0 at any point under study.

    Only `Space.divide` makes a new denominator, once it has shown that. So no cancellation can
    hide a division by zero.
    """

    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: Polynomial, denominator: Polynomial = ONE) -> None:
        if not denominator.is_one():
            common = numerator.gcd(denominator) * denominator.leading_coefficient()
            numerator, denominator = numerator / common, denominator / common
        self.numerator, self.denominator = numerator, denominator

    @staticmethod
    def of(number: int | Fraction | fmpq) -> Term:
        return Term(RING.constant(to_fmpq(number)))

    @property
    def number(self) -> fmpq | None:
        """Its value, if it is a constant."""
        is_constant = self.numerator.is_constant() and self.denominator.is_one()
        return constant_part(self.numerator) if is_constant else None

    @property
    def is_zero(self) -> bool:
        return bool(self.numerator.is_zero())

    def __add__(self, other: Term | int) -> Term:
        other = _term(other)
        if self.denominator == other.denominator:
            return Term(self.numerator + other.numerator, self.denominator)
        numerator = self.numerator * other.denominator + other.numerator * self.denominator
        return Term(numerator, self.denominator * other.denominator)

    def __mul__(self, other: Term | int) -> Term:
        other = _term(other)
        return Term(self.numerator * other.numerator, self.denominator * other.denominator)

    def __neg__(self) -> Term:
        return Term(-self.numerator, self.denominator)

    def __sub__(self, other: Term | int) -> Term:
        return self + -_term(other)

    def __repr__(self) -> str:
        return f"({self.numerator})/({self.denominator})"


def _term(number: Term | int) -> Term:
    return number if isinstance(number, Term) else Term.of(number)


class Fact(NamedTuple):
    """The polynomial is at least 0, or more than 0 if the fact is strict."""

    polynomial: Polynomial
    is_strict: bool = False


@dataclass(frozen=True)
class Facts:
    listed: tuple[Fact, ...] = ()

    @cached_property
    def highs(self) -> dict[int, fmpq]:
        """From c - a·u - b·v >= 0, with a and b positive, follows u <= c/a."""
        highs: dict[int, fmpq] = {}
        for polynomial, _ in self.listed:
            constant = constant_part(polynomial)
            if polynomial.total_degree() == 1 and max((polynomial - constant).coeffs()) < 0:
                for k in variables_of(polynomial):
                    high = -constant / constant_part(polynomial.derivative(k))
                    highs[k] = min(high, highs.get(k, high))
        return highs

    @cached_property
    def positive(self) -> set[int]:
        """The variables that are never 0."""
        single = (p for p, is_strict in self.listed if is_strict and len(p) == 1)
        return {k for polynomial in single for k in variables_of(polynomial)}

    def least(self, polynomial: Polynomial) -> fmpq | None:
        """A lower bound: each monomial with a plus sign at 0, and each other at its largest."""
        bound = fmpq(0)
        for place, coefficient in enumerate(polynomial.coeffs()):
            if coefficient < 0:
                powers = polynomial.monomial(place)
                for k in compress(range(len(powers)), powers):
                    if k not in self.highs:
                        return None
                    coefficient *= self.highs[k] ** powers[k]
                bound += coefficient
        return bound + max(constant_part(polynomial), fmpq(0))

    def evident(self, polynomial: Polynomial) -> Fact | None:
        """That the polynomial is positive, or not negative, if its coefficients show it."""
        if (least := self.least(polynomial)) is None or least < 0:
            return None
        adds_more = (
            coefficient > 0 and self._never_zero(polynomial.monomial(place))
            for place, coefficient in enumerate(polynomial.coeffs())
        )
        return Fact(polynomial, least > 0 or bool(self.positive and any(adds_more)))

    def _never_zero(self, powers: tuple[int, ...]) -> bool:
        return any(powers) and self.positive.issuperset(compress(range(len(powers)), powers))
