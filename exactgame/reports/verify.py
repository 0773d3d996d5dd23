"""The findings of `verify`, as text, JSON and JUnit."""

import textwrap

from exactgame.formats.state_json import state_json
from exactgame.numbers.text import format_bound, format_short
from exactgame.reports.json_output import bound_json, choice_json
from exactgame.reports.junit import JUnitCase
from exactgame.reports.terminal import printable
from exactgame.states import format_state
from exactgame.values.verify_report import Check, FailedState, FloatError, VerifyReport


def verify_text(report: VerifyReport) -> str:
    lines = [
        f"{printable(report.game)}, {printable(_range(report))}: "
        f"{_states(report.states)}, {report.exact:,} exact and {report.enclosed:,} enclosed",
        "",
    ]
    name_width = max(map(len, [*(check.name for check in report.checks), *report.skipped, ""]))
    count_width = max((len(f"{check.states:,}") for check in report.checks), default=0)
    for check in report.checks:
        count = _states(check.states, count_width) if check.states else ""
        status, count = "ok" if check.ok else "FAIL", count.ljust(count_width + len(" states"))
        lines.append(f"{status:<4}  {check.name:<{name_width}}  {count}  {check.evidence}")
        if check.failure:
            lines.append(textwrap.indent(_failure_text(check.failure), " " * 6))
    lines += [f"skip  {name:<{name_width}}  no state to check" for name in report.skipped]
    lines.append("")
    if report.ok and report.float_error is None and report.max_error is not None:
        lines.append("This covers this range only. For every state, use exactgame prove --game.")
    return "\n".join([*lines, _verdict(report)])


def _range(report: VerifyReport) -> str:
    if report.max is None:
        chosen = report.selection and report.coordinates and report.selection.extent
        return f"{', '.join(report.coordinates)} {chosen}" if chosen else "with no coordinates"
    if isinstance(report.max, int):
        return f"{', '.join(report.coordinates)} from 0 to {report.max}"
    axes = zip(report.coordinates, report.max, strict=True)
    return ", ".join(f"{name} from 0 to {most}" for name, most in axes)


def _states(count: int, width: int = 0) -> str:
    return f"{count:>{width},} state{'' if count == 1 else 's'}"


def _verdict(report: VerifyReport) -> str:
    failed = [check.name for check in report.checks if not check.ok]
    if failed:
        return f"FAILED: {', '.join(failed)}"
    if report.max_error is None:
        return "solved, but nothing was claimed: define closed_form to have a formula verified"
    if report.float_error is None and report.max_error > 0:
        return f"verified to within {format_bound(report.max_error)}"
    return "verified"


def _failure_text(failure: FailedState) -> str:
    where = "" if failure.state is None else f"first at {printable(format_state(failure.state))}: "
    width = max((len(source) for source, _ in failure.numbers), default=0)
    return "\n".join(
        [
            f"{'undecided, ' if failure.undecided else ''}{where}{failure.reason}",
            *(f"  {source:<{width}}  {text}" for source, text in failure.numbers),
        ]
    )


def verify_json(report: VerifyReport) -> dict[str, object]:
    return {
        "ok": report.ok,
        "game": report.game,
        "max": report.max,
        **choice_json(report.selection),
        "states": report.states,
        "exact": report.exact,
        "enclosed": report.enclosed,
        "max_error": bound_json(report.max_error),
        "float_solver": report.float_error and _float_json(report.float_error),
        "checks": [_check_json(check) for check in report.checks],
        "skipped": list(report.skipped),
    }


def _float_json(error: FloatError) -> dict[str, object]:
    return {
        "precision": error.precision,
        "tolerance": format_short(error.tolerance),
        "max_error_state": error.absolute_state,
        "max_ulps": bound_json(error.ulps),
        "max_ulps_state": error.ulps_state,
    }


def _check_json(check: Check) -> dict[str, object]:
    failure = check.failure
    return {
        "name": check.name,
        "ok": check.ok,
        "states": check.states,
        "evidence": check.evidence,
        "failure": failure
        and {
            "state": state_json(failure.state),
            "reason": failure.reason,
            "numbers": dict(failure.numbers),
            "undecided": failure.undecided,
        },
    }


def verify_junit(report: VerifyReport) -> list[JUnitCase]:
    cases = []
    for check in report.checks:
        scope = f"{_states(check.states)}: {check.evidence}" if check.states else check.evidence
        text = f"{_failure_text(check.failure)}\n{scope}" if check.failure else scope
        cases.append(JUnitCase(check.name, check.ok, text))
    return cases
