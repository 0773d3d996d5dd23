"""Splits lose no state and add none, and no sign is claimed that a point contradicts."""

import itertools
import random
from types import SimpleNamespace

import pytest
from flint import fmpq

from exactgame.checkers.closed_form.regions import ByRemainder, BySign, Leaf, Region, Split, leaves
from exactgame.checkers.closed_form.scopes import Scope
from exactgame.checkers.closed_form.space import NEGATIVE, NOT_NEGATIVE, NOT_ZERO, POSITIVE, Space
from exactgame.checkers.closed_form.terms import ONE, VARIABLES, ZERO, Term, variables_of
from exactgame.errors import UndecidedError
from exactgame.expressions import Kind, Op, constant, expression

U, V = VARIABLES[:2]
PLANE = Region((U, V), 2, frozenset({0, 1}))
SIDE = 6
NUMBERS = list(map(fmpq, range(SIDE)))


def used_in(region):
    return sorted({k for value in region.values for k in variables_of(value)})


def points(region):
    point, used = [fmpq(0)] * len(VARIABLES), used_in(region)
    for numbers in itertools.product(NUMBERS, repeat=len(used)):
        for k, number in zip(used, numbers, strict=True):
            point[k] = number
        if all((x := p(*point)) > 0 or (x == 0 and not s) for p, s in region.facts.listed):
            yield point


def states(region):
    found = {tuple(int(x(*point)) for x in region.values) for point in points(region)}
    return {state for state in found if max(state) < SIDE}


def polynomial(rng, region):
    variables = [VARIABLES[k] for k in used_in(region)]
    square = rng.choice([ZERO, ZERO, *(a * b for a in variables[:1] for b in variables)])
    return sum(x * rng.choice([-2, -1, 0, 0, 1, 1, 3]) for x in [ONE, ONE * 3, square, *variables])


@pytest.mark.parametrize("seed", range(3))
def test_a_split_divides_its_region_exactly(seed):
    rng = random.Random(seed)
    for _ in range(25):
        region, inside = PLANE, states(PLANE)
        for _ in range(4):
            known = [-fact.polynomial for fact in region.facts.listed]  # these give equations
            how = BySign(rng.choice([*known, polynomial(rng, region), polynomial(rng, region)]))
            if used_in(region) == [0, 1] and rng.random() < 0.2:
                how = ByRemainder(0, rng.choice([ONE * 2, ONE * 3, V + 1]))
            parts = [(part, states(part)) for part in how.parts(region)]
            assert sorted(state for _, found in parts for state in found) == sorted(inside)
            region, inside = rng.choice([part for part in parts if part[1]])


def test_signs_hold_at_every_point():
    rng, shown = random.Random(0), 0
    for _ in range(200):
        region = PLANE.where(polynomial(rng, PLANE)).where(rng.randint(1, 5) - U)
        term = polynomial(rng, PLANE) * rng.choice([ONE, polynomial(rng, PLANE)])
        signs = {(term(*p) > 0) - (term(*p) < 0) for p in points(region)}
        for wanted in (POSITIVE, NEGATIVE, NOT_NEGATIVE, NOT_ZERO):
            if Space(region, lambda *_: None).shows(Term(term), wanted):
                shown += 1
                assert signs <= wanted
    assert shown > 100


LEAF = Leaf(())


@pytest.mark.parametrize(
    "tree",
    [
        Split(BySign(U - 3), (LEAF,)),
        Split(BySign(VARIABLES[2] - 1), (LEAF, LEAF)),  # the place of a future atom
        Split(ByRemainder(0, ZERO), (LEAF,)),
        Split(ByRemainder(0, V), (LEAF,)),
        Split(ByRemainder(0, U + 1), (LEAF,)),
        Split(ByRemainder(0, ONE * 3 / 2), (LEAF,)),
        Split(ByRemainder(2, ONE * 2), (LEAF,)),
    ],
)
def test_a_split_that_loses_states_is_rejected(tree):
    with pytest.raises((UndecidedError, ValueError)):
        list(leaves(PLANE, tree))


@pytest.mark.parametrize("term", [Term((U - 9) * (U + V - 30)), Term(U + V - 30, U - 9)])
def test_an_assumption_keeps_its_direction_past_a_negative_factor(term):
    space = Space(PLANE.where(5 - U), lambda *_: None)
    space.assume(term)
    assert space.facts.listed[-1].polynomial == 30 - U - V


@pytest.mark.parametrize("index", [-1, 2])
def test_an_index_outside_its_table_is_refused(index):
    scope = Scope(SimpleNamespace(space=Space(PLANE, lambda *_: None)), {})
    with pytest.raises(UndecidedError, match="an index is in range"):
        scope.term(expression(Op.ENTRY, (constant(index),), Kind.INT, (5, 7)))
