"""Hints for loops: how a sum telescopes or follows from another, and where the best item is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any

from flint import fmpq

from exactgame.checkers.closed_form.loops import Series, SeriesHint
from exactgame.checkers.closed_form.scopes import Scope
from exactgame.checkers.closed_form.space import (
    ANY_SIGN,
    NOT_NEGATIVE,
    POSITIVE,
    OpenError,
    Signs,
    Space,
)
from exactgame.checkers.closed_form.terms import (
    ONE,
    RING,
    VARIABLES,
    ZERO,
    Fact,
    Facts,
    Polynomial,
    Term,
)
from exactgame.errors import InputError
from exactgame.expressions import Expr, Op, Yield, constant, variable
from exactgame.theorems.building import made, of_quotient, weighted
from exactgame.theorems.search.samples import Samples, at
from exactgame.theorems.search.strategies import solve_linear

_TRIMS = ((0, 0), (1, 0), (0, 1), (1, 1), (1, 2), (2, 1), (2, 2))
_MOST_TRIMMED = 8
_MOST_DEGREE = 4
_TRANSCENDENTAL = (Op.CALL, Op.POWER, Op.COMB, Op.FACTORIAL, Op.SUM, Op.PRODUCT)

NewSpace = Callable[[Any], Space]


def series_hint(
    series: Series, met: Sequence[tuple[Series, Term]], new_space: NewSpace
) -> SeriesHint:
    """Few passes are trimmed if possible, since each needs the loop to be that long."""
    as_atom = None
    for trim in _TRIMS:
        with suppress(OpenError):
            general = _GeneralPass(series, trim, new_space)
            as_atom = as_atom or SeriesHint(trim, signs=general.signs())
            for hint in _alignments(series, trim, met):
                with suppress(OpenError):
                    aligned = (
                        general if hint.trim == trim else _GeneralPass(series, hint.trim, new_space)
                    )
                    if found := aligned.relation(hint, met[hint.earlier or 0][0]):
                        return found
            if found := general.relation(SeriesHint(trim), None):
                return found
            if not general.lacks_a_part:
                break
    return as_atom or SeriesHint()


def _alignments(
    series: Series, trim: tuple[int, int], met: Sequence[tuple[Series, Term]]
) -> Iterator[SeriesHint]:
    for earlier, (other, _) in enumerate(met):
        longer = (series.length - sum(trim) - other.length).number
        if longer is None or abs(longer) > _MOST_TRIMMED:
            continue
        ahead = (series.start + trim[0] - other.start).number
        for shift in dict.fromkeys([0, int(ahead.p) if ahead else 0, int(-longer.p), 1, -1]):
            heads = max(-shift, 0), max(shift, 0)
            extra = int(longer.p) + shift
            if abs(shift) <= _MOST_TRIMMED:
                own = trim[0] + heads[0], trim[1] + max(extra, 0)
                yield SeriesHint(own, earlier, (heads[1], max(-extra, 0)))


class _GeneralPass:
    """The item u(j) at a pass j of the trimmed loop, in a space with one more variable."""

    def __init__(self, series: Series, trim: tuple[int, int], new_space: NewSpace) -> None:
        self._series, self._outer = series, series.scope.space.region
        region, j = self._outer.with_variable()
        # No variable is changed for this fact, so that a solution can be read in the outer region.
        facts = (*region.facts.listed, Fact(series.length.numerator - sum(trim) - 1 - j))
        space = new_space(replace(region.with_values([j]), facts=Facts(facts)))
        self._context, self._j = series.scope.context.on(space), Term(j)
        self._u, self._index = self._item(series, trim[0]), series.start + self._j + trim[0]
        self.lacks_a_part = False  # a longer trim might let it be calculated

    def _item(self, series: Series, head: int) -> Term:
        scope = Scope(self._context, series.scope.names, series.scope.f)
        return series._replace(scope=scope).at(self._j + head)

    def signs(self) -> Signs:
        shown = (s for s in (POSITIVE, NOT_NEGATIVE) if self._context.space.shows(self._u, s))
        return next(shown, ANY_SIGN)

    def relation(self, hint: SeriesHint, earlier: Series | None) -> SeriesHint | None:
        """Solve u(j) = c·v(j) + G(j + 1) - G(j), with G = Σ polynomial·(a part of u)."""
        others = [self._item(earlier, hint.earlier_trim[0])] if earlier else []
        if others and (self._u - others[0]).is_zero:
            return hint
        if self._series.op is not Op.SUM:
            return None
        steps = self._steps
        found = _solution(self._outer.size, [*others, *steps.values()], self._u)
        if found is None or (earlier and found[0].is_zero):
            return None
        multiples = zip(found[len(others) :], steps, strict=True)
        parts = [
            (1, made(Op.MULTIPLY, _as_expr(x), part)) for x, part in multiples if not x.is_zero
        ]
        if earlier:
            hint = hint._replace(factor=_as_expr(found[0]), signs=self.signs())
        return hint._replace(antidifference=weighted(parts))

    @cached_property
    def _steps(self) -> dict[Expr, Term]:
        """Each candidate for a part of G, and by how much it changes in one pass."""
        steps, index = {}, variable(self._series.loop.index)
        at_both = [{**self._series.scope.names, index.data: self._index + k} for k in (0, 1)]
        for part in _parts(self._series):
            try:
                now, then = (Scope(self._context, names).term(part) for names in at_both)
            except OpenError:
                self.lacks_a_part = True
                continue
            for degree in range(_MOST_DEGREE + 1):
                steps[made(Op.MULTIPLY, made(Op.POWER, index, degree), part)] = then - now
                now, then = now * self._index, then * (self._index + 1)
        return steps


def _parts(series: Series) -> list[Expr]:
    """1, the parts of the summand that are no rational functions, and the summand."""
    ends = [block.end for block in series.loop.body.blocks() if isinstance(block.end, Yield)]
    summands = [entry for end in ends for entry in end.entries][:4]

    def within(expr: Expr) -> Iterator[Expr]:
        if expr.op in _TRANSCENDENTAL:
            yield expr
        else:
            for arg in expr.args:
                yield from within(arg)

    return list(dict.fromkeys([constant(1), *(p for s in summands for p in within(s)), *summands]))


def _solution(j: int, columns: list[Term], target: Term) -> list[Term] | None:
    """Multipliers that are free of j and of atoms, by comparing coefficients."""
    common = ONE
    for term in (*columns, target):
        common *= term.denominator / common.gcd(term.denominator)
    rows: dict[tuple[int, ...], list[Polynomial]] = {}
    for place, term in enumerate((*columns, target)):
        for powers, coefficient in (term.numerator * (common / term.denominator)).terms():
            row = rows.setdefault(powers[j:], [ZERO] * (len(columns) + 1))
            row[place] += RING.term(coefficient, (*powers[:j], *[0] * (len(powers) - j)))
    if len(rows) > 80:
        return None
    equations = [list(map(Term, row)) for row in rows.values()]
    return solve_linear(equations or [[Term(ZERO)] * (len(columns) + 1)])


def _as_expr(term: Term) -> Expr:
    names = {k: variable(f"#{k}") for k in range(len(VARIABLES))}
    return of_quotient(term.numerator, term.denominator, names)


def best_index(series: Series, samples: Samples) -> Polynomial:
    """The candidate that is a best index at the most samples."""
    pick, best = min if series.op is Op.LEAST else max, []
    for point in samples.bare:
        with suppress(InputError, ValueError):
            if at(series.length, point) <= 100:
                passes = samples.items(series, point)
                top = pick(item for listed in passes for item in listed)
                best.append((point, {k for k, listed in enumerate(passes) if top in listed}))
    region, length = series.scope.space.region, series.length.numerator
    named = [t.numerator for t in series.scope.names.values() if region.is_whole(t.numerator)]
    start = series.start.numerator
    anchors = [ZERO, length, *named, *(x - start for x in named), *(length - x for x in named)]
    anchors += [x - y - start for x, y in product(named, named)] + list(_fitted(best))
    candidates = {str(x + c): x + c for c in (0, -1, 1, -2, 2, -3, 3) for x in anchors}.values()
    return max(candidates, key=lambda c: sum(int(c(*point).p) in ks for point, ks in best))


def _fitted(best: list[tuple[list[fmpq], set[int]]]) -> Iterator[Polynomial]:
    """The first and the last best index, extended from the corner and its neighbours."""
    for pick in (min, max) if best else ():
        (corner, at_corner), slopes = best[0], {}
        for point, indices in best[1:]:
            steps = [
                (k, x - y) for k, (x, y) in enumerate(zip(point, corner, strict=True)) if x != y
            ]
            if len(steps) == 1 and steps[0][1] == 1:
                slopes[steps[0][0]] = pick(indices) - pick(at_corner)
        yield sum((VARIABLES[k] * slope for k, slope in slopes.items()), ZERO + pick(at_corner))
