"""Checks on every state of the range, a diagonal at a time, in ball arithmetic.

Proven bounds settle nearly every state at once. The few that they leave open, such as exact
ties, are decided afterwards in rational arithmetic.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from flint import fmpq

from exactgame.errors import UndecidedError
from exactgame.guess_it import definition
from exactgame.guess_it.checks.float_error import FloatErrors, summary
from exactgame.guess_it.checks.state_by_state import rising_pairs, saddle_failures
from exactgame.guess_it.float_solver import float_diagonals
from exactgame.guess_it.routes.diagonals import Diagonal, true_diagonals
from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.guess_it.values import CardValues
from exactgame.numbers.balls import Balls, as_balls
from exactgame.numbers.enclosure import Enclosure
from exactgame.progress import Progress
from exactgame.recursive.verify_report import (
    Check,
    FailedState,
    FloatError,
    mismatch,
    smallest_failure,
)
from exactgame.states import State

_BATCH_STATES = 8000  # on shorter arrays, NumPy spends more time on the call than on the numbers


class WholeRange(NamedTuple):
    checks: list[Check]
    exact: int
    float_error: FloatError


def whole_range_checks(
    max: int, max_digits: int, precision: str, tolerance: Fraction, progress: Progress
) -> WholeRange:
    truth = CardValues("value", max_digits, progress)
    fractions = fitting_fractions((max, max), max_digits, progress)
    fractions_on: dict[int, dict[State, fmpq]] = defaultdict(dict)
    for state, value in fractions.items():
        fractions_on[sum(state)][state] = value
    errors = FloatErrors(precision, tolerance)
    missed = saddle = None
    batch: list[Diagonal] = []
    close_to_a_guess: list[State] = []
    diagonals = zip(true_diagonals((max, max)), float_diagonals((max, max), precision), strict=True)
    with np.errstate(all="ignore"):  # nothing is proven of a nan or an inf, so a check fails
        guesses = definition.guess_chance(Balls.of_floats(np.arange(max + 1, dtype=np.float64)))
        for diagonal, floats in diagonals:
            progress("sweeping all states", diagonal.total, 2 * max)
            missed = missed or next(_misses(diagonal, fractions_on[diagonal.total]), None)
            batch.append(diagonal)
            if len(batch) * max >= _BATCH_STATES or diagonal.total == 2 * max:
                saddle, batch = saddle or next(_saddles(batch), None), []
            close_to_a_guess += _not_above_a_guess(diagonal, guesses)
            errors.add(diagonal, floats)
    states = (max + 1) ** 2
    float_error = errors.worst()
    checks = [
        Check(
            "array bounds",
            len(fractions),
            "contain every exact fraction",
            missed,
        ),
        Check(
            "no saddle point",
            max**2,
            "strict inequalities, on proven bounds",
            saddle,
        ),
        Check(
            "guessing is no better",
            states,
            "f >= 1/(y+1), on proven bounds; ties decided exactly",
            smallest_failure(truth, close_to_a_guess, _guess_failure),
        ),
        Check("float solver", states, summary(float_error), errors.first_failure(truth)),
    ]
    return WholeRange(checks, len(fractions), float_error)


def _misses(diagonal: Diagonal, fractions: dict[State, fmpq]) -> Iterator[FailedState]:
    for state, value in sorted(fractions.items()):
        try:
            bounds = diagonal.values.enclosure(state[0] - diagonal.first_x)
        except UndecidedError as error:
            yield FailedState(state, str(error), undecided=True)
            return
        if not bounds.overlaps(Enclosure(value)):
            yield mismatch(
                state, "the bounds miss the value", {"fraction": value, "bounds": bounds}
            )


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
    first_y = diagonal.total - diagonal.first_x
    by_x = guesses[first_y + 1 - len(diagonal.values) : first_y + 1][::-1]
    return [diagonal.state(i) for i in np.flatnonzero(~diagonal.values.surely_exceeds(by_x))]


def _guess_failure(state: State, value: Enclosure) -> FailedState | None:
    guess = Fraction(1, state[1] + 1)
    if value >= guess:
        return None
    return mismatch(state, "guessing at once is better", {"playing on": value, "guessing": guess})
