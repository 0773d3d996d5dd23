"""A formula at one state, in plain Python. It is the definition of what a formula means."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from exactgame.errors import InputError, LimitError
from exactgame.expressions import Ask, Block, Branch, Expr, Failure, Kind, Loop, Op, Require, Yield
from exactgame.formulas.arithmetic import NATIVE, is_too_large

MAX_PASSES = 20_000  # of all loops together

_FOLDS: dict[Op, Callable[..., Any]] = {
    Op.SUM: sum,
    Op.PRODUCT: math.prod,
    Op.LEAST: min,
    Op.GREATEST: max,
}


class FailureError(InputError):
    """The state gets to a `Failure`, or to a `Require` that does not hold."""

    def __init__(self, at: Failure | Require) -> None:
        super().__init__(at)
        self.at = at

    def __str__(self) -> str:
        return f"{self.at.place}: {self.at.reason}"


class Evaluation:
    """`f` is asked once for each `Ask`, in order, and returns a `Fraction`."""

    def __init__(self, names: Mapping[str, int | Fraction], f: Callable[..., Fraction]) -> None:
        self._names, self._f = names, f
        self._known: dict[Expr | Loop, Any] = {}
        self._passes = [0]  # shared with the evaluations of the loops' bodies

    def result(self, block: Block) -> Any:
        """A number or a list of rows; for a loop's body, the list of what it yields."""
        while True:
            for step in block.steps:
                self._take(step)
            if not isinstance(end := block.end, Branch):
                break
            block = end.then if self.value(end.condition) else end.otherwise
        if isinstance(end, Failure):
            raise FailureError(end)
        if isinstance(end, Yield):
            return list(map(self.value, end.entries))
        if isinstance(end.value, Expr):
            return self.value(end.value)
        return [list(map(self.value, row)) for row in end.value]

    def _take(self, step: Require | Ask | Loop) -> None:
        if isinstance(step, Ask):
            self._known[step.call] = self._f(*map(self.value, step.call.args))
        elif isinstance(step, Loop):
            indices = range(self.value(step.start), self.value(step.stop))
            self._passes[0] += indices.stop - indices.start
            if self._passes[0] > MAX_PASSES:
                raise LimitError(f"{step.place}: more than {MAX_PASSES:,} passes")
            self._known[step] = [item for k in indices for item in self._pass(step, k)]
        elif not self.value(step.condition):
            raise FailureError(step)

    def _pass(self, loop: Loop, index: int) -> Any:
        inner = Evaluation({**self._names, loop.index: index}, self._f)
        inner._known, inner._passes = dict(self._known), self._passes
        return inner.result(loop.body)

    def value(self, expr: Expr) -> Any:
        if expr not in self._known:
            self._known[expr] = self._calculated(expr)
        return self._known[expr]

    def _calculated(self, expr: Expr) -> Any:
        op, args = expr.op, list(map(self.value, expr.args))
        if op is Op.CONSTANT:
            return expr.data
        if op is Op.VARIABLE:
            return self._names[expr.data]
        if op is Op.ENTRY:
            return expr.data[args[0]]
        if op in _FOLDS:
            return _FOLDS[op](self._known[expr.data])
        if is_too_large(op, args):
            raise LimitError("a number is too long to calculate")
        if op is Op.POWER and expr.kind is not Kind.INT:
            args[0] = Fraction(args[0])
        return NATIVE[op](*args)
