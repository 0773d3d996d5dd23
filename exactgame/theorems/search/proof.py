"""The search as a whole: the domain, the rankings and the bounds, and then each task's cases."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial
from itertools import islice, product

from exactgame.checkers.closed_form.case import Case
from exactgame.checkers.closed_form.certificate import Bound, Certificate, Claim, Task
from exactgame.checkers.closed_form.claim import region_of, show, tasks
from exactgame.checkers.closed_form.space import OpenError
from exactgame.errors import InputError, UndecidedError
from exactgame.theorems.budget import Budget, OutOfTimeError
from exactgame.theorems.concrete import Concrete, Instance
from exactgame.theorems.search.advisor import Advisor
from exactgame.theorems.search.cases import Search
from exactgame.theorems.search.lemmas import asked_state, calls_of
from exactgame.theorems.search.moves import survey
from exactgame.theorems.search.own_lemmas import own_lemmas
from exactgame.theorems.search.rankings import as_ranking, levels, ways_down

_WIDEST_BOUNDS = 10  # values that spread further at small states most likely have no bound


@dataclass
class Attempt:
    """The certificate is complete unless a task is `stuck`."""

    claim: Claim
    certificate: Certificate
    stuck: Task | None = None
    left_open: list[OpenError] = field(default_factory=list)
    ran_out_of_time: bool = False


def find_proof(claim: Claim, budget: Budget, inspect: Callable[[list[Instance]], None]) -> Attempt:
    search = Search(Concrete(claim), budget, inspect)
    try:
        surveying = replace(search, budget=budget.share(0.5), blind=1, left_open=[])
        more_states, moves, own_moves = survey(surveying)
    except (OutOfTimeError, UndecidedError):
        more_states, moves, own_moves = (), [], []
    ranked, cyclic = levels(moves)
    total = (1,) * len(claim.stage.coordinates)
    recursion = as_ranking(claim, levels(own_moves)[0] if claim.is_recursive else ranked or [total])
    plan = Certificate(more_states, recursion=recursion, levels=as_ranking(claim, ranked))
    solved = _best_of(_solving(search, plan))
    if solved.stuck:
        return solved
    search = replace(search, concrete=Concrete(solved.claim))
    ways = [as_ranking(claim, way) for way in ways_down(moves, cyclic)]
    return _best_of(
        _attempt(effort, replace(solved.certificate, way_down=way), [Task.ENDING])
        for effort in _efforts(search)
        for way in ways
    )


def _efforts(search: Search) -> Iterator[Search]:
    """Cheap tries come first. Each gets a share of the time that is left."""
    horizons = (1, 2, 3) if search.concrete.claim.is_recursive else (1,)
    for blind, horizon in product((0, 1, 3), horizons):
        yield replace(search, blind=blind, horizon=horizon, goes_on=(blind, horizon) == (0, 1))


def _solving(search: Search, plan: Certificate) -> Iterator[Attempt]:
    """Tries at all but the ending."""
    claim = search.concrete.claim
    bounds = list(_bounds(search, plan)) if claim.is_recursive else [(None, None)]

    @cache
    def helped() -> list[Concrete]:
        lemmas = () if claim.lemma else own_lemmas(search.concrete, _small(search, plan))
        return [Concrete(replace(claim, lemma=lemma)) for lemma in lemmas]

    def efforts() -> Iterator[Search]:
        for effort in _efforts(search):
            yield effort
            yield from (replace(effort, concrete=one, goes_on=False) for one in helped())

    for effort in efforts():
        offset = _lemma_offset(effort, plan)
        for low, high in bounds:
            full = replace(plan, low=low, high=high, lemma_offset=offset)
            yield (attempt := _attempt(effort, full, [Task.DEFINED, Task.LEMMA, Task.EQUATION]))
            if attempt.stuck is not Task.DEFINED:
                break


def _best_of(attempts: Iterable[Attempt]) -> Attempt:
    """The first that succeeds, or else the first that got furthest with the user's own claim."""
    failed = []
    for attempt in attempts:
        if not attempt.stuck:
            return attempt
        failed.append(attempt)
    own = (one for one in failed if one.claim is failed[0].claim)
    return max(own, key=lambda one: ([*Task, None].index(one.stuck), bool(one.left_open)))


def _attempt(search: Search, plan: Certificate, wanted: Sequence[Task]) -> Attempt:
    claim, cases = search.concrete.claim, dict(plan.cases)
    search = replace(search, budget=search.budget.share(0.85), left_open=[])
    for task, box in tasks(claim, plan):
        if task in wanted:
            try:
                tree = search.whole_tree(region_of(claim, box), partial(show, claim, plan, task))
            except OutOfTimeError:
                return Attempt(claim, plan, task, search.left_open, ran_out_of_time=True)
            except UndecidedError:  # the region has too many variables
                tree = None
            if tree is None:
                return Attempt(claim, plan, task, search.left_open)
            cases[task, box] = tree
    return Attempt(claim, replace(plan, cases=cases))


def _general_case(search: Search, plan: Certificate) -> tuple[Advisor, Case]:
    claim = search.concrete.claim
    advisor = Advisor(search, region_of(claim, plan.domain(claim)[0]))
    return advisor, Case(claim, plan, Task.LEMMA, advisor.space)


def _lemma_offset(search: Search, plan: Certificate) -> int:
    """The lemma at a state comes right after the highest of the states that it speaks of."""
    if not ((lemma := search.concrete.claim.lemma) and plan.recursion):
        return 0
    case, offsets = _general_case(search, plan)[1], []
    for call in calls_of(lemma):
        with suppress(OpenError, OutOfTimeError):
            there = asked_state(case, lemma, call, case.state)
            above = case.rank(plan.recursion, there)[0] - case.rank(plan.recursion, case.state)[0]
            offsets += [] if above.number is None else [int(above.number.p)]
    return max(offsets, default=0)


def _small(search: Search, plan: Certificate) -> list[Instance]:
    arity = len(search.concrete.claim.stage.coordinates)
    samples = _general_case(search, plan)[0].samples.instances()
    settings = list(dict.fromkeys(sample.parameters for sample in samples))[:6]
    states = product(range(max(4, round(50 ** (1 / max(arity, 1))))), repeat=arity)
    return [Instance(*pair) for pair in product(islice(states, 300), settings)]


def _bounds(search: Search, plan: Certificate) -> Iterator[tuple[Bound | None, Bound | None]]:
    """Whole numbers around the closed form's values, at small states where it calls itself."""
    concrete, values = search.concrete, []
    for at in _small(search, plan):
        with suppress(InputError):
            values += (
                [concrete.claimed(at)]
                if concrete.successors(concrete.claim.closed_form, at)
                else []
            )
    if values:
        low, high = (
            Bound(Fraction(end), end not in values)
            for end in (math.floor(min(values)), math.ceil(max(values)))
        )
        loose = low._replace(is_strict=False), high._replace(is_strict=False)
        options = [(low, high), loose] if high.number - low.number <= _WIDEST_BOUNDS else []
        yield from dict.fromkeys([*options, (low, None), (loose[0], None), (None, loose[1])])
    yield None, None
