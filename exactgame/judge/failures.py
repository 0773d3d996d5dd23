"""The smallest failures in full: what was expected, what came, and the game played there."""

import math
from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from exactgame.errors import UndecidedError
from exactgame.judge.error_bounds import ErrorBounds
from exactgame.judge.judge import (
    CODES,
    PASSED,
    Judge,
    sharp_upper_bound,
    two_digits,
)
from exactgame.judge.records import Failure, Mishap, Reason, StageGame
from exactgame.judge.states import Rows, States, each_state, smallest, state_at
from exactgame.limits import DEFAULT_DIGITS
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import quoted
from exactgame.recursive.values import GameValues
from exactgame.states import State, state_order

MAX_LISTED = 1000

_RECEIVED_WIDTH = 40
_MOST_DIGITS = 100
_STAGE_DIGITS = 12
_REASONS = {code: reason for reason, code in CODES.items()}


def list_failures(
    judge: Judge, mishaps: Mapping[int, Mishap], absent: States
) -> tuple[Failure, ...]:
    failing = judge.codes != PASSED
    rows = smallest(judge.states, failing.any(axis=0), MAX_LISTED)
    first_column = failing[:, rows].argmax(axis=0)
    failures = _absent_failures(judge.truth, absent)
    for index in range(len(judge.screens)):
        failures += _column_failures(judge, index, rows[first_column == index], mishaps)
    return tuple(sorted(failures, key=lambda failure: state_order(failure.state))[:MAX_LISTED])


def _absent_failures(truth: GameValues, absent: States) -> list[Failure]:
    states = list(each_state(absent[smallest(absent, np.ones(len(absent), bool), MAX_LISTED)]))
    if not states:
        return []
    expected = truth.decide(states, lambda state, value: Quantity.of(value, DEFAULT_DIGITS))
    return [
        Failure(state, Reason.MISSING, "value", expected.get(state), None, None, "not in the file")
        for state in states
    ]


def _column_failures(
    judge: Judge, index: int, rows: Rows, mishaps: Mapping[int, Mishap]
) -> list[Failure]:
    screen, codes = judge.screens[index], judge.codes[index]

    def compare(row: int, true: Enclosure) -> tuple[Quantity, Fraction | None]:
        if codes[row] != CODES[Reason.WRONG]:
            return Quantity.of(true, DEFAULT_DIGITS), None
        error = two_digits(sharp_upper_bound(abs(true - screen.exact(row))))
        # Enough digits to show where the two numbers part.
        zeros = round(math.log10(error.denominator) - math.log10(error.numerator))
        return Quantity.of(true, min(max(DEFAULT_DIGITS, zeros + 3), _MOST_DIGITS)), error

    comparisons = judge.ask(screen, rows, compare)
    failures = []
    for row in rows.tolist():
        reason, detail = mishaps.get(row) or _explain(screen, row, _REASONS[codes[row]])
        expected, error = comparisons.get(row, (None, None))
        state, received = state_at(judge.states, row), _shortened(screen.column.text(row))
        failures.append(Failure(state, reason, screen.name, expected, received, error, detail))
    return failures


def _explain(screen: ErrorBounds, row: int, reason: Reason) -> Mishap:
    details = {
        Reason.MALFORMED: f"{quoted(screen.column.text(row))} is not a finite number",
        Reason.MISSING: "the cell is blank",
        Reason.UNDECIDED: "the error is too close to the tolerance to tell on which side it lies",
    }
    return Mishap(reason, details.get(reason, ""))


def _shortened(text: str) -> str | None:
    if len(text) <= _RECEIVED_WIDTH:
        return text or None
    # The end may hold an exponent.
    return f"{text[: _RECEIVED_WIDTH - 13]}...{text[-6:]}"


def stage_game(truth: GameValues, state: State) -> StageGame | None:
    try:
        stage = truth.stage(state)
        matrix = [] if isinstance(stage, Enclosure) else stage
        entries = tuple(tuple(Quantity.of(e, _STAGE_DIGITS) for e in row) for row in matrix)
    except UndecidedError:
        return None
    return StageGame(state, entries, *truth.labels(state))
