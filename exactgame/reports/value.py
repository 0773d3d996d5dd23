"""The answer of `value`, as text and as JSON."""

from collections.abc import Sequence

from exactgame.guess_it.values import CardValue
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_fraction
from exactgame.recursive.state_value import GameValue
from exactgame.reports.json_output import quantity_json


def value_text(answer: CardValue | GameValue, *, whole_fraction: bool) -> str:
    """Long fractions are spelled out only for the value, and only if `whole_fraction`."""
    name = f"f({', '.join(map(str, answer.state))})"
    lines = [(name, _spelled(answer.value, whole_fraction))]
    if isinstance(answer, CardValue):
        if answer.bluff and answer.call:
            lines += [("bluff", _spelled(answer.bluff)), ("call", _spelled(answer.call))]
    elif answer.row and answer.column:
        lines += [("row", _mix(answer.row, answer)), ("column", _mix(answer.column, answer))]
        if answer.gap:
            gap = format_bound(answer.gap)
            lines.append(("gap", f"<= {gap}: near optimal in payoff; the equilibrium may differ"))
    width = max(len(label) for label, _ in lines)
    return "\n".join(f"{label:<{width}} {text}" for label, text in lines)


def _spelled(quantity: Quantity, whole_fraction: bool = False) -> str:
    fraction = quantity.full_fraction if whole_fraction else quantity.short_fraction
    if fraction is None:
        return f"~ {quantity.decimal}"
    return f"= {fraction}" if "/" not in fraction else f"= {fraction} ~ {quantity.decimal}"


def _mix(strategy: Sequence[Quantity], answer: GameValue) -> str:
    if answer.gap:
        return f": ({', '.join(share.decimal for share in strategy)})"
    return f"= ({', '.join(map(str, strategy))})"


def value_json(answer: CardValue | GameValue) -> dict[str, object]:
    document: dict[str, object] = {"state": answer.state, "value": quantity_json(answer.value)}
    if isinstance(answer, CardValue):
        return document | {"bluff": quantity_json(answer.bluff), "call": quantity_json(answer.call)}
    for key, strategy in (("row", answer.row), ("column", answer.column)):
        document[key] = strategy and [share.full_fraction for share in strategy]
    return document | {"gap": format_fraction(answer.gap)}
