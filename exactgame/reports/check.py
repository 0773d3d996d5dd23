"""A check's findings as text, and as JUnit test cases."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exactgame.judge.records import CheckReport, Failure, Reason, StageGame
from exactgame.limits import DEFAULT_MAX
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_short, round_up
from exactgame.reports.json_output import bound_json
from exactgame.reports.junit import JUnitCase
from exactgame.reports.terminal import printable
from exactgame.states import Selection, format_state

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


def check_cases(report: CheckReport) -> list[JUnitCase]:
    """One test case for the whole check, with the full report, and one for each first failure."""
    cases = [JUnitCase(f"all {report.unit}s", report.ok, check_text(report))]
    return cases + [
        JUnitCase(f"{report.unit} {report.format_state(failure.state)}", False, _one_line(failure))
        for failure in report.failures[:_FAILURES_IN_JUNIT]
    ]


def small_default(selection: Selection | None) -> str | None:
    """How far the states go, if the user did not choose them and may well expect more."""
    selection = selection and (selection.free or selection)
    if selection is None or not selection.is_default or max(selection.bounds or ()) > DEFAULT_MAX:
        return None
    return f"only up to {selection.max}, the default range"


def _summary(report: CheckReport) -> Iterator[str]:
    yield _verdict(report)
    modulo = f", modulo {report.closeness.prime}" if report.closeness.prime else ""
    yield f"  against      the true {_listed(report.judged)} in {report.game}{modulo}"
    extra = report.checked - report.selection.count if report.selection else 0
    others = f", and {extra:,} more in the results" if extra > 0 else ""
    if report.inputs is None:
        yield f"  states       {_coverage(report.selection)}{others}"
    else:
        yield f"  inputs       the .in files in {report.inputs}"
    if report.stopped:
        yield f"  ended early  {report.stopped}; {report.skipped:,} more were not checked"
    if report.max_error is not None:
        yield f"  worst error  {_worst(report.max_error, report)}"
    if report.max_share:
        allowed = f"the error allowed at {report.format_state(report.max_share_state or ())}"
        yield f"  worst share  {_share(report.max_share)} {allowed}, {report.closeness}"
    yield from (f"  note         {note}" for note in report.notes)


def _verdict(report: CheckReport) -> str:
    """Many readers see this line alone, so it says what the verdict leaves out."""
    states = f"{report.checked:,} {report.unit}{'s' * (report.checked != 1)}"
    if report.ok:
        line = f"PASS  {report.subject}: {states} {report.closeness}"
        if small := small_default(report.selection):
            line += f", but {small}"
    else:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.reasons.items())
        line = f"FAIL  {report.subject}: {report.failed:,} of {states} failed ({reasons})"
    if report.unjudged:
        line += f"; {_listed(report.unjudged)} not judged (see --of all)"
    return line


def _listed(names: tuple[str, ...]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]


def _coverage(selection: Selection | None) -> str:
    if selection is None:
        return "those in the results; --max N demands every state up to N"
    if selection.free:
        return f"with {selection.held}, {_coverage(selection.free)}"
    if selection.max is None:
        which = (
            "listed" if selection.start is None else f"reached from {format_state(selection.start)}"
        )
        covered = f"the {selection.sampled_from or selection.count:,} {which}"
        covered = (
            f"a sample of {selection.count:,} of {covered}" if selection.is_sample else covered
        )
        return f"{covered}, with {selection.held}" if selection.fixed else covered
    end = selection.max if isinstance(selection.max, int) else format_state(selection.max)
    if selection.is_sample:
        whole = replace(selection, listed=None).count
        share = f"{selection.count:,} of its {whole:,} states"
        covered = f"a sample of the range {selection.least} to {end}, {share}"
    else:
        covered = f"every state up to {end}"
    if small_default(selection):
        return f"{covered}; give your problem's range with --max, and --sample if it is large"
    return f"{covered}; --max {end} checks them all" if selection.is_default else covered


def _worst(error: Fraction, report: CheckReport) -> str:
    if error == 0:
        return "0: every number is exact"
    text = f"at most {format_bound(error)}, at {report.format_state(report.worst_state or ())}"
    if report.closeness.relative:
        return text
    if report.tolerance == 0:
        return f"{text}; the tolerance is 0"
    return (
        f"{text}: {_share(error / report.tolerance)} the tolerance {format_short(report.tolerance)}"
    )


def _share(ratio: Fraction) -> str:
    return f"{_plain(100 * ratio)}% of" if ratio <= 1 else f"{_plain(ratio)} times"


def _plain(number: Fraction) -> str:
    """Two digits, rounded up, and without an exponent where that is short."""
    return f"{int(round_up(number)):,}" if 10 <= number < 10**6 else format_bound(number)


def _first_failure(report: CheckReport) -> Iterator[str]:
    failure = report.failures[0]
    yield f"Smallest failing {report.unit} {report.format_state(failure.state)}: {failure.reason}"
    fields = {
        "expected": None if failure.expected is None else _in_full(failure.expected) + _of(failure),
        "received": failure.received,
        "error": bound_json(failure.error),
        "reason": failure.detail,
        "replay": report.replay,
    }
    yield from (f"  {name:<8}  {text}" for name, text in fields.items() if text)


def _next_failures(report: CheckReport) -> Iterator[str]:
    yield "Next failures"
    for failure in report.failures[1:_FAILURES_IN_TEXT]:
        yield f"  {report.format_state(failure.state)} {_one_line(failure)}"
    if report.failed > _FAILURES_IN_TEXT:
        listed = (
            "them all" if report.failed == len(report.failures) else f"{len(report.failures):,}"
        )
        yield f"  and {report.failed - _FAILURES_IN_TEXT:,} more; --json lists {listed}"


def _one_line(failure: Failure) -> str:
    if failure.reason is not Reason.WRONG:
        return f"{failure.reason}{_of(failure)}: {failure.detail}"
    expected = "too far off" if failure.expected is None else f"expected {failure.expected}"
    return f"{failure.reason}: {expected}{_of(failure)}, received {failure.received}"


def _of(failure: Failure) -> str:
    if failure.column.startswith("number"):
        return f" for {failure.column}"
    return _COLUMN_NAMES.get(failure.column, f" for the {failure.column}")


def _stage(stage: StageGame) -> Iterator[str]:
    state = format_state(stage.state)
    if not stage.entries:
        advice = f"Check your recurrence at {state}, and the states that it uses."
        if stage.is_base_case:
            advice = f"The game ends at {state}: check your base cases."
        yield f"No known mistake fits. {advice}"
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


def _in_full(number: Quantity | int) -> str:
    if isinstance(number, int):
        return str(number)
    fraction = number.short_fraction
    if fraction is None:
        return number.decimal
    return f"{number.decimal} ({fraction})" if "/" in fraction else fraction
