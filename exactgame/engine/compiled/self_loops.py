"""A state that asks for itself, as in "roll again": its value x is weight · x + rest."""

from functools import cache

from exactgame.expressions import (
    Ask,
    Block,
    Branch,
    Expr,
    Formula,
    Kind,
    Op,
    Return,
    Yield,
    constant,
    expression,
    variable,
)

_ZERO, _ONE = constant(0), constant(1)


def own_value(formula: Formula) -> Expr:
    return expression(Op.CALL, tuple(map(variable, formula.coordinates)), Kind.VALUE)


def self_loops(formula: Formula) -> dict[Expr, tuple[Expr, Expr]]:
    """The weight and the rest, for each result that holds the state's own value.

    Empty if that value is used in any other way. Such a game is solved as other cycles are.
    """
    own, found = own_value(formula), {}
    splitter = _Splitter(own)
    for block in formula.body.blocks():
        # Apart from asking for its own value, and the result, the block must not mention it.
        steps = tuple(s for s in block.steps if not (isinstance(s, Ask) and s.call is own))
        end, others = block.end, list(Block(steps, Yield(())).expressions())
        if isinstance(end, Branch):
            others.append(end.condition)
        elif isinstance(end, Return) and any(map(splitter.holds_own, end.entries)):
            if not isinstance(end.value, Expr) or (parts := splitter.split(end.value)) is None:
                return {}
            found[end.value] = parts
        if any(map(splitter.holds_own, others)):
            return {}
    return found


class _Splitter:
    def __init__(self, own: Expr) -> None:
        self._own = own
        self.holds_own, self.split = cache(self._holds_own), cache(self._split)

    def _holds_own(self, expr: Expr) -> bool:
        return expr is self._own or (expr.asks and any(map(self.holds_own, expr.parts)))

    def _split(self, expr: Expr) -> tuple[Expr, Expr] | None:
        if not self.holds_own(expr):
            return _ZERO, expr
        if expr is self._own:
            return _ONE, _ZERO
        if expr.op not in (Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE):
            return None
        left, right = expr.args
        if expr.op is Op.MULTIPLY and self.holds_own(right):
            left, right = right, left
        first, second = self.split(left), self.split(right)
        if expr.op in (Op.MULTIPLY, Op.DIVIDE):
            second = None if self.holds_own(right) else (right, right)
        if first is None or second is None:
            return None
        return _combined(expr.op, first[0], second[0]), _combined(expr.op, first[1], second[1])


def _combined(op: Op, left: Expr, right: Expr) -> Expr:
    if op in (Op.ADD, Op.SUBTRACT) and right is _ZERO:
        return left
    if (op, left) in ((Op.ADD, _ZERO), (Op.MULTIPLY, _ONE)):
        return right
    if op in (Op.MULTIPLY, Op.DIVIDE) and left is _ZERO:
        return _ZERO
    return expression(op, (left, right), Kind.FRACTION | Kind.VALUE)
