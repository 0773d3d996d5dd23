"""Game trees from OpenSpiel, against an exact LP solver and against Python's own start-up."""

import json
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import count
from pathlib import Path

from flint import fmpq

from exactgame.formats.trees.efg import read_tree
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
    """The usual sequence form of Liar's dice, with a variable or a row for every sequence."""
    tree = read_tree(write_tree("liars_dice").read_text(), "liars_dice.efg")
    # The first player's sequences are named x..., and each row is a sequence y... or a set I...
    rows = defaultdict(Counter, {"y": Counter(v=1), "start": Counter(x=1)})
    waiting = [(fmpq(1), "x", "y")]
    for node in tree.nodes:
        chance, x, y = waiting.pop()
        if isinstance(node, fmpq):
            rows[y][x] -= chance * node
        elif isinstance(node, tuple):
            waiting += [(chance * factor, x, y) for factor in reversed(node)]
        elif node.player == 0:
            ends = [f"x{node.key}_{k}" for k in range(len(node.actions))]
            rows[f"I{node.key}"] = Counter({x: -1, **dict.fromkeys(ends, 1)})
            waiting += [(chance, end, y) for end in reversed(ends)]
        else:
            ends = [f"y{node.key}_{k}" for k in range(len(node.actions))]
            for row, entry in {y: -1, **dict.fromkeys(ends, 1)}.items():
                rows[row][f"q{node.key}"] = entry
            waiting += [(chance, x, end) for end in reversed(ends)]
    lines = ["Maximize", " value: v", "Subject To"]
    for name, row in sorted(rows.items(), key=lambda pair: pair[0][0] != "y"):
        terms = [f" {'+' if a > 0 else '-'} {abs(a)} {z}" for z, a in row.items() if a]
        lines += [f" {name}:", *terms, {"y": " <= 0", "I": " = 0", "s": " = 1"}[name[0]]]
    lines += ["Bounds", " v free", *(f" q{found.key} free" for found in tree.sets(1)), "End\n"]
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
