"""The rules audit, as text and as JSON."""

from collections.abc import Iterable
from fractions import Fraction

from exactgame.guess_it.rules.audit import AuditReport, RuleSetAudit
from exactgame.limits import DEFAULT_DIGITS
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_fraction
from exactgame.states import format_state

_HEADINGS = ("repeats", "seat", "solver claims", "strategy wins", "exploitability")


def audit_text(report: AuditReport) -> str:
    rows = [_HEADINGS]
    for rules in report.rule_sets:
        claims = report.value, 1 - report.value
        for seat, claim, wins, shortfall in zip(
            ("first", "second"), claims, rules.guarantee, rules.exploitability, strict=True
        ):
            rows.append((_repeats(rules), seat, _number(claim), _number(wins), _gap(shortfall)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    heading = f"The solver's strategy at {format_state(report.state)}, against a best response:"
    return "\n".join([heading, "", *table, "", *_verdict(report)])


def _verdict(report: AuditReport) -> list[str]:
    value = _number(report.value)
    if report.ok:
        return [f"PASS: the strategy cannot be exploited, and the game's value is {value}."]
    lines = [f"FAIL: the rules do not bear out the solver's strategy and its value, {value}."]
    for rules in report.rule_sets:
        lower, upper = rules.bounds
        known = _number(lower) if lower == upper else f"from {_number(lower)} to {_number(upper)}"
        lines.append(f"With repeats {_repeats(rules)}, the game's value is {known}.")
    return lines


def _repeats(rules: RuleSetAudit) -> str:
    return "allowed" if rules.repeats else "forbidden"


def _number(value: Fraction) -> str:
    return str(Quantity.exactly(value, DEFAULT_DIGITS))


def _gap(value: Fraction) -> str:
    """In significant figures, so that a tiny gap is never spelled like 0."""
    short = Quantity.exactly(value, DEFAULT_DIGITS).short_fraction
    return short or f"~{'-' if value < 0 else ''}{format_bound(abs(value), 4)}"


def audit_json(report: AuditReport) -> dict[str, object]:
    return {
        "ok": report.ok,
        "state": list(report.state),
        "value": format_fraction(report.value),
        "exploitability": _fractions(report.exploitability),
        "rule_sets": [
            {
                "repeats": _repeats(rules),
                "ok": rules.ok,
                "guarantee": _fractions(rules.guarantee),
                "exploitability": _fractions(rules.exploitability),
            }
            for rules in report.rule_sets
        ],
    }


def _fractions(values: Iterable[Fraction]) -> list[str]:
    return [format_fraction(value) for value in values]
