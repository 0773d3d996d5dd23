"""`sum`, `prod`, `min` and `max` over a range whose length depends on the state."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial, reduce
from typing import TYPE_CHECKING, NamedTuple

from exactgame.checkers.closed_form.amounts import Amount, apply
from exactgame.checkers.closed_form.space import (
    ANY_SIGN,
    NIL,
    NOT_NEGATIVE,
    POSITIVE,
    OpenError,
    Signs,
    Topic,
)
from exactgame.checkers.closed_form.terms import VARIABLES, Term
from exactgame.expressions import Expr, Loop, Op

if TYPE_CHECKING:
    from exactgame.checkers.closed_form.scopes import Scope

MOST_UNROLLED = 300

# How a fold joins its items, how it takes one away, and what it is with none.
GROUPS = {Op.SUM: (Op.ADD, Op.SUBTRACT, 0), Op.PRODUCT: (Op.MULTIPLY, Op.DIVIDE, 1)}
_START, _BEST = "#start", "#best"  # no name in Python begins with #


class Series(NamedTuple):
    """What a loop yields at `length` indices in a row. The first is in the scope, as `_START`."""

    op: Op
    scope: Scope
    loop: Loop
    length: Term

    @property
    def start(self) -> Term:
        return self.scope.names[_START]

    def items(self, offset: Term) -> list[Amount]:
        # The body must mean the same on every region, so it does not see the region's variables.
        own = {name: term for name, term in self.scope.names.items() if not name.startswith("#")}
        names = {**own, self.loop.index: self.start + offset}
        return type(self.scope)(self.scope.context, names, self.scope.f).follow(self.loop.body)[1]

    def total(self, amounts: Iterable[Amount]) -> Amount:
        combine, _, neutral = GROUPS[self.op]
        space = self.scope.space
        return reduce(lambda a, b: apply(space, combine, [a, b]), amounts, Amount(Term.of(neutral)))

    def at(self, offset: Term) -> Term:
        return self.total(self.items(offset)).known(self.scope.space)

    def middle(self, head: int, tail: int) -> tuple[Series, list[Amount]]:
        """The series without its first and last few passes, and what those yield."""
        firsts, lasts = range(head), range(1, tail + 1)
        length = self.length - len(firsts) - len(lasts)
        self.scope.space.require(length, NOT_NEGATIVE, "that a loop is long enough")
        offsets = [*map(Term.of, firsts), *(self.length - k for k in lasts)]
        scope = self.scope.with_names({_START: self.start + len(firsts)})
        ends = [item for offset in offsets for item in self.items(offset)]
        return self._replace(scope=scope, length=length), ends


class SeriesHint(NamedTuple):
    """How to find a sum u(0) + ... + u(n - 1), once `trim` passes are taken off its two ends.

    It telescopes if u(j) = factor·v(j) + G(j + 1) - G(j), where v belongs to an `earlier` sum that
    is trimmed to the same length, and G is the `antidifference` at the loop's index. Either part
    may be missing. With neither, the sum is an atom. A product has · and / in place of + and -.
    """

    trim: tuple[int, int] = (0, 0)
    earlier: int | None = None
    earlier_trim: tuple[int, int] = (0, 0)
    factor: Expr | None = None  # these two call the region's variables #0, #1, ...
    antidifference: Expr | None = None
    signs: Signs = ANY_SIGN  # of every u(j)


def fold(op: Op, scope: Scope, loop: Loop) -> Amount:
    space, start = scope.space, scope.term(loop.start)
    length = Term(space.whole(scope.term(loop.stop) - start))
    space.require(length, NOT_NEGATIVE, "that a range does not run backwards")
    names = {f"#{k}": Term(VARIABLES[k]) for k in range(space.region.size)}
    series = Series(op, scope.with_names({**names, _START: start}), loop, length)
    if length.number is not None and length.number <= MOST_UNROLLED:
        items = series.middle(int(length.number.p), 0)[1]
        return series.total(items) if op in GROUPS else _extreme(series, items)
    return _accumulated(series) if op in GROUPS else _attained(series)


def _extreme(series: Series, items: list[Amount]) -> Amount:
    if not items:
        raise OpenError(series.scope.space, "where a loop's best item is")
    return apply(series.scope.space, Op.MIN if series.op is Op.LEAST else Op.MAX, items)


def _attained(series: Series) -> Amount:
    """The least or greatest item is one that the loop yields, and that no item beats."""
    space, side = series.scope.space, 1 if series.op is Op.GREATEST else -1
    best = Term(space.whole(Term(space.advise(Topic.BEST, series))))
    for inside in (best, series.length - 1 - best):
        space.require(inside, NOT_NEGATIVE, "where a loop's best item is")

    def goal(scopes: list[Scope], j: Term) -> None:
        (scope,), need = scopes, "that no item of a loop beats the best one"
        inner = series._replace(scope=scope)
        top = _extreme(inner, inner.items(scope.names[_BEST])).known(scope.space)
        for item in inner.items(j):
            scope.space.require((top - item.known(scope.space)) * side, NOT_NEGATIVE, need)

    series.scope.with_names({_BEST: best}).for_each(series.length, [], goal)
    return _extreme(series, series.items(best))


def _accumulated(whole: Series) -> Amount:
    space = whole.scope.space
    met: list[tuple[Series, Term]] = space.memo.setdefault(whole.op, [])
    hint: SeriesHint = space.advise(Topic.SERIES, whole, met)
    series, ends = whole.middle(*hint.trim)
    is_atom = hint.earlier is None and hint.antidifference is None
    if is_atom or hint.signs <= NOT_NEGATIVE:
        series.scope.for_each(series.length, [], partial(_has_signs, series, hint.signs))
    if is_atom:
        middle = space.atom((series, 1))
        if not hint.signs <= NOT_NEGATIVE:  # any number is a difference of two that are >= 0
            middle -= space.atom((series, -1))
        met.append((series, middle))
    else:
        middle = _telescoped(series, hint, None if hint.earlier is None else met[hint.earlier])
    if hint.signs <= NOT_NEGATIVE:
        space.assume(
            middle, is_strict=hint.signs <= POSITIVE and space.shows(series.length, POSITIVE)
        )
    return series.total([Amount(middle), *ends])


def _has_signs(series: Series, signs: Signs, scopes: list[Scope], j: Term) -> None:
    (scope,) = scopes
    scope.space.require(series._replace(scope=scope).at(j), signs, "which sign a loop's items have")


def _telescoped(series: Series, hint: SeriesHint, earlier: tuple[Series, Term] | None) -> Term:
    space, undo = series.scope.space, GROUPS[series.op][1]

    def explained(of: Series, other: Term | None, first: Term, last: Term) -> Term:
        """What the hint says that the passes from `first` to `last` - 1 come to."""
        parts = []
        if other is not None:
            factor = hint.factor if of.op is Op.SUM else None
            parts.append(Amount(other * of.scope.term(factor) if factor else other))
        if (antidifference := hint.antidifference) is not None:
            names = ({**of.scope.names, of.loop.index: of.start + j} for j in (last, first))
            scopes = (type(of.scope)(of.scope.context, at_index) for at_index in names)
            parts.append(apply(of.scope.space, undo, [s.amount(antidifference) for s in scopes]))
        return of.total(parts).known(of.scope.space)

    others, other_total = [], None
    if earlier:
        other, ends = earlier[0].middle(*hint.earlier_trim)
        space.require(other.length - series.length, NIL, "that two loops are equally long")
        others = [other]
        other_total = apply(space, undo, [Amount(earlier[1]), other.total(ends)]).known(space)

    def goal(scopes: list[Scope], j: Term) -> None:
        u, *v = (
            s._replace(scope=scope) for s, scope in zip([series, *others], scopes, strict=True)
        )
        claimed = explained(u, v[0].at(j) if v else None, j, j + 1)
        u.scope.space.require(u.at(j) - claimed, NIL, "that a sum telescopes")

    series.scope.for_each(series.length, [other.scope for other in others], goal)
    return explained(series, other_total, Term.of(0), series.length)
