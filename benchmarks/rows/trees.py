"""Game trees from OpenSpiel, against an exact LP solver and against Python's own start-up."""

import json
import sys
from functools import cache
from itertools import count
from pathlib import Path

from flint import fmpq

from exactgame.formats.trees.efg import read_tree
from exactgame.trees.sequence_form import sequence_form
from rows.matrices import SOPLEX, same_value
from rows.row import Row

_LEDUC_VALUE = "-1454920850547486749701863871533/16995463438839962469905132501930"


@cache
def write_tree(name: str) -> Path:
    """As OpenSpiel's export_gambit writes it, which itself takes minutes on Liar's dice."""
    import pyspiel

    lines, numbers = [f'EFG 2 R "{name}" {{ "Pl0" "Pl1" }}'], ({}, {})
    leaves, chance_nodes = count(1), count(1)

    def visit(state, depth):
        label, player = str(state) if len(str(state)) <= 10 else "", state.current_player()
        actions = [f'"{state.action_to_string(player, a)}"' for a in state.legal_actions()]
        if state.is_terminal():
            node = f't "{label}" {next(leaves)} "" {{ {" ".join(map(str, state.returns()))} }}'
        elif state.is_chance_node():
            pairs = zip(actions, state.chance_outcomes(), strict=True)
            listed = " ".join(f"{action} {chance:.16f}" for action, (_, chance) in pairs)
            node = f'c "{label}" {next(chance_nodes)} "" {{ {listed} }} 0'
        else:
            known = numbers[player]
            number = known.setdefault(state.information_state_string(), len(known) + 1)
            node = f'p "{label}" {player + 1} {number} "" {{ {" ".join(actions)} }} 0'
        lines.append(" " * depth + node)
        for action in state.legal_actions():
            visit(state.child(action), depth + 1)

    visit(pyspiel.load_game(name).new_initial_state(), 0)
    path = Path(f"{name}.efg")
    path.write_text("\n".join(lines) + "\n")
    return path


def write_textbook_programme() -> None:
    """The usual sequence form of Liar's dice: equations for x, and q of any sign."""
    path = write_tree("liars_dice")
    form = sequence_form(read_tree(path.read_text(), path.name), lambda payoff: payoff)
    program, (start,) = form.program, form.program.objective
    replies = 1 + sum(len(ending) for decision, ending in form.sequences.items() if decision.player)
    names = [f"z{j}" for j in range(program.width)]
    names[start] = "v"
    lines = ["Maximize", " value: v", "Subject To"]
    for i, row in enumerate(program.rows):
        terms = [
            f" {'+' if entry > 0 else '-'} {abs(entry)} {names[j]}"
            for j, entry in row.items()
            if entry
        ]
        limit = program.limits.get(i, fmpq(0))
        lines += [f" r{i}:", *terms, f" {'<=' if i < replies else '='} {limit}"]
    lines += ["Bounds", *(f" {name} free" for name in names[start:]), "End\n"]
    Path("liars_dice.lp").write_text("\n".join(lines))


ROWS = [
    Row(
        "solve liars_dice.efg --json",
        "exact SoPlex, on the LP alone",
        [*SOPLEX.split(), "liars_dice.lp"],
        1 / 3,
        same_value(r"^v\s+(\S+)"),
        megabytes=1000,
        prepare=write_textbook_programme,
        needs="soplex",
    ),
    Row(
        "solve leduc_poker.efg --json",
        "import sympy",
        [sys.executable, "-c", "import sympy"],
        2,
        lambda ours, theirs: json.loads(ours)["value"] == _LEDUC_VALUE,
        prepare=lambda: write_tree("leduc_poker"),
    ),
]
