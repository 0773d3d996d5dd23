"""A check's findings as text, JSON and JUnit XML, and the list of written test cases."""

from collections.abc import Iterator
from fractions import Fraction

from exactgame.guess_it.limits import CONTEST_MAX
from exactgame.judge.records import CaseFiles, CheckReport, Failure, StageGame
from exactgame.numbers.quantity import READABLE_DIGITS, Quantity
from exactgame.numbers.text import format_bound, format_short
from exactgame.reports.json_output import bound_json, dumps, quantity_json
from exactgame.reports.junit import JUnitCase, junit_xml
from exactgame.reports.terminal import printable
from exactgame.states import format_state

_FAILURES_IN_TEXT = 5
_FAILURES_IN_JUNIT = 100
_STAGE_SIDE = 8
_COLUMN_NAMES = {"value": "", "complement": " for 1 - f", "fraction": " as the fraction"}


def check_text(report: CheckReport) -> str:
    paragraphs = [list(_summary(report))]
    if report.failures:
        paragraphs.append(list(_first_failure(report)))
    if report.diagnosis:
        paragraphs.append(["Diagnosis", *(f"  {line}" for line in report.diagnosis)])
    if report.stage:
        paragraphs.append(list(_stage(report.stage)))
    if len(report.failures) > 1:
        paragraphs.append(list(_next_failures(report)))
    return "\n\n".join("\n".join(map(printable, lines)) for lines in paragraphs)


def check_json(report: CheckReport) -> str:
    return dumps(
        {
            "ok": report.ok,
            "subject": report.subject,
            "game": report.game,
            "of": report.of,
            "tolerance": format_short(report.tolerance),
            "max": report.max,
            "sample": report.sample,
            "checked": report.checked,
            "failed": report.failed,
            "reasons": report.reasons,
            "skipped": report.skipped,
            "stopped": report.stopped,
            "max_error": bound_json(report.max_error),
            "worst_state": report.worst_state,
            "notes": report.notes,
            "diagnosis": report.diagnosis,
            "stage": report.stage and _stage_json(report.stage),
            "replay": report.replay,
            "failures_omitted": report.failed - len(report.failures),
            "failures": [_failure_json(failure) for failure in report.failures],
        }
    )


def check_junit(report: CheckReport) -> str:
    """One test case for the whole check, with the full report, and one for each first failure."""
    cases = [JUnitCase("all states", report.ok, check_text(report))]
    cases += [
        JUnitCase(f"state {format_state(failure.state)}", False, _one_line(failure))
        for failure in report.failures[:_FAILURES_IN_JUNIT]
    ]
    # Named after the solver, since GitLab drops repeats even across files.
    return junit_xml(printable(f"exactgame check {report.subject}"), cases)


def cases_text(written: CaseFiles) -> str:
    count, first, last = len(written.states), written.files[0].name, written.files[-1].name
    cases = f"{count:,} case{'s' * (count != 1)}"
    return printable(f"Wrote {cases} to {written.directory}: {first} to {last}")


def cases_json(written: CaseFiles) -> str:
    return dumps({"cases": len(written.states), "files": [str(file) for file in written.files]})


def _summary(report: CheckReport) -> Iterator[str]:
    states = f"{report.checked:,} state{'s' * (report.checked != 1)}"
    if report.ok:
        yield f"PASS  {report.subject}: {states} within {format_short(report.tolerance)}"
    else:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.reasons.items())
        yield f"FAIL  {report.subject}: {report.failed:,} of {states} failed ({reasons})"
    yield f"  against      the true {report.of} in {report.game}"
    yield f"  states       {_coverage(report)}"
    if report.stopped:
        yield f"  ended early  {report.stopped}; {report.skipped:,} more were not checked"
    if report.max_error is not None and report.worst_state is not None:
        yield f"  worst error  {_worst(report.max_error, report)}"
    yield from (f"  note         {note}" for note in report.notes)


