"""For a closed form that calls itself: how far to unfold it, and where to use the lemma."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product

from exactgame.checkers.closed_form.case import Case, Point
from exactgame.checkers.closed_form.certificate import Task
from exactgame.checkers.closed_form.space import POSITIVE, OpenError
from exactgame.checkers.closed_form.terms import ZERO, Polynomial, Term
from exactgame.expressions import (
    Ask,
    Expr,
    Formula,
)
from exactgame.theorems.search.strategies import solve_linear


def calls_of(formula: Formula) -> list[Expr]:
    """Outside loops, and with a state that does not itself depend on `f`."""
    steps = (step for block in formula.body.blocks() for step in block.steps)
    calls = (step.call for step in steps if isinstance(step, Ask))
    return [call for call in dict.fromkeys(calls) if not any(arg.asks for arg in call.args)]


def asked_state(case: Case, formula: Formula, call: Expr, state: Point) -> list[Term]:
    return [case.scope(formula, state).term(arg) for arg in call.args]


class LemmaUser:
    """`horizon` is how many steps of the ranking are unfolded, counting the state's own."""

    def __init__(self, horizon: int) -> None:
        self._horizon, self._tried = horizon, set[str]()

    def should_unfold(self, case: Case, state: Point) -> bool:
        there, here = (case.rank(case.certificate.recursion, s) for s in (state, case.state))
        above = (sum(there, Term(ZERO)) - sum(here, Term(ZERO))).number
        top = case.certificate.lemma_offset if case.task is Task.LEMMA else 0
        if above is None or (case.task is Task.DEFINED and above >= 0):
            return False
        return bool(
            top - self._horizon < above <= top + (case.task is not Task.LEMMA) * self._horizon
        )

    def next_state(
        self, case: Case, known: Mapping[str, tuple[Point, Term]]
    ) -> list[Polynomial] | None:
        """A state at which the lemma may be assumed, and says something that is of use."""
        for state in self._candidates(case, known):
            if repr(state) not in self._tried:
                self._tried.add(repr(state))
                with suppress(OpenError):
                    case.require_lemma_at(state)
                    return [case.space.whole(x) for x in state]
        return None

    def _candidates(self, case: Case, known: Mapping[str, tuple[Point, Term]]) -> Iterator[Point]:
        lemma = case.claim.lemma
        assert lemma
        if case.task is Task.LEMMA and not case.claim.is_recursive:
            # An explicit closed form has no recursion to follow, so the game's own is followed.
            # Where the game is over, the induction goes back along each coordinate.
            is_over = not case.scope(case.claim.stage, case.state).asks(case.claim.stage.body)
            for call in () if is_over else calls_of(case.claim.stage):
                with suppress(OpenError):
                    yield asked_state(case, case.claim.stage, call, case.state)
            if is_over:
                for k, x in enumerate(case.state):
                    case.space.holds(x, POSITIVE)  # the induction's start is a case of its own
                    yield [*case.state[:k], x - 1, *case.state[k + 1 :]]
            return
        for call, (target, _) in product(calls_of(lemma), list(known.values())):
            with suppress(OpenError):
                state = _preimage(case, lemma, call, target)
                if state and all(repr(s) in known for s in _asked(case, lemma, state)):
                    yield state


def _asked(case: Case, lemma: Formula, state: Point) -> Iterator[Point]:
    """The states that the lemma asks for, on the branches that may be taken."""
    scope, waiting = case.scope(lemma, state), [lemma.body]
    while waiting:
        block = waiting.pop()
        calls = (step.call for step in block.steps if isinstance(step, Ask))
        yield from (asked_state(case, lemma, call, state) for call in calls)
        if condition := getattr(end := block.end, "condition", None):
            sides = [end.then, end.otherwise]  # type: ignore[union-attr]
            with suppress(OpenError):
                sides = sides if condition.asks else [sides[not scope.holds(condition)]]
            waiting += sides


def _preimage(case: Case, lemma: Formula, call: Expr, target: Point) -> Point | None:
    """The state at which the call asks for the target, if its coordinates are linear."""
    arity = len(target)
    units = [[Term.of(int(k == one)) for k in range(arity)] for one in range(-1, arity)]
    origin, *images = (asked_state(case, lemma, call, unit) for unit in units)
    return solve_linear(
        [[*(image[k] - origin[k] for image in images), target[k] - origin[k]] for k in range(arity)]
    )
