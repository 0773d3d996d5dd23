"""One region of states, and what may be assumed there about `f`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from exactgame.checkers.closed_form.amounts import Amount, Mix
from exactgame.checkers.closed_form.certificate import Box, Certificate, Claim, Ranking, Task
from exactgame.checkers.closed_form.scopes import Scope
from exactgame.checkers.closed_form.space import (
    NEGATIVE,
    NIL,
    NOT_NEGATIVE,
    NOT_POSITIVE,
    OpenError,
    Space,
    Topic,
)
from exactgame.checkers.closed_form.terms import VARIABLES, ZERO, Term, variables_of
from exactgame.expressions import COMPARISONS, Block, Branch, Expr, Failure, Formula, Op

Point: TypeAlias = Sequence[Term]


class Case:
    def __init__(self, claim: Claim, certificate: Certificate, task: Task, space: Space) -> None:
        self.claim, self.certificate, self.task, self.space = claim, certificate, task, space
        values, arity = list(map(Term, space.region.values)), len(claim.stage.coordinates)
        self.state = values[:arity]
        self.symbols = dict(zip(claim.symbols, values[arity:], strict=False))
        self.known: dict[str, tuple[Point, Term]] = {}  # the closed form, at the states met so far
        self.stage: Scope | None = None  # these three are kept for telling the proof
        self.closed_form: Scope | None = None
        self.strategies: list[Mix] = []

    def on(self, space: Space) -> Case:
        return Case(self.claim, self.certificate, self.task, space)

    def scope(self, of: Formula, state: Point, f: Callable[..., Amount] | None = None) -> Scope:
        return Scope(self, {**self.symbols, **dict(zip(of.coordinates, state, strict=True))}, f)

    def unfolded(self, state: Point, scope: Scope | None = None) -> Term:
        """The closed form's own formula at the state."""
        closed_form = self.claim.closed_form
        value = (scope or self.scope(closed_form, state)).number(closed_form.body)
        self.known[repr(state)] = state, value
        return value

    def claimed(self, state: Point) -> Amount:
        """The closed form's value. Where it calls itself, that may be an atom within the bounds."""
        if repr(state) not in self.known:
            closed_form = self.claim.closed_form
            asks = self.claim.is_recursive and self.scope(closed_form, state).asks(closed_form.body)
            if asks and not self.space.advise(Topic.UNFOLD, self, state):
                self._require_within(state, self.certificate.domain(self.claim))
                self._require_earlier(state, is_lemma=False)
                self.known[repr(state)] = state, self._within_bounds(state)
            else:
                self.unfolded(state)
            self.use_lemma()
        return Amount(self.known[repr(state)][1])

    def use_lemma(self) -> None:
        while self.claim.lemma and (where := self.space.advise(Topic.LEMMA, self)) is not None:
            self._assume_lemma(self.claim.lemma, [Term(self.space.whole(Term(x))) for x in where])

    def _within_bounds(self, state: Point) -> Term:
        low, high, space = self.certificate.low, self.certificate.high, self.space
        if (first := low or high) is None:
            return space.atom((Op.CALL, state, 0, 1)) - space.atom((Op.CALL, state, None, -1))
        side = 1 if low else -1
        distance = space.atom((Op.CALL, state, first.number, side), is_positive=first.is_strict)
        value = Term.of(first.number) + distance * side
        if low and high:
            space.assume(Term.of(high.number) - value, is_strict=high.is_strict)
        return value

    def require_lemma_at(self, state: Point) -> None:
        self._require_within(state, self.certificate.domain(self.claim)[:1])
        self._require_earlier(state, is_lemma=True)

    def _assume_lemma(self, lemma: Formula, state: Point) -> None:
        """Follow the lemma for as long as its being true leaves only one way to go."""
        self.require_lemma_at(state)
        scope, end = self.scope(lemma, state), lemma.body.end
        while isinstance(end, Branch):
            if end.condition.asks and (is_false(end.then) or is_false(end.otherwise)):
                self._assume(scope, end.condition, holds := is_false(end.otherwise))
            else:
                holds = scope.holds(end.condition)
            end = (end.then if holds else end.otherwise).end
        if isinstance(result := getattr(end, "value", None), Expr) and result.op in COMPARISONS:
            self._assume(scope, result, True)

    def _assume(self, scope: Scope, comparison: Expr, holds: bool) -> None:
        difference, signs = scope.comparison(comparison)
        possible = signs if holds else {-1, 0, 1} - signs
        for side in (1, -1):
            if -side not in possible:
                self.space.assume(difference * side, is_strict=0 not in possible)

    def _require_within(self, state: Point, boxes: Sequence[Box]) -> None:
        def is_within(x: Term, low: int | None, high: int | None) -> bool:
            is_above = low is None or self.space.holds(x - low, NOT_NEGATIVE)
            return is_above and (high is None or self.space.holds(x - high, NOT_POSITIVE))

        for box in boxes:
            if all(is_within(x, *limits) for x, limits in zip(state, box, strict=True)):
                return
        raise OpenError(self.space, "that play stays among the states that the proof covers")

    def rank(self, ranking: Ranking, state: Point) -> list[Term]:
        if any(number.asks for number in ranking):
            raise OpenError(self.space, "that the ranking depends on the state alone")
        return [
            Term(self.space.whole(self.scope(self.claim.stage, state).term(n))) for n in ranking
        ]

    def _order(self, first: Point, second: Point, *, must_end: bool = True) -> int:
        """-1 if the first rank is lower than the second, 0 if it is the same, and 1 if not."""
        for a, b in zip(first, second, strict=True):
            if self.space.holds(a - b, NEGATIVE):
                if must_end and self.space.facts.least(b.numerator) is None:
                    raise OpenError(self.space, "that a ranking has a lower bound", b, NOT_NEGATIVE)
                return -1
            if not self.space.holds(a - b, NIL):
                return 1
        return 0

    def _require_earlier(self, state: Point, *, is_lemma: bool) -> None:
        """Within the induction. Once that is over, its results hold everywhere."""

        def turn(state: Point, is_lemma: bool) -> list[Term]:
            offset = int(self.certificate.lemma_offset) * is_lemma
            rank = self.rank(self.certificate.recursion, state)
            return [*(number + offset for number in rank), Term.of(int(is_lemma))]

        if self.task in (Task.DEFINED, Task.LEMMA):
            own = turn(self.state, self.task is Task.LEMMA)
            if self._order(turn(state, is_lemma), own) >= 0:
                raise OpenError(self.space, "that the closed form's own recursion ends")

    def successor(self, state: Point) -> Amount:
        self._require_within(state, self.certificate.domain(self.claim))
        return self.claimed(state)

    def stays_in_level(self, state: Point) -> bool:
        """False if the state's level is lower, or the game is over there."""
        there, here = (self.rank(self.certificate.levels, s) for s in (state, self.state))
        with suppress(OpenError):  # this spares the cases that the next question needs
            if self._order(there, here) < 0:
                return False
        if not self.scope(self.claim.stage, state).asks(self.claim.stage.body):
            return False
        if self._order(there, here) != 0 or not all(self._stays_near(x, here) for x in state):
            raise OpenError(self.space, "that play can reach only finitely many states")
        return True

    def ranked_successor(self, state: Point) -> Amount:
        if not self.stays_in_level(state):
            return self.claimed(state)
        there, here = (self.rank(self.certificate.way_down, s) for s in (state, self.state))
        is_lower = self._order(there, here, must_end=False) < 0
        return Amount(self.claimed(state).term, Term.of(1), is_lower)

    def _stays_near(self, coordinate: Term, level: Point) -> bool:
        """Whether its size is bounded by the level and the symbols, or by a present coordinate's.

        If that holds for every move within a level, then no coordinate can grow without bound.
        """
        space = self.space
        fixed = [ZERO, *(term.numerator for term in (*level, *self.symbols.values()))]
        return all(
            any(space.facts.least(s * c - VARIABLES[k]) is not None for c in fixed for s in (1, -1))
            for k in variables_of(coordinate.numerator)
        ) or any(space.shows(x * x - coordinate * coordinate, NOT_NEGATIVE) for x in self.state)


def is_false(block: Block) -> bool:
    """Whether a lemma that gets here has surely failed."""
    value = getattr(block.end, "value", None)
    is_nil = isinstance(value, Expr) and value.op is Op.CONSTANT and not value.data
    return is_nil or isinstance(block.end, Failure)
