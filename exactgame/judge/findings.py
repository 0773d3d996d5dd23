"""From a solver's answers to the record of what was found."""

import numpy as np

from exactgame.judge.answers import Answers
from exactgame.judge.diagnosis import diagnose
from exactgame.judge.failures import list_failures, stage_game
from exactgame.judge.judge import CODES, PASSED, Judge
from exactgame.judge.records import CheckReport, ErrorMap, Reason, StageGame
from exactgame.judge.request import Request
from exactgame.judge.states import States, smallest, state_at
from exactgame.numbers.balls import Floats

_MOST_SHARPENED = 100_000


def build_report(
    subject: str, request: Request, answers: Answers, absent: States | None = None
) -> CheckReport:
    """`absent` holds the states that should have been answered and were not."""
    judge = Judge(request.truth, answers.claims, request.tolerance)
    absent = judge.states[:0] if absent is None else absent
    codes = np.append(judge.row_codes(), np.full(len(absent), CODES[Reason.MISSING], np.int8))
    for row, mishap in answers.mishaps.items():
        codes[row] = CODES[mishap.reason]
    counts = np.bincount(codes, minlength=len(CODES) + 1).tolist()
    max_error, worst_state = judge.worst_error() or (None, None)
    diagnosis = (*answers.remarks, *diagnose(judge))
    return CheckReport(
        subject=subject,
        game=request.truth.name,
        coordinates=request.truth.coordinates,
        of=request.truth.of,
        tolerance=request.tolerance,
        max=request.max,
        sample=request.selection is not None and request.selection.is_sample,
        checked=len(codes),
        reasons={reason: counts[code] for reason, code in CODES.items() if counts[code]},
        skipped=0,
        stopped=answers.stopped,
        max_error=max_error,
        worst_state=worst_state,
        failures=list_failures(judge, answers.mishaps, absent),
        diagnosis=diagnosis,
        stage=None if diagnosis else _first_wrong_stage(judge, request),
        replay=None,
        error_map=ErrorMap(
            np.concatenate([judge.states, absent]),
            np.append(_estimated_errors(judge), np.full(len(absent), np.nan)),
            codes != PASSED,
        ),
        notes=answers.claims.notes,
    )


def _first_wrong_stage(judge: Judge, request: Request) -> StageGame | None:
    rows = smallest(judge.states, judge.codes[0] == CODES[Reason.WRONG], 1)
    if len(rows) == 0:
        return None
    return stage_game(request.truth, state_at(judge.states, rows[0]))


def _estimated_errors(judge: Judge) -> Floats:
    """An error that cannot be told from 0 is 0, not half of its upper bound."""
    estimates = []
    for screen in judge.screens:
        if len(judge.states) <= _MOST_SHARPENED:
            screen.sharpen(screen.lower == 0)
        middle = np.where(screen.lower > 0, screen.lower / 2 + screen.upper / 2, 0)
        estimates.append(np.where(screen.has_number, middle, np.nan))
    errors: Floats = np.fmax.reduce(estimates)
    return errors
