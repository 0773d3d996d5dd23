"""A formula through exact values: a rational function of the coordinates and of a few features."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, gcd, prod
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx, fmpq_poly, fmpz_mat, nmod_mat

from exactgame.expressions import Block, Expr, Kind, Loop, Op, Place, Yield, expression, variable
from exactgame.theorems.budget import Budget
from exactgame.theorems.building import made, number, of_quotient, plus

Point: TypeAlias = tuple[fmpq, ...]  # the coordinates, and then the symbols
Table: TypeAlias = Mapping[Point, fmpq]

_SPARE = 3  # values beyond those that fix a formula, which must then agree with it
_MOST_UNKNOWNS = 75
_PRIME = 2**61 - 1


class Quotient(NamedTuple):
    numerator: Any
    denominator: Any


def _whole(rows: Sequence[Sequence[fmpq]]) -> fmpz_mat:
    return fmpz_mat([fmpq_mat([list(row)]).numer_denom()[0].entries() for row in rows])


def _is_singular(rows: Sequence[Sequence[fmpq]]) -> bool:
    """Modulo a prime, which is quick and nearly always right."""
    return nmod_mat(_whole(rows), _PRIME).rank() < len(rows[0])


def _kernel(rows: Sequence[Sequence[fmpq]]) -> list[fmpq] | None:
    """A vector that every row is orthogonal to, and whose last entries are 0 if they can be."""
    if not _is_singular(rows):
        return None
    vectors, nullity = _whole(rows).nullspace()
    return [fmpq(vectors[k, 0]) for k in range(len(rows[0]))] if nullity else None


def independent(points: Sequence[Point]) -> list[int]:
    """The places of the coordinates that are no linear function of the earlier ones."""
    reduced, rank = fmpq_mat([[1, *point] for point in points]).rref()
    return [
        next(k for k in range(reduced.ncols()) if reduced[row, k]) - 1 for row in range(1, rank)
    ]


def rational(table: Table, budget: Budget, most_degree: int = 8) -> Quotient | None:
    """The one of the least degree, if more values agree with it than it takes to fix it."""
    places, points = independent(list(table)), list(table)
    random.Random(0).shuffle(points)
    degrees = [n for n in range(most_degree + 1) if comb(len(places) + n, n) < _MOST_UNKNOWNS]
    monomials = [c for n in degrees for c in combinations_with_replacement(places, n)]
    counts = sorted({comb(len(places) + n, n) for n in degrees})
    most = max(2, min(_MOST_UNKNOWNS, len(table) + 1 - _SPARE))
    sizes = sorted(
        ((a, b) for a in counts for b in counts if a + b <= most), key=lambda s: (sum(s), s[1])
    )

    @cache
    def powers(place: int) -> list[fmpq]:
        return [prod((points[place][k] for k in m), start=fmpq(1)) for m in monomials]

    def rows(above: int, below: int, count: int) -> list[list[fmpq]]:
        """That numerator - value·denominator is 0, at some of the points."""
        budget.check()
        values = (-table[point] for point in points[:count])
        return [
            powers(k)[:above] + [x * y for x in powers(k)[:below]] for k, y in enumerate(values)
        ]

    def may_fit(size: tuple[int, int]) -> bool:
        return _is_singular(rows(*size, sum(size) + 10))

    largest = [s for s in sizes if not any(s != o and s[0] <= o[0] and s[1] <= o[1] for o in sizes)]
    ring: Any = fmpq_mpoly_ctx.get(("x", len(points[0])), "deglex")
    terms = [prod((ring.gen(k) for k in m), start=ring.constant(1)) for m in monomials]
    for above, below in filter(may_fit, sizes) if any(map(may_fit, largest)) else ():
        if vector := _kernel(rows(above, below, len(points))):
            top, bottom = (
                sum((t * c for t, c in zip(terms, part, strict=False)), ring.constant(0))
                for part in (vector[:above], vector[above:])
            )
            if bottom and all(bottom(*point) for point in table) and not _is_forced(vector):
                return Quotient(top / top.gcd(bottom), bottom / top.gcd(bottom))
            break  # the larger ones would include multiples of this one
    return None


def _is_forced(coefficients: Sequence[fmpq]) -> bool:
    """Many long coefficients are the mark of a formula that only has room for every value."""
    used = [int(c.p) for c in coefficients if c]
    return len(used) > 6 and max(map(abs, used)) // gcd(*used) > 10**9


def as_expr(quotient: Quotient, names: Sequence[Expr]) -> Expr:
    return of_quotient(*quotient, dict(enumerate(names)))


def runs(table: Table, axis: int) -> dict[Point, list[fmpq]]:
    """The values in a row along the axis, by the point at which each row starts."""
    found: dict[Point, list[fmpq]] = {}
    for point in table:
        if stepped(point, axis, -1) not in table:
            found[point], here = [], point
            while here in table:
                found[point].append(table[here])
                here = stepped(here, axis, 1)
    return found


def stepped(point: Point, axis: int, step: int) -> Point:
    return (*point[:axis], point[axis] + step, *point[axis + 1 :])


def _growth_rates(values: Sequence[fmpq]) -> frozenset[fmpq] | None:
    """The r other than 1, if the values are a sum of polynomials times r^n."""
    for order in range(1, min(7, (len(values) - 1) // 2 + 1)):
        if vector := _kernel([values[k : k + order + 1] for k in range(len(values) - order)]):
            roots = fmpq_poly(vector).roots()
            is_split = sum(times for _, times in roots) == fmpq_poly(vector).degree()
            return frozenset(root for root, _ in roots) - {fmpq(0), fmpq(1)} if is_split else None
    return None


def _bases(
    table: Table, axis: int, names: Sequence[Expr], budget: Budget
) -> list[tuple[Expr, Any]]:
    """Each r, as an expression and as a function of the point. One r may depend on the symbols."""
    rates = {
        p: found
        for p, run in runs(table, axis).items()
        if len(run) > 4 and (found := _growth_rates(run))
    }
    common = sorted(frozenset[fmpq]().union(*rates.values()))
    if len(common) <= 3:
        return [(number(rate), lambda _, rate=rate: rate) for rate in common]
    single = {point: min(found) for point, found in rates.items() if len(found) == 1}
    if single and (fitted := rational(single, budget, 2)):
        return [(as_expr(fitted, names), lambda p: fitted.numerator(*p) / fitted.denominator(*p))]
    return []


def with_features(table: Table, names: Sequence[Expr], budget: Budget) -> Iterator[Expr]:
    """Rational functions of the coordinates and of powers r^n, or of harmonic numbers."""
    axes = [k for k in independent(list(table)) if names[k].is_whole]
    bases = {expr: base for k in axes for expr, base in _bases(table, k, names, budget)}
    powers = {
        k: [
            (made(Op.POWER, expr, names[k]), lambda p, b=base, k=k: b(p) ** int(p[k].p))
            for expr, base in bases.items()
        ]
        for k in axes
    }
    harmonic = {
        k: [(_harmonic(names[k]), lambda p, k=k: fmpq.harmonic(max(int(p[k].p), 0)))] for k in axes
    }
    for features in (powers, harmonic):
        for chosen in dict.fromkeys([*((k,) for k in axes), tuple(axes)]):
            if used := [feature for k in chosen for feature in features[k]]:
                try:
                    wider = {(*p, *(value(p) for _, value in used)): y for p, y in table.items()}
                except ZeroDivisionError:
                    continue
                if fitted := rational(wider, budget, 3):
                    yield as_expr(fitted, [*names, *(expr for expr, _ in used)])


def _harmonic(count: Expr) -> Expr:
    index = f"{'i' if count.data != 'i' else 'j'}#0"
    body = Block((), Yield((made(Op.DIVIDE, 1, variable(index)),)))
    return expression(
        Op.SUM, (), Kind.FRACTION, Loop(index, number(1), plus(count, 1), body, Place("", 0))
    )
