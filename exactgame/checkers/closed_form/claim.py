"""That a closed form C is a game's value at every state.

The *domain* holds the states with no negative coordinate, and any further boxes of states that the
certificate adds. On all of it, and for all values of the symbols, four things are shown:

1. `DEFINED`: if C calls itself, then its recursion ends, in a number within the bounds.
2. `LEMMA`: the lemma holds, where no coordinate is negative. This and the first are one induction.
   Each may be assumed only where it is lower in the ranking `recursion`.
3. `EQUATION`: with C in place of `f`, the stage's value is C, and it asks only for the domain.
4. `ENDING`: these equations have no other solution. No move rises in the ranking `levels`, and
   the lower levels are known by induction. Within a level, play can reach only finitely many
   states, and the argument in `amounts.py` applies.

A ranking is a tuple of whole numbers, compared from the left. There is no endless descent, because
a number counts as falling only on a region where it has a lower bound, and the regions are finite
in number.
"""

from functools import partial

from exactgame.checkers.closed_form.amounts import Amount, play
from exactgame.checkers.closed_form.case import Case
from exactgame.checkers.closed_form.certificate import Box, Certificate, Claim, Task
from exactgame.checkers.closed_form.regions import Region
from exactgame.checkers.closed_form.scopes import Scope
from exactgame.checkers.closed_form.space import (
    NEGATIVE,
    NIL,
    NOT_NEGATIVE,
    NOT_POSITIVE,
    NOT_ZERO,
    POSITIVE,
    Space,
    check_cases,
)
from exactgame.checkers.closed_form.terms import Fact, Term
from exactgame.errors import UndecidedError
from exactgame.expressions import Expr, Return


def check(claim: Claim, certificate: Certificate) -> list[Case]:
    """Return only if the claim is proved. The cases are for telling the proof."""
    return [
        case
        for task, box in tasks(claim, certificate)
        for case in check_cases(
            region_of(claim, box),
            certificate.cases[task, box],
            partial(show, claim, certificate, task),
        )
    ]


def tasks(claim: Claim, certificate: Certificate) -> list[tuple[Task, Box]]:
    boxes = certificate.domain(claim)
    return [
        *((Task.DEFINED, box) for box in boxes if claim.is_recursive),
        *((Task.LEMMA, box) for box in boxes[:1] if claim.lemma),
        *((task, box) for task in (Task.EQUATION, Task.ENDING) for box in boxes),
    ]


def region_of(claim: Claim, box: Box) -> Region:
    """Its values are the coordinates, and then the symbols."""
    region, limits = Region(), []
    for _, (low, high) in zip(claim.stage.coordinates, box, strict=True):
        region, distance = region.with_variable()
        if not region.is_whole(value := high - distance if low is None else low + distance):
            raise UndecidedError("a box of states has whole bounds")
        region = region.with_values([value])
        limits += [] if high is None else [(high - value, False)]
    for interval in claim.symbols.values():
        region, value = region.with_variable(is_whole=interval is None)
        if interval:
            first, last = (Term.of(end).numerator for end in interval)
            limits += [(value, True), (last - first - value, True)]
            value = first + value
        region = region.with_values([value])
    return region.with_facts([Fact(*limit) for limit in limits])


def show(claim: Claim, certificate: Certificate, task: Task, space: Space) -> Case:
    case = Case(claim, certificate, task, space)
    _GOALS[task](case)
    return case


def _defined(case: Case) -> None:
    value = case.unfolded(case.state)
    if not case.scope(case.claim.closed_form, case.state).asks(case.claim.closed_form.body):
        return
    for bound, side in ((case.certificate.low, 1), (case.certificate.high, -1)):
        if bound:
            wanted = POSITIVE if bound.is_strict else NOT_NEGATIVE
            distance = (value - Term.of(bound.number)) * side
            case.space.require(distance, wanted, "that the closed form stays within bounds")


def _lemma(case: Case) -> None:
    assert case.claim.lemma
    scope = case.scope(case.claim.lemma, case.state)
    case.space.require(scope.number(case.claim.lemma.body), NOT_ZERO, "that the lemma holds")


def _equation(case: Case) -> None:
    stage = case.scope(case.claim.stage, case.state, Case.successor)
    stage.asks(case.claim.stage.body)  # so that the game's own cases are told apart first
    case.closed_form = case.scope(case.claim.closed_form, case.state)
    claimed = case.unfolded(case.state, case.closed_form)
    case.use_lemma()
    value = _stage(case, stage)
    case.space.require(value.term - claimed, NIL, "that the stage's value is the closed form")


def _ending(case: Case) -> None:
    stage = case.claim.stage
    if not any(case.scope(stage, case.state).visit_calls(stage.body, Case.stays_in_level)):
        return
    value = _stage(case, case.scope(case.claim.stage, case.state, Case.ranked_successor))
    if value.weight is not None:
        need = "that the chances of staying on a cycle add up to at most 1"
        case.space.require(value.weight - 1, NOT_POSITIVE, need)
        if not value.falls_short:
            case.space.require(value.weight - 1, NEGATIVE, "that play cannot go round for ever")


def _stage(case: Case, scope: Scope) -> Amount:
    end, amounts = scope.follow(case.claim.stage.body)
    assert isinstance(end, Return)
    case.stage = scope
    if isinstance(end.value, Expr):
        return amounts[0]
    value, *case.strategies = play(case.space, [list(map(scope.amount, row)) for row in end.value])
    return value


_GOALS = {
    Task.DEFINED: _defined,
    Task.LEMMA: _lemma,
    Task.EQUATION: _equation,
    Task.ENDING: _ending,
}
