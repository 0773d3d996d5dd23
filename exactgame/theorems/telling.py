"""A checked proof as a few cases that a person can follow, and what an unfinished one leaves open.

The checker's regions are many, since every edge is one. A region is told together with a larger one
if the formulas for that are, exactly, its own too.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase

from exactgame.checkers.closed_form.amounts import Amount
from exactgame.checkers.closed_form.case import Case, is_false
from exactgame.checkers.closed_form.certificate import Task
from exactgame.checkers.closed_form.scopes import Scope
from exactgame.checkers.closed_form.space import ANY_SIGN
from exactgame.checkers.closed_form.terms import Term, variables_of
from exactgame.errors import ExactGameError
from exactgame.expressions import Ask, Block, Branch, Expr, Formula, Op, Return
from exactgame.formulas.knowledge import Knowledge
from exactgame.theorems.budget import Budget
from exactgame.theorems.building import opposite, parts
from exactgame.theorems.concrete import Concrete
from exactgame.theorems.describing import Description
from exactgame.theorems.empty_sums import without_empty_cases
from exactgame.theorems.records import Argument, Induction, OpenCase, Piece, ProofCase, Solution
from exactgame.theorems.search.advisor import Advisor
from exactgame.theorems.search.cases import Search
from exactgame.theorems.search.proof import Attempt
from exactgame.theorems.search.strategies import on_kernel

_MERGING_SECONDS = 2


def argument(attempt: Attempt, checked: Sequence[Case]) -> Argument:
    claim, certificate = attempt.claim, attempt.certificate
    by_task = {task: [case for case in checked if case.task is task] for task in Task}
    search = Search(Concrete(claim), Budget(_MERGING_SECONDS), lambda _: None, blind=0)
    groups: dict[object, list[Case]] = {}
    for case in by_task[Task.EQUATION]:
        groups.setdefault(_end(case.stage, claim.stage), []).append(case)
    induction = None
    if steps := len(by_task[Task.DEFINED]) + len(by_task[Task.LEMMA]):
        lemma = tuple(_statements(claim.lemma.body, ())) if claim.lemma else ()
        bounds = certificate.low, certificate.high
        induction = Induction(certificate.recursion, claim.is_recursive, *bounds, lemma, steps)
    pieces = _pieces(claim.stage)
    over_first = sorted(pieces, key=lambda end: any(entry.asks for entry in end.entries))
    has_cycle = any(case.stage for case in by_task[Task.ENDING])
    closed_form = without_empty_cases(claim, by_task[Task.EQUATION])
    return Argument(
        tuple(_pieces(closed_form).values()),
        certificate.more_states,
        induction,
        tuple(_case(search, pieces[end], groups[end]) for end in over_first if end in groups),
        certificate.levels,
        certificate.way_down if has_cycle else None,
        len(checked),
    )


def _paths(block: Block, conditions: tuple[Expr, ...]) -> Iterator[tuple[Return, tuple[Expr, ...]]]:
    if isinstance(end := block.end, Branch):
        yield from _paths(end.then, (*conditions, end.condition))
        yield from _paths(end.otherwise, (*conditions, opposite(end.condition)))
    elif isinstance(end, Return):
        yield end, _needed(conditions)


def _needed(conditions: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """Without those that follow from the others."""
    kept = list(conditions)
    for condition in conditions:
        knowledge = Knowledge()
        for other in kept:
            if other is not condition:
                knowledge.learn(other, True)
        if knowledge.settles(condition):
            kept.remove(condition)
    return tuple(kept)


def _pieces(formula: Formula) -> dict[Return, Piece]:
    pieces: dict[Return, Piece] = {}
    for end, conditions in _paths(formula.body, ()):
        earlier = pieces[end].where if end in pieces else ()
        # After "x = 0, or", there is no need to say that x != 0.
        needed = tuple(c for c in conditions if (opposite(c),) not in earlier)
        pieces[end] = Piece((*earlier, needed), end.value)
    return pieces


def _statements(block: Block, conditions: tuple[Expr, ...]) -> Iterator[Piece]:
    """What a lemma that is known to be true says, and where."""
    if isinstance(end := block.end, Return):
        if isinstance(end.value, Expr) and end.value.op is not Op.CONSTANT:
            yield Piece((_needed(conditions),), end.value)
    elif isinstance(end, Branch):
        sides = {end.condition: end.then, opposite(end.condition): end.otherwise}
        possible = {condition: side for condition, side in sides.items() if not is_false(side)}
        for condition, side in possible.items():
            if len(possible) == 1:
                yield Piece((_needed(conditions),), condition)
            yield from _statements(
                side, conditions if len(possible) == 1 else (*conditions, condition)
            )


def _blocks(scope: Scope | None, formula: Formula) -> Iterator[Block]:
    assert scope
    yield (block := formula.body)
    while isinstance(end := block.end, Branch):
        yield (block := end.then if scope.holds(end.condition) else end.otherwise)


def _end(scope: Scope | None, formula: Formula) -> Return:
    *_, last = _blocks(scope, formula)
    assert isinstance(last.end, Return)
    return last.end


def _case(search: Search, piece: Piece, regions: list[Case]) -> ProofCase:
    def size(case: Case) -> tuple[int, int]:
        used = {k for value in case.space.region.values for k in variables_of(value)}
        return len(used), len(used - case.space.facts.highs.keys())

    regions = sorted(regions, key=size, reverse=True)
    claim = regions[0].claim
    steps = (step for block in _blocks(regions[0].stage, claim.stage) for step in block.steps)
    calls = list(dict.fromkeys(step.call for step in steps if isinstance(step, Ask)))
    solutions: list[Solution] = []
    for case in regions:
        Advisor(search, case.space.region, case.space)  # the leaf's own hints are used up
        own = _solution(search, case, calls)
        place = next((k for k, other in enumerate(solutions) if _serves(other, case)), None)
        if place is None:
            solutions.append(own)
        else:
            solutions[place] = replace(solutions[place], where=solutions[place].where + own.where)
    if len(solutions) == 1 or len(solutions[0].where) > 1:
        solutions = [*solutions[1:], replace(solutions[0], where=())]
    free = (
        letter
        for letter in ascii_uppercase
        if letter not in (*claim.stage.coordinates, *claim.symbols)
    )
    return ProofCase(piece, dict(zip(calls, free, strict=False)), tuple(solutions))


def _solution(search: Search, case: Case, calls: list[Expr]) -> Solution:
    scope, claim = case.stage, case.claim
    assert scope
    states = {repr([scope.term(arg) for arg in call.args]): call for call in calls}
    described = Description(claim, case.space, states)
    equations = [
        (c, described.expr(scope.term(c))) for c in calls if _is_plain(case, scope.term(c))
    ]
    for choice in parts(_end(scope, claim.stage).entries):
        if choice.asks and choice.op in (Op.MIN, Op.MAX):
            equal = (arg for arg in choice.args if (scope.term(arg) - scope.term(choice)).is_zero)
            equations.append((choice, next(equal)))
    value = case.known[repr(case.state)][1]
    written = _end(case.closed_form, claim.closed_form).value
    assert isinstance(written, Expr)
    return Solution(
        (described.conditions(),),
        tuple(equations),
        _strategies(search, case, described, states),
        described.expr(value) if value.number is not None and not written.asks else written,
    )


def _strategies(
    search: Search, case: Case, described: Description, calls: Mapping[str, Expr]
) -> tuple[tuple[Expr, ...], ...]:
    """In terms of the successors' values, if sums or factorials would make them long."""
    scope, chances = case.stage, [chance for mix in case.strategies for chance in mix]
    assert scope
    matrix = _end(scope, case.claim.stage).value
    if not (isinstance(matrix, Expr) or all(_is_plain(case, chance) for chance in chances)):
        with suppress(ExactGameError):
            space = Advisor(search, case.space.region).space
            unknowns: dict[str, Amount] = {}

            def unknown(_: Case, state: Sequence[Term]) -> Amount:
                if repr(state) not in unknowns:
                    unknowns[repr(state)] = Amount(space.atom((Op.CALL, state, 0, 1)))
                return unknowns[repr(state)]

            general = case.on(space).scope(case.claim.stage, case.state, unknown)
            rows, columns = (
                tuple(k for k, c in enumerate(mix) if not c.is_zero) for mix in case.strategies
            )
            odds = on_kernel([list(map(general.term, row)) for row in matrix], (rows, columns))
            write = Description(case.claim, space, calls).expr
            found = tuple(tuple(write(Term(x, sum(mix))) for x in mix) for mix in odds)
            pairs = zip(chances, (chance for mix in found for chance in mix), strict=True)
            if all((chance - scope.term(expr)).is_zero for chance, expr in pairs):
                return found
    return tuple(tuple(map(described.expr, mix)) for mix in case.strategies)


def _is_plain(case: Case, term: Term) -> bool:
    used = variables_of(term.numerator * term.denominator)
    return max(used, default=-1) < case.space.region.size


def _serves(solution: Solution, case: Case) -> bool:
    scope = case.stage
    assert scope
    with suppress(ExactGameError, KeyError):  # a KeyError is for a letter of another region's
        pairs = [(scope.term(left), right) for left, right in solution.equations]
        pairs.append((case.known[repr(case.state)][1], solution.value))
        for mix, chances in zip(case.strategies, solution.strategies, strict=True):
            pairs += zip(mix, chances, strict=True)
        return all((term - scope.term(expr)).is_zero for term, expr in pairs)
    return False


def open_cases(attempt: Attempt) -> tuple[OpenCase, ...]:
    """The widest come first."""
    found = []
    for error in attempt.left_open:
        described, condition = Description(attempt.claim, error.space), None
        if error.term and error.term.number is None and error.wanted != ANY_SIGN:
            condition = described.comparison(error.term, error.wanted)
        found.append(OpenCase(described.conditions(), error.need, condition))
    return tuple(sorted(found, key=lambda case: sum(c.op is Op.EQUAL for c in case.where)))
