"""The smallest failures in full: what was expected, what came, and the game played there."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from exactgame.errors import ExactGameError
from exactgame.formats.claims import Claims
from exactgame.formats.columns import Column
from exactgame.judge.judge import CODES, PASSED, Comparison, Judge
from exactgame.judge.panel import Panel, judge_for
from exactgame.judge.records import Failure, Mishap, Reason, StageGame
from exactgame.judge.request import Request
from exactgame.judge.states import RowNumbers, States, smallest, state_at
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import quoted
from exactgame.states import State, state_order
from exactgame.values.game_values import GameValues

MAX_LISTED = 1000

_RECEIVED_WIDTH = 40
_STAGE_DIGITS = 12
_REASONS = {code: reason for reason, code in CODES.items()}


def list_failures(
    request: Request, panel: Panel, mishaps: Mapping[State, Mishap], absent: States
) -> tuple[Failure, ...]:
    listed = smallest(panel.parts[0].judge.states, panel.codes != PASSED, MAX_LISTED)
    failures = list(_absent_failures(request, absent))
    for place, (judge, rows) in enumerate(panel.parts):
        own_rows = np.searchsorted(rows, listed[panel.blamed[listed] == place])
        for failure in _failures(judge, own_rows):
            if len(request.quantities) > 1 and failure.column == "value":
                failure = replace(failure, column=judge.game.of)
            if mishap := mishaps.get(failure.state):
                failure = replace(failure, reason=mishap.reason, detail=mishap.detail)
            failures.append(failure)
    return tuple(sorted(failures, key=lambda failure: state_order(failure.state))[:MAX_LISTED])


def _absent_failures(request: Request, absent: States) -> Iterator[Failure]:
    """They are judged as blank cells, for the numbers that were expected."""
    states = absent[smallest(absent, np.ones(len(absent), bool), MAX_LISTED)]
    if len(states):
        blanks = Claims(states, Column([""] * len(states)))
        judge = judge_for(request.game, blanks, request.closeness)
        for failure in _failures(judge, np.arange(len(states))):
            yield replace(failure, detail="not in the results")


def _failures(judge: Judge, rows: RowNumbers) -> Iterator[Failure]:
    first_failing = (judge.codes[:, rows] != PASSED).argmax(axis=0)
    for index, (name, column) in enumerate(judge.columns.items()):
        own_rows = rows[first_failing == index]
        comparisons = judge.compare(index, own_rows)
        for row in own_rows.tolist():
            reason, text = _REASONS[judge.codes[index, row]], column.text(row)
            expected, error, detail = comparisons.get(row, Comparison())
            state, detail = state_at(judge.states, row), detail or _usual_detail(reason, text)
            yield Failure(state, reason, name, expected, _shortened(text), error, detail)


def _usual_detail(reason: Reason, text: str) -> str:
    details = {
        Reason.MALFORMED: f"{quoted(text)} is not a finite number",
        Reason.MISSING: "no number was given",
        Reason.UNDECIDED: "the error is too close to the tolerance to tell on which side it lies",
    }
    return details.get(reason, "")


def _shortened(text: str) -> str | None:
    if len(text) <= _RECEIVED_WIDTH:
        return text or None
    # Cut from the middle, since the end may hold an exponent.
    return f"{text[: _RECEIVED_WIDTH - 13]}...{text[-6:]}"


def stage_game(game: GameValues, state: State) -> StageGame | None:
    """None if the true values there are out of reach, which must not cost the verdict."""
    try:
        stage = game.stage(state)
        matrix = [] if isinstance(stage, Enclosure) else stage
        entries = tuple(tuple(Quantity.of(e, _STAGE_DIGITS) for e in row) for row in matrix)
    except ExactGameError:
        return None
    return StageGame(state, entries, *game.labels(state), game.is_base_case(state))
