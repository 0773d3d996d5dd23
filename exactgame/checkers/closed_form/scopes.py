"""A formula on a region: one call of a function, or one pass of a loop."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol, Self, TypeVar

from exactgame.checkers.closed_form.amounts import Amount, apply
from exactgame.checkers.closed_form.loops import fold
from exactgame.checkers.closed_form.operations import constant
from exactgame.checkers.closed_form.space import (
    OpenError,
    Signs,
    Space,
)
from exactgame.checkers.closed_form.terms import Term
from exactgame.expressions import (
    COMPARISONS,
    Ask,
    Block,
    Branch,
    Expr,
    Failure,
    Loop,
    Op,
    Return,
    Yield,
)

_Result = TypeVar("_Result")


class Context(Protocol):
    space: Space

    def on(self, space: Space) -> Self:
        """The same task, on a part of the region."""

    def claimed(self, state: Sequence[Term]) -> Amount:
        """The closed form's value."""


class Scope:
    """`f(context, state)` gives the amount for a call. By default it is the closed form's."""

    def __init__(
        self, context: Context, names: Mapping[str, Term], f: Callable[..., Amount] | None = None
    ) -> None:
        self.context, self.space, self.names, self.f = context, context.space, names, f
        self._amounts: dict[Expr, Amount] = {}
        self._covered: set[Loop] = set()

    def with_names(self, names: Mapping[str, Term]) -> Scope:
        return Scope(self.context, {**self.names, **names}, self.f)

    def follow(self, block: Block) -> tuple[Return | Yield, list[Amount]]:
        """The one path that the whole region takes, on which nothing fails, and its results."""
        loops = []
        while True:
            for step in block.steps:
                if isinstance(step, Loop):
                    loops.append(step)
                elif isinstance(step, Ask):
                    self.amount(step.call)
                else:
                    need = f"that this never happens ({step.place}): {step.reason}"
                    self.space.require(*self.comparison(step.condition), need)
            if not isinstance(end := block.end, Branch):
                break
            block = end.then if self.holds(end.condition) else end.otherwise
        if isinstance(end, Failure):
            raise OpenError(self.space, f"that this never happens ({end.place}): {end.reason}")
        results = [self.amount(entry) for entry in end.entries]
        for loop in loops:
            if loop not in self._covered:  # Python runs a loop even if its result is not used
                self._fold(Op.SUM, loop)
        return end, results

    def number(self, block: Block) -> Term:
        end, results = self.follow(block)
        if not (isinstance(end, Return) and isinstance(end.value, Expr)):
            raise OpenError(self.space, "that the result is a number, and no matrix")
        return results[0].known(self.space)

    def asks(self, block: Block) -> bool:
        """False only if the whole region gets to a result without a call of `f`."""
        while not any(_may_ask(step) for step in block.steps):
            if not isinstance(end := block.end, Branch):
                return False
            block = end.then if self.holds(end.condition) else end.otherwise
        return True

    def comparison(self, condition: Expr) -> tuple[Term, Signs]:
        return self.term(condition.args[0]) - self.term(condition.args[1]), COMPARISONS[
            condition.op
        ]

    def holds(self, condition: Expr) -> bool:
        return not self.term(condition).is_zero

    def term(self, expr: Expr) -> Term:
        return self.amount(expr).known(self.space)

    def amount(self, expr: Expr) -> Amount:
        if expr not in self._amounts:
            self._amounts[expr] = self._calculated(expr)
        return self._amounts[expr]

    def _calculated(self, expr: Expr) -> Amount:
        match expr.op:
            case Op.CONSTANT:
                return Amount(Term.of(expr.data))
            case Op.VARIABLE:
                return Amount(self.names[expr.data])
            case Op.CALL:
                state = self._state(expr)
                return self.f(self.context, state) if self.f else self.context.claimed(state)
            case Op.ENTRY:
                index = constant(self.space, self.term(expr.args[0]))
                if not 0 <= index < len(expr.data):
                    raise OpenError(self.space, "that an index is in range")
                return Amount(Term.of(expr.data[index]))
            case Op.SUM | Op.PRODUCT | Op.LEAST | Op.GREATEST:
                return self._fold(expr.op, expr.data)
        return apply(self.space, expr.op, [self.amount(arg) for arg in expr.args])

    def _fold(self, op: Op, loop: Loop) -> Amount:
        self._covered.add(loop)
        return fold(op, self, loop)

    def visit_calls(
        self, block: Block, visit: Callable[[Any, list[Term]], _Result]
    ) -> list[_Result]:
        """`visit(context, state)` for each call on the path, with as little else as possible."""
        results = []
        while True:
            for step in filter(_may_ask, block.steps):
                if isinstance(step, Loop):
                    length = self.term(step.stop) - self.term(step.start)
                    for found in self.for_each(length, [], partial(_visit_pass, step, visit)):
                        results += found
                elif isinstance(step, Ask):
                    results.append(visit(self.context, self._state(step.call)))
            if not isinstance(end := block.end, Branch):
                return results
            block = end.then if self.holds(end.condition) else end.otherwise

    def _state(self, call: Expr) -> list[Term]:
        return [Term(self.space.whole(self.term(arg))) for arg in call.args]

    def for_each(
        self, length: Term, others: Sequence[Scope], goal: Callable[[list[Scope], Term], _Result]
    ) -> list[_Result]:
        """Show `goal(scopes, j)` for 0 <= j < length, with this scope and the others."""
        scopes = [self, *others]

        def on_leaf(space: Space, terms: list[Term], j: Term) -> _Result:
            context, moved = self.context.on(space), iter(terms)
            return goal([Scope(context, {n: next(moved) for n in s.names}, s.f) for s in scopes], j)

        carried = [term for scope in scopes for term in scope.names.values()]
        return self.space.for_each(length, carried, on_leaf)


def _visit_pass(
    loop: Loop, visit: Callable[..., _Result], scopes: list[Scope], j: Term
) -> list[_Result]:
    (scope,) = scopes
    return scope.with_names({loop.index: scope.term(loop.start) + j}).visit_calls(loop.body, visit)


def _may_ask(step: object) -> bool:
    return isinstance(step, Ask) or (
        isinstance(step, Loop) and any(expr.asks for expr in step.expressions())
    )
