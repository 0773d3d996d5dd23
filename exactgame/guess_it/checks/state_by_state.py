"""The generic solver against the closed form, a state at a time, in rational arithmetic."""

from collections.abc import Callable, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from flint import fmpq

from exactgame.engine.arithmetic import RealArithmetic
from exactgame.engine.depth_first import Engine
from exactgame.errors import ExactGameError
from exactgame.guess_it import definition
from exactgame.guess_it.checks.comparing import Expected, first_failure
from exactgame.guess_it.checks.public_routes import Reference, public_route_checks
from exactgame.guess_it.definition import formula_for
from exactgame.guess_it.limits import QUANTITIES
from exactgame.guess_it.routes.rows import in_range
from exactgame.guess_it.routes.scaled_integers import as_enclosure, integer_bounds, unit_count
from exactgame.matrix import two_by_two
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.rational import Scalar
from exactgame.progress import Progress
from exactgame.signals import watching_signals
from exactgame.states import Selection, State, format_state, state_order
from exactgame.values.verify_report import Check, FailedState, mismatch

_BITS = 128


class _Solved(NamedTuple):
    expected: dict[str, Expected]  # the value, and off the edges the bluff and the call
    failures: list[FailedState]  # where the closed form differs


@watching_signals()  # once, and not at each state
def state_by_state_checks(
    bounds: State, max_digits: int, progress: Progress, *, parallel: bool = False
) -> list[Check]:
    # These values come from the stage games alone; the closed form has no part in them.
    engine = Engine(definition.stage, 2, RealArithmetic(Effort(_BITS, max_digits)))

    def f(*state: int) -> Enclosure:
        return Enclosure.of(engine.value(state))

    states = sorted(Selection(bounds), key=state_order)
    solved: dict[State, _Solved] = {}
    evidence = f"fully mixed and equal to the closed form, up to {format_state(bounds)}"
    try:
        for state in states:
            progress("solving each stage game", len(solved), len(states))
            solved[state] = _solve(f, state)
    except ExactGameError as error:  # the stage is broken, so there is nothing to compare with
        return [Check("generic solver", len(solved), evidence, FailedState(None, str(error)))]
    failures = (failure for found in solved.values() for failure in found.failures)
    reference = {state: found.expected for state, found in solved.items()}
    return [
        Check("generic solver", prod(bounds), evidence, next(failures, None)),
        Check(
            "integer bounds",
            len(states),
            "agree with the generic solver's values",
            first_failure(_integer_bound_failures(reference, bounds)),
        ),
        *public_route_checks(reference, bounds, max_digits, parallel, progress),
    ]


def rising_pairs(matrix: two_by_two.Matrix) -> list[tuple[Scalar, Scalar]]:
    """There is no saddle point if each pair rises: in every cell, a player gains by switching."""
    (a, c), (b, d) = matrix
    return [(a, b), (d, b), (d, c), (a, c)]


def saddle_failures(state: State, A: Enclosure, B: Enclosure) -> Iterator[FailedState]:
    """Nothing, if the stage has no saddle point anywhere in the box of A and B."""
    for pair in rising_pairs(definition.stage_matrix(A, B, state[1])):
        smaller, larger = map(Enclosure.of, pair)
        if not smaller.upper < larger.lower:
            numbers = {"this payoff": smaller, "should be below": larger}
            refuted = smaller.lower >= larger.upper
            failure = mismatch(state, "a saddle point is not ruled out", numbers)
            yield failure if refuted else failure.as_undecided()


def _solve(f: Callable[..., Enclosure], state: State) -> _Solved:
    numbers = {"value": f(*state)}
    failures: list[FailedState] = []
    if 0 not in state:
        A, B = definition.successors(f, *state)
        failures += saddle_failures(state, A, B)
        y, bluffs, calls = fmpq(state[1]), [], []
        for a, b in product(A.corners(), B.corners()):
            found = two_by_two.solve_2x2(definition.stage_matrix(a, b, y))
            failures += _corner_failures(state, a, b, found)
            bluffs.append(found.row[1])
            calls.append(found.column[0])
        # Without a saddle point both chances are monotone in A and in B, so the corners bound them.
        numbers["bluff"] = Enclosure(min(bluffs), max(bluffs))
        numbers["call"] = Enclosure(min(calls), max(calls))
    # The corners test the formulas. This also tests the edges, and which states A and B are.
    claimed = Enclosure.of(definition.closed_form(f, *state))
    if not claimed.overlaps(numbers["value"]):
        both = {"generic solver": numbers["value"], "closed form": claimed}
        failures.append(mismatch(state, "the value differs", both))
    expected = {of: Expected("generic solver", state, of, n) for of, n in numbers.items()}
    return _Solved(expected, failures[:1])


def _corner_failures(
    state: State, A: fmpq, B: fmpq, found: two_by_two.Equilibrium
) -> Iterator[FailedState]:
    if found.kind is not two_by_two.Kind.MIXED:
        yield FailedState(state, f"the equilibrium is not fully mixed but {found.kind}")
    for of, solved in zip(QUANTITIES, (found.value, found.row[1], found.column[0]), strict=True):
        claimed = formula_for(of)(A, B, fmpq(state[1]))
        if Enclosure.of(solved) != claimed:
            numbers = {"generic solver": solved, "closed form": claimed}
            yield mismatch(state, f"the {of} differs", numbers)


def _integer_bound_failures(reference: Reference, bounds: State) -> Iterator[FailedState]:
    one = unit_count(2, _BITS)
    found = dict(in_range(bounds, "value", integer_bounds(one)))
    for state, expected in reference.items():
        enclosure = as_enclosure(found[state], one)
        yield from expected["value"].bounds_failures("integer bounds", enclosure)
