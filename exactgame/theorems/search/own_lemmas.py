"""Lemmas to try when the user gives none. The checker proves each like any other."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from exactgame.errors import InputError
from exactgame.expressions import (
    Ask,
    Block,
    Branch,
    Expr,
    Formula,
    Kind,
    Op,
    Return,
    constant,
    expression,
    variable,
)
from exactgame.formulas.evaluate import Evaluation
from exactgame.theorems.building import parts
from exactgame.theorems.concrete import Concrete, Instance

# From a path's result, its calls, and its evaluations at small states, to what may hold there.
Statements = Callable[[Return, list[Expr], list[Evaluation]], list[Expr]]

_MOST_COMPARED = 4


def own_lemmas(concrete: Concrete, small: Sequence[Instance]) -> Iterator[Formula]:
    claim, evaluations = concrete.claim, []
    for at in small:
        with suppress(InputError):
            evaluations.append(concrete.evaluated(claim.stage, at))
    own = expression(Op.CALL, tuple(map(variable, claim.stage.coordinates)), Kind.VALUE)

    def equations(end: Return, calls: list[Expr], here: list[Evaluation]) -> list[Expr]:
        """Some take an induction: a base case that is the binomial theorem, or two recurrences."""
        if not isinstance(end.value, Expr) or end.value.asks != claim.is_recursive:
            return []
        return [expression(Op.EQUAL, (own, end.value), Kind.BOOL)]

    def successors(end: Return, calls: list[Expr], here: list[Evaluation]) -> list[Expr]:
        return _ordered(list(permutations(calls[:_MOST_COMPARED], 2)), here)

    def entries(end: Return, calls: list[Expr], here: list[Evaluation]) -> list[Expr]:
        """Which of two entries in a line is the larger decides how a small matrix is played."""
        if isinstance(end.value, Expr) or len(end.entries) > _MOST_COMPARED:
            return []
        lines = (*end.value, *zip(*end.value, strict=True))
        return _ordered([pair for line in lines for pair in permutations(line, 2)], here)

    for statements in (successors, entries, equations):
        body = _following(claim.stage.body, [], evaluations, statements)
        if any(expr.asks and expr.op is not Op.CALL for expr in body.expressions()):
            yield Formula(claim.stage.coordinates, body)


def _ordered(pairs: list[tuple[Expr, ...]], here: list[Evaluation]) -> list[Expr]:
    found = []
    for a, b in pairs:
        gaps = [evaluation.value(b) - evaluation.value(a) for evaluation in here]
        if (a.asks or b.asks) and len(gaps) > 3 and min(gaps) >= 0 and max(gaps) > 0:
            found.append(expression(Op.LESS if min(gaps) else Op.AT_MOST, (a, b), Kind.BOOL))
    return found


def _following(
    block: Block, calls: list[Expr], here: list[Evaluation], statements: Statements
) -> Block:
    """The stage's own branches, with the statements in place of each result."""
    calls = calls + [step.call for step in block.steps if isinstance(step, Ask)]
    if isinstance(end := block.end, Branch) and not end.condition.asks:
        then, otherwise = (
            _following(
                side, calls, [e for e in here if e.value(end.condition) == holds], statements
            )
            for side, holds in ((end.then, True), (end.otherwise, False))
        )
        return Block((), replace(end, then=then, otherwise=otherwise))
    place = getattr(end, "place")  # noqa: B009  # only a loop's body ends without one
    holds, fails = (Block((), Return(constant(truth), place)) for truth in (True, False))
    stated = statements(end, list(dict.fromkeys(calls)), here) if isinstance(end, Return) else []
    for statement in reversed(stated):
        holds = Block((), Branch(statement, holds, fails, place))
    asked = (part for part in parts(stated) if part.op is Op.CALL)
    return Block(tuple(Ask(call, place) for call in asked), holds.end)
