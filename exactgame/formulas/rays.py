"""A formula at all the states s + k·d at once, for k = 0, 1, 2, ..."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from exactgame.expressions import COMPARISONS, Ask, Block, Branch, Expr, Formula, Loop, Op


class Ray(NamedTuple):
    """The number start + k·step."""

    start: Any
    step: Any = 0


class NotAffineError(Exception):
    """A number that matters is no `Ray`, or is not known to be one."""


class ChangesError(Exception):
    """A comparison holds for some k, and not for others."""


def asked_along(formula: Formula, state: Sequence[Ray]) -> Iterator[tuple[Ray, ...]]:
    """States that `f` is asked for at every k, unless the function fails first. Some may lack."""
    return _Walk(dict(zip(formula.coordinates, state, strict=True))).asked(formula.body)


class _Walk:
    def __init__(self, names: Mapping[str, Ray]) -> None:
        self._names, self._known = names, dict[Expr, Ray]()

    def asked(self, block: Block) -> Iterator[tuple[Ray, ...]]:
        while True:
            for step in block.steps:
                with suppress(NotAffineError):
                    if isinstance(step, Ask):
                        yield tuple(map(self._value, step.call.args))
                    elif isinstance(step, Loop):  # it has a first pass
                        inner = _Walk({**self._names, step.index: self._value(step.start)})
                        yield from inner.asked(step.body)
            if not isinstance(end := block.end, Branch):
                return
            block = end.then if self._value(end.condition).start else end.otherwise

    def _value(self, expr: Expr) -> Ray:
        if expr not in self._known:
            if expr.asks:
                raise NotAffineError
            if expr.op is Op.VARIABLE:
                return self._names[expr.data]
            if expr.op is Op.CONSTANT:
                return Ray(expr.data)
            self._known[expr] = _calculated(expr.op, list(map(self._value, expr.args)))
        return self._known[expr]


def _calculated(op: Op, args: Sequence[Ray]) -> Ray:
    match op, args:
        case Op.ADD, [a, b]:
            return Ray(a.start + b.start, a.step + b.step)
        case Op.SUBTRACT, [a, b]:
            return Ray(a.start - b.start, a.step - b.step)
        case Op.MULTIPLY, [a, Ray(factor, 0)] | [Ray(factor, 0), a]:
            return Ray(a.start * factor, a.step * factor)
        case Op.FLOOR_DIVIDE, [a, Ray(divisor, 0)] if divisor and not a.step % divisor:
            return Ray(a.start // divisor, a.step // divisor)
        case Op.MODULO, [a, Ray(divisor, 0)] if divisor and not a.step % divisor:
            return Ray(a.start % divisor)
        case Op.ABS, [a]:
            return _extreme([a, Ray(-a.start, -a.step)], 1)
        case Op.MAX | Op.MIN, _:
            return _extreme(args, 1 if op is Op.MAX else -1)
        case _, [a, b] if op in COMPARISONS:
            outcomes = {sign in COMPARISONS[op] for sign in _signs(a, b)}
            if len(outcomes) > 1:
                raise ChangesError
            return Ray(outcomes.pop())
    raise NotAffineError


def _extreme(args: Sequence[Ray], sign: int) -> Ray:
    """The one that leads at k = 0 must stay in the lead."""
    leader = max(args, key=lambda ray: (sign * ray.start, sign * ray.step))
    if any(sign * other.step > sign * leader.step for other in args):
        raise ChangesError
    return leader


def _signs(left: Ray, right: Ray) -> set[int]:
    """All the signs that left - right takes."""
    start, step = left.start - right.start, left.step - right.step
    signs = {(number > 0) - (number < 0) for number in (start, step or start)}
    lands_on_zero = start * step < 0 and Fraction(start, step).denominator == 1
    return signs | {0} if lands_on_zero else signs
