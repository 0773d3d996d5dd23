"""A solved game tree as text, and a tree's certificate as text and as JSON."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exactgame.formats.trees.solution import TreeSolution
from exactgame.formats.trees.tree import InformationSet
from exactgame.numbers.text import format_chance, format_decimal, format_fraction
from exactgame.reports.certify import certificate_json, certificate_text
from exactgame.reports.reading import what_was_read
from exactgame.reports.terminal import printable
from exactgame.trees.certify import TreeCertificate

_MOST_SETS = 20  # a player with more information sets has only the moves in play listed
_MOST_SENTENCES = 3  # shown from a list of repairs or problems; the rest are counted


def tree_solution_text(solution: TreeSolution, digits: int) -> str:
    tree = solution.tree
    lines = [tree.title] * bool(tree.title) + what_was_read(tree.reading, tree.notes)
    lines.append(f"value  {_both(solution.value, digits)}")
    if tree.constant:
        lines.append(f"player 2 gets  {_both(tree.constant - solution.value, digits)}")
    for player, aim in enumerate(("maximises", "minimises")):
        name = f", {tree.players[player]}" if tree.players[player] else ""
        lines += ["", f"player {player + 1}{name} ({aim})", *_strategy(solution, player, digits)]
    lines += ["", "Checked exactly: each strategy guarantees the value against a best response."]
    return "\n".join(map(printable, lines))


def _both(number: Fraction, digits: int) -> str:
    return f"{format_decimal(number, digits)}  {format_fraction(number)}"


def _strategy(solution: TreeSolution, player: int, digits: int) -> Iterator[str]:
    strategy, reached = solution.strategies[player], _reached(solution, player)
    sets = {decision.key: decision for decision in solution.tree.sets(player)}
    in_full = len(sets) <= _MOST_SETS
    for key, chances in strategy.items():
        names = [printable(sets[key].action_name(k)) for k in range(len(chances))]
        if sets[key] in reached:
            yield f"  {sets[key].name}"
            listed = [(name, p) for name, p in zip(names, chances, strict=True) if p or in_full]
            width = max(len(name) for name, _ in listed)
            for name, chance in listed:
                decimal = format_chance(chance, digits)
                yield f"    {name:<{width}}  {decimal}  {format_fraction(chance)}"
        elif in_full:
            yield f"  {sets[key].name}"
            yield f"    never reached, so {' or '.join(names)} will do"
    if not sets:
        yield "  has no move"
    elif not in_full and (rest := len(sets) - len(reached)):
        yield f"  This strategy never reaches the other {rest:,} set{'s' * (rest != 1)}."


def _reached(solution: TreeSolution, player: int) -> set[InformationSet]:
    """The sets that the player's own moves do not rule out."""
    strategy, reached = solution.strategies[player], set[InformationSet]()
    for decision in solution.tree.sets(player):
        move = solution.tree.last_move[decision]
        if move is None or (move[0] in reached and strategy[move[0].key][move[1]]):
            reached.add(decision)
    return reached


def tree_certificate_json(certificate: TreeCertificate) -> dict[str, object]:
    gains = [
        {"player": player, "set": str(key), "action": action, "gain": format_fraction(gain)}
        for player, key, _, action, gain in certificate.gains
    ]
    return {**certificate_json(certificate), "gains": gains}


def tree_certificate_text(certificate: TreeCertificate, digits: int) -> str:
    player = certificate.player
    paired = f"with an optimal strategy for player {3 - player}, " if player else ""
    details = [f"{paired}a best response gains most at"] if certificate.gains else []
    details += [printable(f"  {gain!r}") for gain in certificate.gains]
    brief = replace(
        certificate, repairs=_first(certificate.repairs), problems=_first(certificate.problems)
    )
    return certificate_text(brief, digits, ("player 1's strategy", "player 2's strategy"), details)


def _first(sentences: tuple[str, ...]) -> tuple[str, ...]:
    if (rest := len(sentences) - _MOST_SENTENCES) < 2:
        return sentences
    return (*sentences[:_MOST_SENTENCES], f"{rest:,} more, which --json lists")
