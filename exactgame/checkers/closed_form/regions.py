"""A set of states, and the two ways to split one that lose no state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from exactgame.checkers.closed_form.terms import (
    VARIABLES,
    ZERO,
    Fact,
    Facts,
    Polynomial,
    constant_part,
    variables_of,
)
from exactgame.errors import UndecidedError


@dataclass(frozen=True)
class Region:
    """All that `values` can be, when the first `size` variables are >= 0 and meet the facts.

    Those in `whole` are whole numbers. The states with x > y >= 1 are (2 + u + v, 1 + v).
    """

    values: tuple[Polynomial, ...] = ()
    size: int = 0
    whole: frozenset[int] = frozenset()
    facts: Facts = Facts()  # noqa: RUF009

    def is_whole(self, polynomial: Polynomial) -> bool:
        has_whole_variables = self.whole.issuperset(variables_of(polynomial))
        return has_whole_variables and all(c.q == 1 for c in polynomial.coeffs())

    def with_variable(self, *, is_whole: bool = True) -> tuple[Region, Polynomial]:
        if self.size == len(VARIABLES):
            raise UndecidedError(f"a case may have {len(VARIABLES)} variables at most")
        whole = self.whole | {self.size} if is_whole else self.whole
        return replace(self, size=self.size + 1, whole=whole), VARIABLES[self.size]

    def with_values(self, values: Iterable[Polynomial]) -> Region:
        return replace(self, values=(*self.values, *map(self._own, values)))

    def where(self, polynomial: Polynomial, *, is_strict: bool = False) -> Region:
        """The part where the polynomial is >= 0, or > 0."""
        return self.with_facts([Fact(self._own(polynomial), is_strict)])

    def with_facts(self, more: Iterable[Fact]) -> Region:
        return self._with_facts([*self.facts.listed, *more])

    def with_remainder(self, variable: int, modulus: Polynomial) -> Region:
        """Every whole number is modulus·v + r, with whole v >= 0 and 0 <= r < modulus."""
        is_modulus = self.is_whole(modulus) and (self.facts.least(modulus) or 0) > 0
        if variable not in self.whole or variable in variables_of(modulus) or not is_modulus:
            raise UndecidedError("a split by remainders needs a positive whole modulus")
        region, remainder = self.with_variable()
        below = Fact(modulus - 1 - remainder)
        return region._replaced(variable, modulus * VARIABLES[variable] + remainder, below)

    def _own(self, polynomial: Polynomial) -> Polynomial:
        if any(k >= self.size for k in variables_of(polynomial)):
            raise UndecidedError("a region is described by its own variables only")
        return polynomial

    def _with_facts(self, facts: Sequence[Fact]) -> Region:
        """Where a change of variable can say what a fact says, it takes the fact's place."""
        kept: list[Fact] = []
        for fact in map(self._rounded, facts):
            evident = Facts().evident(fact.polynomial)
            if fact not in kept and not (evident and evident.is_strict >= fact.is_strict):
                kept.append(fact)
        region = replace(self, facts=Facts(tuple(kept)))
        for variable, high in region.facts.highs.items():
            if high <= 0 or (high < 1 and variable in self.whole):
                return region._replaced(variable, ZERO)
        for polynomial, is_strict in kept:
            for variable, bound in self._lower_bounds(polynomial):
                if not is_strict and Fact(-polynomial) in kept:  # v = bound, which is then >= 0
                    return region._replaced(variable, bound, Fact(bound))
                if bound and Facts().evident(bound):  # v >= bound >= 0, so v = bound + new v
                    return region._replaced(variable, bound + VARIABLES[variable])
        return region

    def _lower_bounds(self, polynomial: Polynomial) -> Iterator[tuple[int, Polynomial]]:
        """Each way to read `polynomial >= 0` as `v >= bound`, with a whole bound for a whole v."""
        for variable in variables_of(polynomial):
            slope = polynomial.derivative(variable)
            if slope.is_constant() and constant_part(slope) > 0:
                bound = VARIABLES[variable] - polynomial / slope
                if variable not in self.whole or self.is_whole(bound):
                    yield variable, bound

    def _rounded(self, fact: Fact) -> Fact:
        """On whole numbers, 3v - 7 > 0 is v - 3 >= 0."""
        polynomial = fact.polynomial * lcm(*(int(c.q) for c in fact.polynomial.coeffs()))
        if not self.is_whole(polynomial):
            return Fact(polynomial, fact.is_strict)
        varying = polynomial - (constant := constant_part(polynomial))
        common = gcd(*(int(c.p) for c in varying.coeffs())) or 1
        return Fact(varying / common + (int(constant.p) - fact.is_strict) // common)

    def _replaced(self, variable: int, value: Polynomial, *more: Fact) -> Region:
        images = (*VARIABLES[:variable], value, *VARIABLES[variable + 1 :])
        facts = [Fact(p.compose(*images), is_strict) for p, is_strict in self.facts.listed]
        values = tuple(polynomial.compose(*images) for polynomial in self.values)
        return replace(self, values=values)._with_facts([*facts, *more])


class BySign(NamedTuple):
    polynomial: Polynomial

    def parts(self, region: Region) -> list[Region]:
        return [region.where(-self.polynomial, is_strict=True), region.where(self.polynomial)]


class ByRemainder(NamedTuple):
    variable: int
    modulus: Polynomial

    def parts(self, region: Region) -> list[Region]:
        return [region.with_remainder(self.variable, self.modulus)]


class Split(NamedTuple):
    how: BySign | ByRemainder
    parts: tuple[Tree, ...]


class Leaf(NamedTuple):
    hints: tuple[object, ...]  # in the order in which the checker asks for them


Tree: TypeAlias = Split | Leaf


def leaves(region: Region, tree: Tree) -> Iterator[tuple[Region, Leaf]]:
    """Regions that together hold every state of this one."""
    waiting = [(region, tree)]
    while waiting:
        region, tree = waiting.pop()
        if isinstance(tree, Leaf):
            yield region, tree
        else:
            waiting += reversed(list(zip(tree.how.parts(region), tree.parts, strict=True)))
