"""A formula of factorials and powers, from the ratios of neighbouring values."""

from collections import Counter
from collections.abc import Sequence
from math import factorial, gcd
from typing import Any

from flint import fmpq

from exactgame.expressions import Expr, Op
from exactgame.theorems.budget import Budget
from exactgame.theorems.building import made, number, of_quotient, plus, raised, weighted
from exactgame.theorems.guess.fitting import Point, Table, independent, rational, stepped

Slopes = tuple[int, ...]


def with_factorials(table: Table, names: Sequence[Expr], budget: Budget) -> Expr | None:
    """What is left, once each axis's factorials and power are divided out, must be rational."""
    rest, sides = dict(table), (list[Expr](), list[Expr]())
    if not all(table.values()):
        return None
    for axis in (k for k in independent(list(table)) if names[k].is_whole):
        ratios = {p: rest[after] / rest[p] for p in rest if (after := stepped(p, axis, 1)) in rest}
        if not (ratios and (ratio := rational(ratios, budget, 4))):
            return None
        if (parts := _parts(*ratio, axis, list(rest))) is None:
            return None
        base, factorials = parts
        rest = {point: value / base ** int(point[axis].p) for point, value in rest.items()}
        for side, whole in zip(sides, (base.p, base.q), strict=True):
            side += [made(Op.POWER, number(fmpq(whole)), names[axis])] * (whole != 1)
        for slopes, times in factorials.items():
            offset = max(0, -min(_dot(slopes, point) for point in rest))
            rest = {
                p: y / fmpq(factorial(_dot(slopes, p) + offset)) ** times for p, y in rest.items()
            }
            argument = plus(weighted(zip(slopes, names, strict=True)), offset)
            sides[times < 0].append(raised(made(Op.FACTORIAL, argument), abs(times)))
    fitted = rational(rest, budget, 4)
    return of_quotient(*fitted, dict(enumerate(names)), sides) if fitted else None


def _dot(slopes: Slopes, point: Point) -> int:
    return int(sum(x * slope for x, slope in zip(point, slopes, strict=True)))


def _parts(
    numerator: Any, denominator: Any, axis: int, points: Sequence[Point]
) -> tuple[fmpq, dict[Slopes, int]] | None:
    """For large coordinates, a step multiplies (s·x)! by (s·x)^s[axis], and r^x by r.

    So the ratio's linear factors, without their constants, give the factorials. A factor 2n + 1
    comes from (2n)!, and the factor 2n that comes with it is then made up for by n!.
    """
    base, directions = fmpq(1), Counter[Slopes]()
    for polynomial, side in ((numerator, 1), (denominator, -1)):
        content, factors = polynomial.factor()
        base *= content**side
        for factor, power in factors:
            if factor.total_degree() == 1:
                steps = [factor.derivative(k).coeffs() or [0] for k in range(len(points[0]))]
                sign = 1 if sum(factor(*point) for point in points) > 0 else -1
                base *= sign**power
                directions[tuple(sign * int(slope) for (slope,) in steps)] += side * int(power)
    factorials: dict[Slopes, int] = {}
    while directions := Counter({s: count for s, count in directions.items() if count}):
        slopes = max(directions, key=lambda s: gcd(*s))
        count, common = directions.pop(slopes), gcd(*slopes)
        if not slopes[axis] or count * common % (slopes[axis] * max(common - 1, 1)):
            return None
        factorials[slopes] = times = count * common // (slopes[axis] * max(common - 1, 1))
        if common > 1:
            extra = times * slopes[axis] // common
            directions[tuple(slope // common for slope in slopes)] -= extra
            base /= fmpq(common) ** extra
    return base, factorials
