"""A formula through exact values: a rational function of the coordinates and of a few features."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from math import comb, prod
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


def _kernel(rows: Sequence[Sequence[fmpq]]) -> list[fmpq] | None:
    """A vector that every row is orthogonal to, and whose last entries are 0 if they can be."""
    if (
        len(rows) > len(rows[0]) + 20
        and _kernel(rows[:: len(rows) // (len(rows[0]) + 10)][: len(rows[0]) + 20]) is None
    ):
        return None
    whole = fmpz_mat([fmpq_mat([row]).numer_denom()[0].entries() for row in rows])
    if nmod_mat(whole, _PRIME).rank() == whole.ncols():
        return None
    vectors, nullity = whole.nullspace()
    return [fmpq(vectors[k, 0]) for k in range(whole.ncols())] if nullity else None


def independent(points: Sequence[Point]) -> list[int]:
    """The places of the coordinates that are no linear function of the earlier ones."""
    reduced, rank = fmpq_mat([[1, *point] for point in points]).rref()
    return [
        next(k for k in range(reduced.ncols()) if reduced[row, k]) - 1 for row in range(1, rank)
    ]


def rational(table: Table, budget: Budget, most_degree: int = 8) -> Quotient | None:
    """The one of the least degree, if more values agree with it than it takes to fix it."""
    places = independent(list(table))
    ring: Any = fmpq_mpoly_ctx.get(("x", len(next(iter(table)))), "deglex")
    monomials = [
        c
        for n in range(most_degree + 1)
        for c in combinations_with_replacement(places, n)
        if comb(len(places) + n, n) <= _MOST_UNKNOWNS
    ]
    counts = sorted({sum(len(m) <= n for m in monomials) for n in range(most_degree + 1)})
    columns: list[list[fmpq]] = []
    for above, below in sorted(
        ((a, b) for a in counts for b in counts), key=lambda p: (sum(p), p[1])
    ):
        spare = len(table) - (above + below - 1)
        if above + below > _MOST_UNKNOWNS or (spare < _SPARE and above + below > 2):
            break
        budget.check()
        for monomial in monomials[len(columns) : max(above, below)]:
            columns.append([prod((point[k] for k in monomial), start=fmpq(1)) for point in table])
        scaled = [
            [-x * value for x, value in zip(c, table.values(), strict=True)]
            for c in columns[:below]
        ]
        if vector := _kernel(list(zip(*columns[:above], *scaled, strict=True))):
            terms = [prod((ring.gen(k) for k in m), start=ring.constant(1)) for m in monomials]
            top, bottom = (
                sum((t * c for t, c in zip(terms, part, strict=False)), ring.constant(0))
                for part in (vector[:above], vector[above:])
            )
            if bottom and all(bottom(*point) for point in table):
                return Quotient(top / top.gcd(bottom), bottom / top.gcd(bottom))
    return None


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
