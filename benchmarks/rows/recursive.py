"""Users' games, against the plain loops that a user would write instead, and against Storm."""

import importlib.util
import json
import math
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

from rows.row import BASELINES, Row, exactgame, script

FOLDERS = BASELINES.parent / "games", BASELINES.parents[1] / "examples"
COINS = 2999


def write_games() -> None:
    for folder in FOLDERS:
        shutil.copytree(folder, ".", dirs_exist_ok=True)
    Path("tests").mkdir(exist_ok=True)
    chances = (f"0.{1 + 37 * k % 99:02}" for k in range(COINS))
    Path("tests/1.in").write_text(f"{COINS}\n{' '.join(chances)}\n")


def compile_cpp() -> None:
    write_games()
    subprocess.run(["g++", "-O2", "-o", "float_loops", BASELINES / "float_loops.cpp"], check=True)


def same_digits(ours: str, theirs: str) -> bool:
    """`cases` prints no number, so its answer file is read."""
    printed = ours.partition("~")[2] if ours.startswith("f(") else Path("tests/1.out").read_text()
    return math.isclose(float(printed.split()[0]), float(theirs), rel_tol=1e-10)


def same_fraction(ours: str, theirs: str) -> bool:
    fraction = json.loads(ours)["value"]["fraction"]
    return fraction is not None and Fraction(fraction) == Fraction(theirs.split()[-1])


def against_loops(job: str, loops: str, most: float) -> list[Row]:
    python = Row(
        job,
        "float loops in Python",
        script("float_loops.py", *loops.split()),
        most,
        same_digits,
        megabytes=1000,
        prepare=write_games,
        reset=lambda: Path("tests/1.out").unlink(missing_ok=True),
    )
    cpp = python._replace(
        baseline_name="the same in C++", baseline=["./float_loops", *loops.split()]
    )
    return [python, cpp._replace(most=math.inf, prepare=compile_cpp, needs="g++")]


def digits(state: str, game: str) -> str:
    return f"value {state} --game {game}.py --decimals"


def tenfold(game: str, large: str, small: str) -> Row:
    """Ten times the states may take ten times the time and memory, and a fifth more."""
    return Row(
        digits(large, game),
        f"the same at {small}",
        exactgame(digits(small, game)),
        12,
        lambda ours, theirs: ours.partition("~")[2][:6] == theirs.partition("~")[2][:6],
        most_memory=12,
        prepare=write_games,
    )


ROWS = [
    *against_loops(digits("100 100 100", "island"), "island 100", 3),
    *against_loops(digits("300 0 0 300", "sushi"), "sushi 300", 3),
    *against_loops(digits("0 3000", "deque"), "deque 3000", 3),
    *against_loops("cases --inputs tests --game coins.py", "coins tests/1.in", 3),
    *against_loops(digits("1000 1000", "card_game"), "cards 1000", 3),
    *against_loops(digits("0 0 0", "pig"), "pig 100", 1 / 2),
    *against_loops(digits("1000000", "chain"), "chain 1000000", 10),
    tenfold("island", "216 216 216", "100 100 100"),
    tenfold("chain", "10000000", "1000000"),
    Row(
        "value 50 50 50 --game island.py --json",
        "the Python loops on fmpq",
        script("float_loops.py", "exact_island", "50"),
        1.5,
        same_fraction,
        prepare=write_games,
    ),
    Row(
        "value 0 0 --game solitaire_pig.py --set goal=300 --json",
        "Storm's exact mode",
        script("storm_solitaire_pig.py", "300"),
        1,
        same_fraction,
        prepare=write_games,
        needs=sys.executable if importlib.util.find_spec("stormpy") else "stormpy",
    ),
]
