"""Checks on every state of the range, a diagonal at a time, in ball arithmetic.

Proven bounds settle nearly every state at once. The few that they leave open, such as exact
ties, are decided afterwards in rational arithmetic.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np
from flint import fmpq

from exactgame.errors import UndecidedError
from exactgame.guess_it import definition
from exactgame.guess_it.checks.arb_values import arb_values
from exactgame.guess_it.checks.comparing import Expected
from exactgame.guess_it.checks.float_error import FloatErrors, summary
from exactgame.guess_it.checks.state_by_state import rising_pairs, saddle_failures
from exactgame.guess_it.float_solver import float_diagonals
from exactgame.guess_it.routes.diagonals import Diagonal, true_diagonals
from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.guess_it.values import CardValues
from exactgame.numbers.balls import Balls, as_balls
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.progress import Progress
from exactgame.states import Selection, State, format_state
from exactgame.values.verify_report import (
    Check,
    FailedState,
    FloatError,
    mismatch,
    smallest_failure,
)

_ARB_MAX = 60
_BAND_BITS = 104
_BATCH_STATES = 8000  # on shorter arrays, NumPy spends more time on the call than on the numbers


class WholeRange(NamedTuple):
    checks: list[Check]
    exact: int
    float_error: FloatError


def whole_range_checks(
    bounds: State, max_digits: int, precision: str, tolerance: Fraction, progress: Progress
) -> WholeRange:
    whole, values = Selection(bounds), CardValues("value", max_digits, progress)
    fractions = fitting_fractions(bounds, max_digits, progress)
    exact = {state: value for state, value in fractions.items() if state in whole}
    known = _known_otherwise(bounds, exact, progress)
    errors = FloatErrors(precision, tolerance)
    missed = saddle = None
    batch: list[Diagonal] = []
    close_to_a_guess: list[State] = []
    diagonals = zip(true_diagonals(bounds), float_diagonals(bounds, precision), strict=True)
    with np.errstate(all="ignore"):  # nothing is proven of a nan or an inf, so a check fails
        guesses = definition.guess_chance(Balls.of_floats(np.arange(bounds[1] + 1.0)))
        for diagonal, floats in diagonals:
            progress("sweeping all states", diagonal.total, sum(bounds))
            missed = missed or next(_misses(diagonal, known[diagonal.total]), None)
            batch.append(diagonal)
            if len(batch) * (min(bounds) + 1) >= _BATCH_STATES or diagonal.total == sum(bounds):
                saddle, batch = saddle or next(_saddles(batch), None), []
            close_to_a_guess += _not_above_a_guess(diagonal, guesses)
            errors.add(diagonal, floats)
    float_error = errors.worst()
    by_arb = _arb_range(bounds)
    corner = "" if by_arb == bounds else f", value at {format_state(bounds)}"
    checks = [
        Check(
            "array bounds",
            sum(map(len, known.values())),
            f"agree with every exact fraction, Arb up to {format_state(by_arb)}{corner}",
            missed,
        ),
        Check("no saddle point", prod(bounds), "strict inequalities, on proven bounds", saddle),
        Check(
            "guessing is no better",
            whole.count,
            "f >= 1/(y+1), on proven bounds; ties decided exactly",
            smallest_failure(values, close_to_a_guess, _guess_failure),
        ),
        Check("float solver", whole.count, summary(float_error), errors.first_failure(values)),
    ]
    return WholeRange(checks, len(exact), float_error)


def _arb_range(bounds: State) -> State:
    return tuple(min(bound, _ARB_MAX) for bound in bounds)


def _known_otherwise(
    bounds: State, exact: dict[State, fmpq], progress: Progress
) -> dict[int, list[Expected]]:
    """For each diagonal, f by routes that do not use the arrays."""
    by_arb = arb_values(_arb_range(bounds))
    found = {state: ("Arb", by_arb(*state)) for state in Selection(_arb_range(bounds))}
    found |= {state: ("fraction", Enclosure(value)) for state, value in exact.items()}
    if bounds not in found:  # the last state depends on the longest stretch of the sweep
        values = CardValues("value", 1, progress)
        found[bounds] = "value", dict(values.enclose([bounds], Effort(_BAND_BITS, 1)))[bounds]
    known: dict[int, list[Expected]] = defaultdict(list)
    for state, (source, number) in sorted(found.items()):
        known[sum(state)].append(Expected(source, state, "value", number))
    return known


def _misses(diagonal: Diagonal, known: list[Expected]) -> Iterator[FailedState]:
    for expected in known:
        try:
            bounds = diagonal.values.enclosure(expected.state[0] - diagonal.first_x)
        except UndecidedError as error:
            yield FailedState(expected.state, str(error), undecided=True)
            return
        yield from expected.bounds_failures("bounds", bounds)


def _saddles(batch: list[Diagonal]) -> Iterator[FailedState]:
    A, B, y = map(Balls.join, zip(*((d.A, d.B, d.y) for d in batch), strict=True))
    proven = np.ones(len(y), bool)
    for smaller, larger in rising_pairs(definition.stage_matrix(A, B, y)):
        proven &= as_balls(larger).surely_exceeds(smaller)
    if proven.all():
        return
    states = [d.state(i) for d in batch for i in range(d.interior.start, d.interior.stop)]
    for index in np.flatnonzero(~proven).tolist():
        try:
            box = A.enclosure(index), B.enclosure(index)
        except UndecidedError as error:
            yield FailedState(states[index], str(error), undecided=True)
            return
        yield from saddle_failures(states[index], *box)


def _not_above_a_guess(diagonal: Diagonal, guesses: Balls) -> list[State]:
    """The states at which the bounds do not prove f > 1/(y+1). `guesses` has that for each y."""
    first_y = diagonal.total - diagonal.first_x
    by_x = guesses[first_y + 1 - len(diagonal.values) : first_y + 1][::-1]
    return [diagonal.state(i) for i in np.flatnonzero(~diagonal.values.surely_exceeds(by_x))]


def _guess_failure(state: State, value: Enclosure) -> FailedState | None:
    guess = Fraction(1, state[1] + 1)
    if value >= guess:
        return None
    return mismatch(state, "guessing at once is better", {"playing on": value, "guessing": guess})