def _coverage(report: CheckReport) -> str:
    if report.sample:
        return f"a sample of the range 0 to {CONTEST_MAX}; --max N checks every state up to N"
    if report.max is None:
        return "those in the file; --max N demands every state up to N"
    return f"every state up to {report.max}"


def _worst(error: Fraction, report: CheckReport) -> str:
    if error == 0:
        return "0: every number is exact"
    text = f"at most {format_bound(error)}, at {format_state(report.worst_state or ())}"
    if report.tolerance == 0:
        return f"{text}; the tolerance is 0"
    share, tolerance = error / report.tolerance, format_short(report.tolerance)
    if share <= 1:
        return f"{text}: {_plain(100 * share)}% of the tolerance {tolerance}"
    return f"{text}: {_plain(share)} times the tolerance {tolerance}"


def _plain(ratio: Fraction) -> str:
    """Two digits, rounded up, and without an exponent where that is short."""
    text = format_bound(ratio)
    return f"{int(Fraction(text)):,}" if 10 <= ratio < 10**6 else text


def _first_failure(report: CheckReport) -> Iterator[str]:
    failure = report.failures[0]
    yield f"Smallest failing state {format_state(failure.state)}: {failure.reason}"
    fields = {
        "expected": failure.expected and _in_full(failure.expected) + _COLUMN_NAMES[failure.column],
        "received": failure.received,
        "error": bound_json(failure.error),
        "reason": failure.detail,
        "replay": report.replay,
    }
    yield from (f"  {name:<8}  {text}" for name, text in fields.items() if text)


def _next_failures(report: CheckReport) -> Iterator[str]:
    yield "Next failures"
    for failure in report.failures[1:_FAILURES_IN_TEXT]:
        yield f"  {format_state(failure.state)} {_one_line(failure)}"
    if report.failed > _FAILURES_IN_TEXT:
        listed = (
            "them all" if report.failed == len(report.failures) else f"{len(report.failures):,}"
        )
        yield f"  and {report.failed - _FAILURES_IN_TEXT:,} more; --json lists {listed}"


def _one_line(failure: Failure) -> str:
    if failure.detail:
        return f"{failure.reason}: {failure.detail}"
    expected = f"expected {failure.expected}" if failure.expected else "too far off"
    return (
        f"{failure.reason}: {expected}{_COLUMN_NAMES[failure.column]}, received {failure.received}"
    )


def _stage(stage: StageGame) -> Iterator[str]:
    state = format_state(stage.state)
    if not stage.entries:
        yield f"No known mistake fits. The game ends at {state}: check your base cases."
        return
    yield f"No known mistake fits. Compare your stage game at {state}; the row player maximises:"
    table = [[str(entry) for entry in row[:_STAGE_SIDE]] for row in stage.entries[:_STAGE_SIDE]]
    if stage.row_labels:
        rows = [[label, *row] for label, row in zip(stage.row_labels, table, strict=True)]
        table = [["", *stage.column_labels], *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
    height, width = len(stage.entries), len(stage.entries[0])
    if max(height, width) > _STAGE_SIDE:
        yield f"  This is a corner of the {height}×{width} matrix; --json has all of it."


def _in_full(quantity: Quantity) -> str:
    fraction = quantity.short_fraction
    if fraction is None:
        return quantity.decimal
    return f"{quantity.decimal} ({fraction})" if "/" in fraction else fraction


def _stage_json(stage: StageGame) -> dict[str, object]:
    return {
        "state": stage.state,
        "matrix": [[_short_json(entry) for entry in row] for row in stage.entries],
    }


def _failure_json(failure: Failure) -> dict[str, object]:
    return {
        "state": failure.state,
        "reason": failure.reason,
        "column": failure.column,
        "expected": _short_json(failure.expected),
        "received": failure.received,
        "error": bound_json(failure.error),
        "detail": failure.detail or None,
    }


def _short_json(quantity: Quantity | None) -> dict[str, str | None] | None:
    """Without a long fraction: a thousand of those would fill megabytes."""
    return quantity_json(quantity and quantity.within(READABLE_DIGITS))
