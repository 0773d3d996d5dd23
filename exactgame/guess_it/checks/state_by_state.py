"""The generic solver against the closed form, a state at a time, in rational arithmetic."""

from collections.abc import Iterator
from itertools import product

from flint import fmpq

from exactgame.errors import ExactGameError
from exactgame.guess_it import definition
from exactgame.guess_it.definition import formula_for
from exactgame.guess_it.limits import QUANTITIES
from exactgame.guess_it.routes.fixed_point import as_enclosure, integer_bounds, unit_count
from exactgame.guess_it.routes.rows import in_range
from exactgame.matrix import two_by_two
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.rational import Scalar
from exactgame.progress import Progress
from exactgame.recursive.engine import Engine
from exactgame.recursive.verify_report import Check, FailedState, mismatch
from exactgame.states import State, state_order

_BITS = 128


def state_by_state_checks(max: int, max_digits: int, progress: Progress) -> list[Check]:
    # These values come from the stage games alone; the closed form has no part in them.
    engine = Engine(definition.stage, 2, Effort(_BITS, max_digits))
    return [
        Check(
            "generic solver",
            max**2,
            f"fully mixed and equal to the closed form, up to ({max}, {max})",
            _first(_equilibrium_failures(engine, max, progress)),
        ),
        Check(
            "integer bounds",
            (max + 1) ** 2,
            "agree with the generic solver's values",
            _first(_integer_bound_failures(engine, max)),
        ),
    ]


def _first(failures: Iterator[FailedState]) -> FailedState | None:
    try:
        return next(failures, None)
    except ExactGameError as error:  # the stage function itself is broken
        return FailedState(None, str(error))


def rising_pairs(matrix: two_by_two.Matrix) -> list[tuple[Scalar, Scalar]]:
    """If each pair rises, the best responses chase each other round: there is no saddle point."""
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


def _equilibrium_failures(engine: Engine, max: int, progress: Progress) -> Iterator[FailedState]:
    def f(*state: int) -> Enclosure:
        return engine.value(state)

    states = sorted(product(range(max + 1), repeat=2), key=state_order)
    for done, state in enumerate(states):
        progress("solving each stage game", done, len(states))
        if 0 not in state:
            A, B = definition.successors(f, *state)
            yield from saddle_failures(state, A, B)
            for corner in product(A.corners(), B.corners()):
                yield from _corner_failures(state, *corner)
        # Last, the two whole functions, which also say what the edges and the successors are.
        solved, claimed = f(*state), Enclosure.of(definition.closed_form(f, *state))
        if not solved.overlaps(claimed):
            numbers = {"generic solver": solved, "closed form": claimed}
            yield mismatch(state, "the value differs", numbers)


def _corner_failures(state: State, A: fmpq, B: fmpq) -> Iterator[FailedState]:
    y = fmpq(state[1])
    found = two_by_two.solve_2x2(definition.stage_matrix(A, B, y))
    if found.kind is not two_by_two.Kind.MIXED:
        yield FailedState(state, f"the equilibrium is not fully mixed but {found.kind}")
    for of, solved in zip(QUANTITIES, (found.value, found.row[1], found.column[0]), strict=True):
        claimed = formula_for(of)(A, B, y)
        if Enclosure.of(solved) != claimed:
            numbers = {"generic solver": solved, "closed form": claimed}
            yield mismatch(state, f"the {of} differs", numbers)


def _integer_bound_failures(engine: Engine, max: int) -> Iterator[FailedState]:
    one = unit_count(2, _BITS)
    for state, bounds in sorted(
        in_range((max, max), "value", integer_bounds(one)), key=lambda e: state_order(e[0])
    ):
        enclosure, solved = as_enclosure(bounds, one), engine.value(state)
        if not enclosure.overlaps(solved):
            numbers = {"generic solver": solved, "integer bounds": enclosure}
            yield mismatch(state, "the bounds miss the value", numbers)
