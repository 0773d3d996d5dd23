"""From a solver's answers to the record of what was found."""

from collections.abc import Iterator

import numpy as np

from exactgame.judge.answers import Answers
from exactgame.judge.failures import list_failures, stage_game
from exactgame.judge.judge import CODES, PASSED, Codes, Worst
from exactgame.judge.panel import Panel
from exactgame.judge.records import CheckReport, ErrorMap, Reason, StageGame
from exactgame.judge.request import Request
from exactgame.judge.spelling import spelling_note
from exactgame.judge.states import States, having, smallest, state_at
from exactgame.judge.worst import worst_of

_MEANINGS = {"complement": "the second number, 1 - f,", "fraction": "the fraction"}


def build_report(
    subject: str, request: Request, answers: Answers, absent: States | None = None
) -> CheckReport:
    """`absent` holds the states that should have been answered and were not."""
    claims, panel, selection = answers.claims, Panel(request, answers.claims), request.selection
    if answers.starts is not None:
        panel.fail_once(answers.starts)
    absent = claims.states[:0] if absent is None else absent
    codes = np.append(panel.codes, np.full(len(absent), CODES[Reason.MISSING], np.int8))
    for row, mishap in answers.mishaps.items():
        codes[row] = CODES[mishap.reason]
    mishaps = {state_at(claims.states, row): mishap for row, mishap in answers.mishaps.items()}
    counts = np.bincount(codes, minlength=len(CODES) + 1).tolist()
    error = _worst(panel, as_share=False)
    share = _worst(panel, as_share=True) if request.closeness.relative else None
    diagnosis = (*answers.remarks, *_diagnose(request, panel))
    errors = np.full(len(codes), np.nan)
    for judge, rows in panel.parts:
        errors[rows] = np.fmax(errors[rows], judge.plotted_errors())
    return CheckReport(
        subject=subject,
        game=request.game.name,
        coordinates=request.game.coordinates,
        of=request.of,
        tolerance=request.closeness.absolute,
        max=selection.max if selection and selection.listed is None else None,
        sample=selection is not None and selection.is_sample,
        checked=len(codes),
        reasons={reason: counts[code] for reason, code in CODES.items() if counts[code]},
        skipped=0,
        stopped=answers.stopped,
        max_error=error.bound if error else None,
        worst_state=error.state if error else None,
        failures=list_failures(request, panel, mishaps, absent),
        diagnosis=diagnosis,
        stage=None if diagnosis else _first_wrong_stage(panel),
        replay=None,
        error_map=ErrorMap(np.concatenate([claims.states, absent]), errors, codes != PASSED),
        notes=(
            *claims.notes,
            *_edge_notes(request, claims.states),
            *_spelling_notes(request, answers, codes),
        ),
        closeness=request.closeness,
        selection=selection,
        parameters=request.parameters,
        judged=request.quantities,
        unjudged=tuple(name for name in claims.others if name not in request.quantities),
        max_share=share.bound if share else None,
        max_share_state=share.state if share else None,
    )


def _worst(panel: Panel, *, as_share: bool) -> Worst | None:
    return worst_of([w for judge, _ in panel.parts for w in judge.worst_errors(as_share=as_share)])


def _diagnose(request: Request, panel: Panel) -> list[str]:
    """Explain the first column with a wrong number, or else the malformed values."""
    for place, (judge, _) in enumerate(panel.parts):
        for index, name in enumerate(judge.columns):
            if (judge.codes[index] == CODES[Reason.WRONG]).any():
                meaning = _MEANINGS.get(name, f"the {judge.game.of}")
                opening = [f"No value is wrong, but {meaning} is."] if place or index else []
                return [*opening, *judge.diagnose(index)]
    first = panel.parts[0].judge
    return first.diagnose(0) if first.codes[0].any() else []


def _first_wrong_stage(panel: Panel) -> StageGame | None:
    judge = panel.parts[0].judge
    rows = smallest(judge.states, judge.codes[0] == CODES[Reason.WRONG], 1)
    return stage_game(judge.game, state_at(judge.states, rows[0])) if len(rows) else None


def _spelling_notes(request: Request, answers: Answers, codes: Codes) -> Iterator[str]:
    if rows := [row for row in answers.unusual if codes[row] == PASSED]:
        state, word = state_at(answers.claims.states, rows[0]), answers.unusual[rows[0]]
        residues = request.closeness.prime is not None
        yield spelling_note(request.game, state, word, len(rows), residues=residues)


def _edge_notes(request: Request, states: States) -> Iterator[str]:
    lacking: dict[int, list[str]] = {}
    for quantity in request.quantities[1:]:
        if count := np.count_nonzero(~having(request.game.asking(quantity), states)):
            lacking.setdefault(int(count), []).append(quantity)
    yield from (edge_note(quantities, count) for count, quantities in lacking.items())


def edge_note(quantities: list[str], count: int) -> str:
    edges = "1 edge state, which has" if count == 1 else f"{count:,} edge states, which have"
    return f"Skipped: the {' and '.join(quantities)} at {edges} none."
