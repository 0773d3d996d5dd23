"""What a policy guarantees, as text and as JSON."""

from collections.abc import Iterator, Sequence

from exactgame.formats.state_json import state_json
from exactgame.numbers.text import format_bound, format_fraction, format_short
from exactgame.reports.json_output import quantity_json
from exactgame.reports.table_pages import padded
from exactgame.reports.terminal import printable
from exactgame.states.spelling import brief_state
from exactgame.values.policy_report import PolicyReport

_MOST_LINES = 5


def policy_text(report: PolicyReport) -> str:
    return "\n".join(map(printable, _lines(report)))


def _lines(report: PolicyReport) -> Iterator[str]:
    policy = f"the {' and '.join(report.players)} {'policies' if report.players[1:] else 'policy'}"
    states = f"{report.judged:,} state{'s' * (report.judged != 1)}"
    reach = f"play can reach {report.reached:,}"
    yield f"{report.game}: {policy} against a best reply, from {states}; {reach}"
    yield from _first("repaired", report.repairs)
    if report.outcomes:
        yield from _table(
            "The largest losses, over the whole game:",
            ["state", "player", "value", "guaranteed", "loss"],
            [
                [brief_state(o.state), o.player, str(o.value), str(o.guarantee), str(o.loss)]
                for o in report.outcomes[:_MOST_LINES]
            ],
        )
    if report.costly_moves:
        yield from _table(
            "The moves that cost most in one round; numbers count from 0:",
            ["state", "player", "plays", "better", "cost"],
            [
                [brief_state(m.state), m.player, m.move, m.best, format_bound(m.cost)]
                for m in report.costly_moves[:_MOST_LINES]
            ],
        )
    yield from ("", *report.notes, *_first("FAILED", report.problems))
    if report.ok:
        is_optimal = all(outcome.loss.fraction == 0 for outcome in report.outcomes)
        within = "" if is_optimal else f" within {format_short(report.tolerance)}"
        repaired = ", as repaired," * bool(report.repairs)
        yield f"OK: {policy}{repaired} {'are' if report.players[1:] else 'is'} optimal{within}"
    elif (
        report.outcomes
        and not report.tolerance
        and (report.repairs or report.outcomes[0].loss.upper * 10**6 < 1)
    ):
        yield "Rounded chances are seldom exactly optimal; allow a loss with --tolerance."


def _table(title: str, header: list[str], rows: list[list[str]]) -> Iterator[str]:
    yield from ("", title)
    yield from (f"  {'  '.join(row)}" for row in padded([header, *rows]))


def _first(label: str, sentences: Sequence[str]) -> Iterator[str]:
    yield from (f"{label}: {sentence}" for sentence in sentences[:_MOST_LINES])
    if rest := len(sentences[_MOST_LINES:]):
        yield f"{label}: and {rest:,} more"


def policy_json(report: PolicyReport) -> dict[str, object]:
    return {
        "ok": report.ok,
        "game": report.game,
        "players": report.players,
        "loss": quantity_json(report.loss),
        "worst_state": state_json(report.worst_state),
        "tolerance": format_fraction(report.tolerance),
        "judged": report.judged,
        "reached": report.reached,
        "outcomes": [
            {
                "state": state_json(outcome.state),
                "player": outcome.player,
                "value": quantity_json(outcome.value),
                "guarantee": quantity_json(outcome.guarantee),
                "loss": quantity_json(outcome.loss),
            }
            for outcome in report.outcomes
        ],
        "costly_moves": [
            vars(move) | {"state": state_json(move.state), "cost": format_bound(move.cost)}
            for move in report.costly_moves
        ],
        "repairs": report.repairs,
        "problems": report.problems,
        "notes": report.notes,
    }
