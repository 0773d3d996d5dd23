"""Showing a polynomial's sign as a sum of products of facts, after Handelman, by an LP."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, islice, product
from math import prod

from flint import fmpq

from exactgame.checkers.closed_form.space import Combination
from exactgame.checkers.closed_form.terms import (
    ONE,
    RING,
    VARIABLES,
    Facts,
    Polynomial,
    variables_of,
)
from exactgame.lp.optimum import vertices
from exactgame.lp.program import LinearProgram, Sparse
from exactgame.theorems.budget import Budget

_MOST_COLUMNS = 3000

Part = tuple[Polynomial, tuple[int, ...]]


def combination(
    facts: Facts, polynomial: Polynomial, sign: int, *, may_be_strict: bool, budget: Budget
) -> Combination | None:
    """The strongest that is found. For the polynomial 0, only a strict one is of use."""
    goal, best = sign * polynomial, None
    for place, fact in enumerate(facts.listed):  # most need one fact, scaled, and no LP
        for scale in _scales(fact.polynomial, goal):
            if rest := facts.evident(goal - scale * fact.polynomial):
                best = Combination(sign, ((scale, (place,)),))
                if rest.is_strict or fact.is_strict or not may_be_strict:
                    return best
    tried = 0
    for columns in _stages(facts, goal):
        if tried < len(columns) <= _MOST_COLUMNS:
            tried = len(columns)
            if found := _solved(facts, goal, columns, budget):
                return Combination(sign, found)
    return best


def _scales(fact: Polynomial, goal: Polynomial) -> list[Polynomial]:
    """1, and for a short fact, those that cancel one of the goal's monomials."""
    cancelling = (goal[powers] / c for powers, c in fact.terms()) if len(fact) <= 8 else ()
    return [RING.constant(scale) for scale in sorted([fmpq(1), *cancelling]) if scale > 0]


def _stages(facts: Facts, goal: Polynomial) -> Iterator[list[Part]]:
    """Ever more products to try. Facts on other variables come in through those that they share."""
    degrees = [max(degree, 0) for degree in goal.degrees()]
    places = [
        k for k, (p, _) in enumerate(facts.listed) if len(p) > 1 or min(p.coeffs() or [0]) < 0
    ]
    if not goal:
        degrees = [0] * len(degrees)
    elif len(own := _columns(facts, places, degrees, 1)) > 1:
        yield own
    for _ in range(2):
        for polynomial in (facts.listed[k].polynomial for k in places):
            if not goal or any(degrees[k] for k in variables_of(polynomial)):
                degrees = list(map(max, degrees, polynomial.degrees()))
    if not goal or goal.total_degree() == 1:
        if linear := [k for k in places if facts.listed[k].polynomial.total_degree() == 1]:
            yield [(ONE, (k,)) for k in linear]
        if all(facts.listed[k].polynomial.total_degree() == 1 for k in places):
            return
    yield _columns(facts, places, degrees, 1)
    yield _columns(facts, places, degrees, 2)
    yield _columns(facts, places, [degree + (degree > 0) for degree in degrees], 1)


def _columns(facts: Facts, places: list[int], degrees: list[int], most: int) -> list[Part]:
    """Products of up to `most` facts, filled up to the degrees.

    A variable with an upper bound h is filled up by v^i·(h - v)^j, as in Bernstein's basis.
    """
    uppers = {
        k: place
        for (k, high), place in product(facts.highs.items(), places)
        if (bound := facts.listed[place].polynomial).total_degree() == 1
        and not bound % (high - VARIABLES[k])
    }
    others = [place for place in places if place not in uppers.values()]

    def filled(chosen: tuple[int, ...]) -> Iterator[Part]:
        taken = [facts.listed[place].polynomial.degrees() for place in chosen]
        spare = [degree - sum(t[k] for t in taken) for k, degree in enumerate(degrees)]
        for powers in product(*(range(s + 1) for s in spare)):
            fill = [place for k, place in uppers.items() for _ in range(spare[k] - powers[k])]
            if chosen or fill:
                yield RING.term(1, powers), (*chosen, *fill)

    choices = (c for n in range(most + 1) for c in combinations_with_replacement(others, n))
    return list(islice((part for c in choices for part in filled(c)), _MOST_COLUMNS + 1))


def _is_strict(facts: Facts, part: Part) -> bool:
    monomial, places = part
    if not all(facts.listed[place].is_strict for place in places):
        return False
    return (evident := facts.evident(monomial)) is not None and evident.is_strict


def _solved(
    facts: Facts, goal: Polynomial, columns: list[Part], budget: Budget
) -> tuple[Part, ...] | None:
    """Find t and weights with t·goal - Σ weight·column >= 0, coefficient by coefficient.

    The LP maximises min(t, 1), and min(s, 1) for the total weight s of columns that are never 0.
    """
    strict_facts = [(ONE, (k,)) for k, fact in enumerate(facts.listed) if fact.is_strict]
    monomials = [(RING.term(1, powers), ()) for powers in goal.monoms()]
    columns = [*columns, (ONE, ()), *strict_facts, *(m for m in monomials if _is_strict(facts, m))]
    t, capped, strict = range(len(columns), len(columns) + 3)
    by_monomial: dict[tuple[int, ...], Sparse] = {}
    strict_row = {strict: fmpq(1)}
    for j, (monomial, places) in enumerate([*columns, (-goal, ())]):
        used = (facts.listed[place].polynomial for place in places)
        for powers, coefficient in prod(used, start=monomial).terms():
            by_monomial.setdefault(powers, {})[j] = coefficient
        if j < t and _is_strict(facts, (monomial, places)):
            strict_row[j] = fmpq(-1)
    one = fmpq(1)
    rows = [{capped: one}, {strict: one}, {capped: one, t: -one}, strict_row]
    for row in by_monomial.values():
        largest = max(map(abs, row.values()))
        rows.append({j: entry / largest for j, entry in row.items()})
    program = LinearProgram(rows, strict + 1, {0: one, 1: one}, {capped: one, strict: one})
    budget.check()
    for vertex in vertices(program, program, budget.check):
        z = vertex.primal()
        slacks = (
            int(i < 2) - sum(a * z[j] for j, a in r.items() if j in z) for i, r in enumerate(rows)
        )
        if min([*z.values(), *slacks]) >= 0:
            if not (scale := z.get(t if goal else strict, 0)):
                return None
            return tuple(
                (m * z[j] / scale, places) for j, (m, places) in enumerate(columns) if z.get(j)
            )
    return None
