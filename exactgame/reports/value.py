"""The answer of `value`, as text and as JSON."""

from collections.abc import Sequence

from exactgame.guess_it.values import CardValue
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_fraction
from exactgame.recursive.state_value import GameValue
from exactgame.recursive.values import StateResidue
from exactgame.reports.json_output import quantity_json
from exactgame.reports.terminal import printable
from exactgame.states import format_state


def value_text(
    answer: CardValue | GameValue | StateResidue, *, whole_fraction: bool = False
) -> str:
    """Long fractions are spelled out only for the value, and only if `whole_fraction`."""
    lines = value_lines(answer, whole_fraction=whole_fraction)
    width = max(len(label) for label, _ in lines)
    return "\n".join(f"{label:<{width}} {text}" for label, text in lines)


def value_lines(
    answer: CardValue | GameValue | StateResidue, *, whole_fraction: bool = False
) -> list[tuple[str, str]]:
    """Each number's name, and its text from the relation on."""
    name = f"f{format_state(answer.state)}"
    if isinstance(answer, StateResidue):
        return [(name, f"= {answer.residue} (mod {answer.mod})")]
    lines = [(name, _spelled(answer.value, whole_fraction))]
    if isinstance(answer, CardValue):
        if answer.bluff and answer.call:
            lines += [("bluff", _spelled(answer.bluff)), ("call", _spelled(answer.call))]
    elif answer.row and answer.column:
        lines += [
            ("row", _mix(answer.row, answer.row_labels, answer)),
            ("column", _mix(answer.column, answer.column_labels, answer)),
        ]
        if answer.gap:
            gap = format_bound(answer.gap)
            lines.append(("gap", f"<= {gap}: near optimal in payoff; the equilibrium may differ"))
    return lines


def _spelled(quantity: Quantity, whole_fraction: bool = False) -> str:
    fraction = quantity.full_fraction if whole_fraction else quantity.short_fraction
    if fraction is None:
        return f"~ {quantity.decimal}"
    return f"= {fraction}" if "/" not in fraction else f"= {fraction} ~ {quantity.decimal}"


def _mix(strategy: Sequence[Quantity], labels: Sequence[str], answer: GameValue) -> str:
    chances = [chance.decimal if answer.gap else str(chance) for chance in strategy]
    if labels:
        chances = [f"{printable(a)}: {b}" for a, b in zip(labels, chances, strict=True)]
    return f"{':' if answer.gap else '='} ({', '.join(chances)})"


def value_json(answer: CardValue | GameValue | StateResidue) -> dict[str, object]:
    if isinstance(answer, StateResidue):
        return {"state": answer.state, "mod": str(answer.mod), "residue": str(answer.residue)}
    document: dict[str, object] = {"state": answer.state, "value": quantity_json(answer.value)}
    if isinstance(answer, CardValue):
        return document | {"bluff": quantity_json(answer.bluff), "call": quantity_json(answer.call)}
    for key, strategy in (("row", answer.row), ("column", answer.column)):
        document[key] = strategy and [share.full_fraction for share in strategy]
    return document | {
        "gap": format_fraction(answer.gap),
        "row_labels": answer.row_labels or None,
        "column_labels": answer.column_labels or None,
    }
