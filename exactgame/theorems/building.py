"""Expressions that are made to be read, or to be given as hints. Their kinds mean nothing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from typing import Any, cast

from exactgame.expressions import Block, Branch, Expr, Kind, Loop, Op, Yield, constant, expression
from exactgame.formulas.arithmetic import negation
from exactgame.numbers.rational import to_fraction


def made(op: Op, *args: Expr | int | Fraction) -> Expr:
    given = tuple(arg if isinstance(arg, Expr) else number(arg) for arg in args)
    return expression(op, given, Kind.FRACTION)


def opposite(comparison: Expr) -> Expr:
    return cast(Expr, negation(comparison))


def number(value: Any) -> Expr:
    fraction = to_fraction(value)
    return constant(fraction.numerator if fraction.denominator == 1 else fraction)


def plus(expr: Expr, offset: int | Fraction) -> Expr:
    if expr.op is Op.CONSTANT:
        return number(expr.data + offset)
    if expr.op in (Op.ADD, Op.SUBTRACT) and expr.args[1].op is Op.CONSTANT:
        return plus(expr.args[0], offset + expr.args[1].data * (1 if expr.op is Op.ADD else -1))
    return (
        made(Op.ADD if offset > 0 else Op.SUBTRACT, expr, max(offset, -offset)) if offset else expr
    )


def product(factors: Iterable[Expr]) -> Expr:
    def flat(factor: Expr) -> list[Expr]:
        if factor.op is Op.MULTIPLY:
            return [part for arg in factor.args for part in flat(arg)]
        return [] if factor is constant(1) else [factor]

    needed = [part for factor in factors for part in flat(factor)]
    return reduce(lambda a, b: made(Op.MULTIPLY, a, b), needed) if needed else constant(1)


def raised(base: Expr, exponent: int) -> Expr:
    return base if exponent == 1 else made(Op.POWER, base, exponent)


def weighted(terms: Iterable[tuple[Any, Expr]]) -> Expr:
    """A sum of multiples. It begins with a plus sign if it can."""
    listed = [(weight, part) for weight, part in terms if weight]
    first = next((k for k, (weight, _) in enumerate(listed) if weight > 0), 0)
    total = None
    for weight, part in (*listed[first : first + 1], *listed[:first], *listed[first + 1 :]):
        term = product([number(abs(weight)), part])
        if total is None and weight > 0:
            total = term
        else:
            total = made(Op.ADD if weight > 0 else Op.SUBTRACT, total or 0, term)
    return total or constant(0)


def of_polynomial(polynomial: Any, names: Mapping[int, Expr]) -> Expr:
    """From one of python-flint's, given what its variables stand for."""
    return weighted(
        (c, product(raised(names[k], int(power)) for k, power in enumerate(powers) if power))
        for powers, c in polynomial.terms()
    )


def of_quotient(
    numerator: Any,
    denominator: Any,
    names: Mapping[int, Expr],
    more: tuple[Sequence[Expr], Sequence[Expr]] = ((), ()),
) -> Expr:
    """In factors with whole coefficients. `more` factors go above and below the line."""
    if not numerator:
        return constant(0)
    scale, sides = Fraction(1), list[list[list[Any]]]()
    for polynomial, side in ((numerator, 1), (denominator, -1)):
        content, factors = polynomial.factor()
        scale *= to_fraction(content) ** side
        sides.append([[factor, int(power)] for factor, power in factors])
    # It is 1 - p and 1 - f(n), but n - 1. A minus sign that is left goes into a difference.
    differences = [entry for side in sides for entry in side if min(entry[0].coeffs()) < 0]
    for entry in differences:
        used = [names[k] for k, degree in enumerate(entry[0].degrees()) if degree > 0]
        is_of_chances = all(n.asks or (n.op is Op.VARIABLE and not n.is_whole) for n in used)
        if is_of_chances and entry[0].coeffs()[-1] < 0 and not any(entry[0].monoms()[-1]):
            entry[0], scale = -entry[0], scale * (-1) ** entry[1]
    for entry in sorted(differences, key=lambda entry: not any(entry[0].monoms()[-1])):
        if scale < 0 and entry[1] % 2:
            entry[0], scale = -entry[0], -scale
    above, below = (
        product(
            [
                number(abs(whole)),
                *(
                    raised(of_polynomial(p, names), n)
                    for p, n in sorted(side, key=lambda e: len(e[0]))
                ),
                *extra,
            ]
        )
        for whole, side, extra in zip(
            (scale.numerator, scale.denominator), sides, more, strict=True
        )
    )
    above = made(Op.SUBTRACT, 0, above) if scale < 0 else above
    return above if below is constant(1) else made(Op.DIVIDE, above, below)


def parts(exprs: Iterable[Expr]) -> list[Expr]:
    """The expressions and all their arguments, each once."""
    found, waiting = dict[Expr, None](), list(exprs)[::-1]
    while waiting:
        if (expr := waiting.pop()) not in found:
            found[expr] = None
            waiting += reversed(expr.args)
    return list(found)


def substituted(expr: Expr, names: Mapping[str, Expr]) -> Expr:
    @cache
    def copied(part: Expr) -> Expr:
        if part.op is Op.VARIABLE:
            return names.get(part.data, part)
        if isinstance(loop := part.data, Loop):
            inner = looped(loop, copied(loop.start), copied(loop.stop), names)
            return expression(part.op, (), part.kind, inner)
        return expression(part.op, tuple(map(copied, part.args)), part.kind, part.data)

    return copied(expr)


def looped(loop: Loop, start: Expr, stop: Expr, names: Mapping[str, Expr]) -> Loop:
    def copied(block: Block) -> Block:
        if isinstance(end := block.end, Branch):
            condition = substituted(end.condition, names)
            end = Branch(condition, copied(end.then), copied(end.otherwise), end.place)
        elif isinstance(end, Yield):
            end = Yield(tuple(substituted(entry, names) for entry in end.entries))
        return Block((), end)

    return replace(loop, start=start, stop=stop, body=copied(loop.body))
