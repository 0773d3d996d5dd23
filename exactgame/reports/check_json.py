"""A check's findings as JSON."""

from exactgame.formats.state_json import state_json
from exactgame.judge.records import CheckReport, Failure, StageGame
from exactgame.numbers.quantity import READABLE_DIGITS, Quantity
from exactgame.numbers.text import format_short
from exactgame.reports.json_output import bound_json, choice_json, dumps, quantity_json


def check_json(report: CheckReport) -> str:
    settings, selection = report.closeness.settings, report.selection
    return dumps(
        {
            "ok": report.ok,
            "subject": report.subject,
            "game": report.game,
            "set": report.parameters,
            "of": report.of,
            "unjudged": report.unjudged,
            "tolerance": format_short(report.tolerance),
            "relative": settings.get("relative"),
            "mod": settings.get("mod"),
            "max": report.max,
            "inputs": report.inputs and str(report.inputs),
            **choice_json(selection),
            "sample": report.sample,
            "range": selection and selection.bounds,
            "default_range": selection is not None and selection.is_default,
            "checked": report.checked,
            "failed": report.failed,
            "reasons": report.reasons,
            "skipped": report.skipped,
            "stopped": report.stopped,
            "max_error": bound_json(report.max_error),
            "worst_state": state_json(report.worst_state),
            "max_share": bound_json(report.max_share),
            "max_share_state": state_json(report.max_share_state),
            "notes": report.notes,
            "diagnosis": report.diagnosis,
            "stage": report.stage and _stage_json(report.stage),
            "replay": report.replay,
            "failures_omitted": report.failed - len(report.failures),
            "failures": [_failure_json(failure) for failure in report.failures],
        }
    )


def _stage_json(stage: StageGame) -> dict[str, object]:
    return {
        "state": state_json(stage.state),
        "base_case": stage.is_base_case,
        "matrix": [[_short_json(entry) for entry in row] for row in stage.entries],
    }


def _failure_json(failure: Failure) -> dict[str, object]:
    return {
        "state": state_json(failure.state),
        "reason": failure.reason,
        "column": failure.column,
        "expected": _short_json(failure.expected),
        "received": failure.received,
        "error": bound_json(failure.error),
        "detail": failure.detail or None,
    }


def _short_json(number: Quantity | int | None) -> dict[str, str | None] | None:
    """Without a long fraction: a thousand of those would fill megabytes."""
    if isinstance(number, int):
        return {"residue": str(number)}
    return None if number is None else quantity_json(number.within(READABLE_DIGITS))
