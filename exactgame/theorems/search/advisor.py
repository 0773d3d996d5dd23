"""Answers to the checker's questions on one region. They are kept, as that region's leaf."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

from flint import fmpz

from exactgame.checkers.closed_form.case import Case
from exactgame.checkers.closed_form.regions import ByRemainder, Region
from exactgame.checkers.closed_form.space import (
    Combination,
    Space,
    Topic,
)
from exactgame.checkers.closed_form.terms import RING, ZERO, Polynomial, Term, variables_of
from exactgame.theorems.search.lemmas import LemmaUser
from exactgame.theorems.search.multipliers import combination
from exactgame.theorems.search.samples import Samples, signs_at
from exactgame.theorems.search.series import best_index, series_hint
from exactgame.theorems.search.splits import NeedsSplitError
from exactgame.theorems.search.strategies import strategies

if TYPE_CHECKING:
    from exactgame.theorems.search.cases import Search


class Advisor:
    def __init__(self, search: Search, region: Region, space: Space | None = None) -> None:
        """It can take over a space that has been checked, to answer further questions there."""
        self._search, self.hints = search, list[object]()
        self.space = space or Space(region, self._advise)
        self.space.advise = self._advise
        self.samples = Samples(self.space, search.concrete)
        self._lemmas = LemmaUser(search.horizon)

    def _advise(self, topic: Topic, *question: Any) -> Any:
        self._search.budget.check()
        hint = self._answer(topic, *question)
        self.hints.append(hint)
        return hint

    def _answer(self, topic: Topic, *question: Any) -> Any:
        match topic, question:
            case Topic.SIGN, (_, polynomial):
                return self._combinations(polynomial)
            case Topic.QUOTIENT, (_, ratio):
                return self._quotient(ratio)
            case Topic.STRATEGIES, (_, matrix):
                return strategies(matrix, self.samples.points)
            case Topic.SERIES, (series, met):
                return series_hint(series, met, self._scratch)
            case Topic.BEST, (series,):
                return best_index(series, self.samples)
            case Topic.CASES, (region, goal):
                return self._search.tree(region, goal)
            case Topic.UNFOLD, (case, state):
                return self._lemmas.should_unfold(self._copy(case), state)
        return self._lemmas.next_state(self._copy(*question), question[0].known)

    def _scratch(self, region: Region) -> Space:
        """The checker asks for hints in a fixed order, so our own questions go to another space."""
        return Advisor(self._search, region).space

    def _copy(self, case: Case) -> Case:
        return case.on(self._scratch(self.space.region))

    def _combinations(self, polynomial: Polynomial) -> list[Combination]:
        """An LP is tried only for a sign that no sample speaks against."""
        region, facts = self.space.region, self.space.facts
        if not polynomial:  # the question is whether the region is empty
            seen = {-1, 1} if self.samples.bare else {1}
        elif max(variables_of(polynomial)) < region.size:
            facts = region.facts  # the first of the space's facts, so their places are the same
            seen = signs_at(polynomial, self.samples.bare) if facts.listed else {-1, 1}
        else:
            has_more = any(len(fact.polynomial) > 1 for fact in facts.listed)
            seen = signs_at(polynomial, self.samples.points) if has_more else {-1, 1}
        found = (
            combination(
                facts, polynomial, s, may_be_strict=0 not in seen, budget=self._search.budget
            )
            for s in (1, -1)
            if -s not in seen and not (0 in seen and facts.evident(s * polynomial))
        )
        return list(islice(filter(None, found), 2 if seen <= {0} else 1))

    def _quotient(self, ratio: Term) -> Polynomial:
        """The whole part of the polynomial quotient, and what the samples add to it."""
        region, divisor = self.space.region, ratio.denominator
        parts = [RING.term(c, powers) for powers, c in (ratio.numerator // divisor).terms()]
        quotient = sum(filter(region.is_whole, parts), ZERO)
        rest = ratio - Term(quotient)
        floors = [value.floor() for value in self.samples.values(rest)] or [fmpz(0)]
        free = [
            k
            for k in sorted(region.whole.intersection(variables_of(rest.numerator)))
            if k not in variables_of(divisor)
            and (self._only_rises(k) or (divisor.is_one() and k not in region.facts.highs))
        ]
        free.sort(key=self._only_rises, reverse=True)
        if free:
            slope = Term(rest.numerator.derivative(free[0]), rest.denominator)
            scale = max(int(c.q) for c in (*slope.numerator.coeffs(), *slope.denominator.coeffs()))
            modulus = slope.denominator * scale
            if region.is_whole(modulus) and (region.facts.least(modulus) or 0) > 0 and modulus != 1:
                need = "what a division rounds down to"
                raise NeedsSplitError(self.space, need, ByRemainder(free[0], modulus))
        return quotient + floors[0]

    def _only_rises(self, variable: int) -> bool:
        """Whether no fact bounds the variable from above."""
        facts = self.space.region.facts
        return all(facts.evident(fact.polynomial.derivative(variable)) for fact in facts.listed)
