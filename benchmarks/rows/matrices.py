"""Matrix games, against exact and float LP solvers."""

import json
import random
import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from rows.row import Row, script


def same_value(pattern: str, within: str = "0") -> Callable[[str, str], bool]:
    def agree(ours: str, theirs: str) -> bool:
        rival = Fraction(re.findall(pattern, theirs, re.MULTILINE)[0])
        return abs(Fraction(json.loads(ours)["value"]) - rival) <= Fraction(within)

    return agree


def write_game() -> None:
    pick = random.Random(1)
    game = [[pick.randint(-100, 100) for _ in range(200)] for _ in range(200)]
    Path("game.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in game))
    lines = ["Minimize", " value: v", "Subject To"]
    for i, row in enumerate(game):
        lines += [f" r{i}:", *(f" {a:+d} q{j}" for j, a in enumerate(row) if a), " - v <= 0"]
    lines += [" total:", *(f" + q{j}" for j in range(200)), " = 1", "Bounds", " v free", "End\n"]
    Path("game.lp").write_text("\n".join(lines))


SOPLEX = "soplex --readmode=1 --solvemode=2 --int:syncmode=1 --int:checkmode=2 -f0 -o0 -X -Y"

ROWS = [
    Row(
        "solve game.csv --json",
        "exact SoPlex",
        [*SOPLEX.split(), "game.lp"],
        1 / 5,
        same_value(r"^v\s+(\S+)"),
        prepare=write_game,
        needs="soplex",
    ),
    Row(
        "solve game.csv --json",
        "QSopt_ex",
        ["esolver", "-L", "-O", "/dev/stdout", "game.lp"],
        1 / 5,
        same_value(r"Value = (\S+)"),
        prepare=write_game,
        needs="esolver",
    ),
    Row(
        "solve game.csv --json",
        "float HiGHS",
        script("float_highs.py", "game.csv"),
        3,
        same_value(r"\S+", within="1e-6"),
        prepare=write_game,
    ),
]
