"""A formula has a case of its own for each empty sum or product. A reader mostly needs none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from exactgame.checkers.closed_form.case import Case
from exactgame.checkers.closed_form.certificate import Claim
from exactgame.checkers.closed_form.loops import GROUPS
from exactgame.checkers.closed_form.space import NOT_POSITIVE
from exactgame.errors import ExactGameError
from exactgame.expressions import (
    Block,
    Branch,
    Expr,
    Formula,
    Loop,
    Op,
    Return,
    constant,
    expression,
)
from exactgame.theorems.budget import Budget
from exactgame.theorems.building import parts
from exactgame.theorems.concrete import Concrete
from exactgame.theorems.search.advisor import Advisor
from exactgame.theorems.search.cases import Search

_SECONDS = 1


def without_empty_cases(claim: Claim, regions: Sequence[Case]) -> Formula:
    """The shorter closed form, if it is the proved one on all `regions`, which cover the states.

    It may not be: the user's own base case can have the same condition as an empty range.
    """
    shorter = replace(claim.closed_form, body=_merged(claim.closed_form.body))
    search = Search(Concrete(claim), Budget(_SECONDS), lambda _: None)
    with suppress(ExactGameError):
        if shorter != claim.closed_form and all(
            _is_the_same(search, shorter.body, case) for case in regions
        ):
            return shorter
    return claim.closed_form


def _merged(block: Block) -> Block:
    if not isinstance(end := block.end, Branch):
        return block
    then, first = _merged(end.then), next(iter(end.then.steps), None)
    if isinstance(first, Loop) and end.condition.args == (first.start, first.stop):
        ops = {part.op for expr in end.then.expressions() for part in parts([expr])}
        if not ops & {Op.LEAST, Op.GREATEST}:
            return then
    return Block(block.steps, replace(end, then=then, otherwise=_merged(end.otherwise)))


def _is_the_same(search: Search, block: Block, case: Case) -> bool:
    scope = case.closed_form
    assert scope
    Advisor(search, case.space.region, case.space)  # the leaf's own hints are used up

    @cache
    def as_read(expr: Expr) -> Expr:
        if expr.op in GROUPS:
            length = scope.term(as_read(expr.data.stop)) - scope.term(as_read(expr.data.start))
            *_, neutral = GROUPS[expr.op]
            return constant(neutral) if case.space.shows(length, NOT_POSITIVE) else expr
        return expression(expr.op, tuple(map(as_read, expr.args)), expr.kind, expr.data)

    while isinstance(end := block.end, Branch):
        block = end.then if scope.holds(as_read(end.condition)) else end.otherwise
    if not (isinstance(end, Return) and isinstance(end.value, Expr)):
        return False
    return (scope.term(as_read(end.value)) - case.known[repr(case.state)][1]).is_zero
