"""The answer of `value`, as text and as JSON."""

from collections.abc import Mapping

from exactgame.formats.state_json import state_json
from exactgame.formats.strategy_table import GAPS_ADD_UP
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound, format_fraction
from exactgame.reports.json_output import quantity_json
from exactgame.reports.terminal import printable
from exactgame.states import format_state
from exactgame.values.state_value import StateResidue, StateValue, Strategy


def value_text(
    answer: StateValue | StateResidue, *, whole_fraction: bool = False, decimals: bool = False
) -> str:
    """Long fractions are spelled out only for the value, and only if `whole_fraction`."""
    lines = value_lines(answer, whole_fraction=whole_fraction, decimals=decimals)
    width = max(len(label) for label, _ in lines)
    return "\n".join(f"{label:<{width}} {text}" for label, text in lines)


def value_lines(
    answer: StateValue | StateResidue, *, whole_fraction: bool = False, decimals: bool = False
) -> list[tuple[str, str]]:
    """Each number's name, and its text from the relation on."""
    name = printable(f"f{format_state(answer.state)}")
    if isinstance(answer, StateResidue):
        return [(name, f"= {answer.residue} (mod {answer.mod})")]
    lines = [(name, _spelled(answer.value, whole_fraction))]
    lines += [(name, _spelled(other)) for name, other in answer.other_quantities().items() if other]
    played = {player: strategy for player, strategy in answer.strategies().items() if strategy}
    lines += [(player, _mix(strategy, decimals)) for player, strategy in played.items()]
    if played and played["row"].gap:
        lines.append(("gap", f"<= {format_bound(played['row'].gap)}: {gap_meaning(played)}"))
    return lines


def gap_meaning(played: Mapping[str, Strategy]) -> str:
    meaning = "the most that either strategy loses, over the whole game."
    if played["row"].gap_adds_up:
        meaning = f"near optimal in payoff; the equilibrium may differ. {GAPS_ADD_UP}"
    lacking = (player for player, strategy in played.items() if strategy.has_no_optimum)
    return " ".join(
        [meaning, *(f"The {player} player has no optimal strategy." for player in lacking)]
    )


def _spelled(quantity: Quantity, whole_fraction: bool = False) -> str:
    fraction = quantity.full_fraction if whole_fraction else quantity.short_fraction
    if fraction is None:
        return f"~ {quantity.decimal}"
    return f"= {fraction}" if "/" not in fraction else f"= {fraction} ~ {quantity.decimal}"


def _mix(strategy: Strategy, decimals: bool) -> str:
    relation = ":" if strategy.gap else "~" if decimals else "="
    chances = [str(chance) if relation == "=" else chance.decimal for chance in strategy.chances]
    if strategy.labels:
        chances = [f"{printable(a)}: {b}" for a, b in zip(strategy.labels, chances, strict=True)]
    return f"{relation} ({', '.join(chances)})"


def value_json(answer: StateValue | StateResidue) -> dict[str, object]:
    state = state_json(answer.state)
    if isinstance(answer, StateResidue):
        return {"state": state, "mod": str(answer.mod), "residue": str(answer.residue)}
    document: dict[str, object] = {"state": state, "value": quantity_json(answer.value)}
    document |= {name: quantity_json(other) for name, other in answer.other_quantities().items()}
    if strategies := answer.strategies():
        for player, strategy in strategies.items():
            document[player] = strategy and [share.full_fraction for share in strategy.chances]
        document["gap"] = format_fraction(row.gap if (row := strategies["row"]) else 0)
        document["gap_adds_up"] = row is not None and row.gap_adds_up
        document["without_optimum"] = [p for p, s in strategies.items() if s and s.has_no_optimum]
        for player, strategy in strategies.items():
            document[f"{player}_labels"] = (strategy and strategy.labels) or None
    return document
