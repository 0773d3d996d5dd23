"""Users' games, against the same `stage` on floats or plain fractions, and against Storm."""

import importlib.util
import json
import shutil
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from rows.row import Row, script

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

CARDS = """
from fractions import Fraction

def stage(f, x, y):
    if y == 0:
        return 1
    miss = Fraction(1, y + 1)
    if x == 0:
        return miss
    hit = y * miss * (1 - f(y - 1, x))
    return [[hit, hit + miss], [1, 1 - f(y, x - 1)]]
"""


def write_games() -> None:
    for name in ("island.py", "pig.py", "solitaire_pig.py"):
        shutil.copy(EXAMPLES / name, name)
    Path("cards.py").write_text(CARDS)


def same_digits(ours: str, theirs: str) -> bool:
    return abs(float(json.loads(ours)["value"]["decimal"]) - float(theirs)) < 1e-10


def same_fraction(ours: str, theirs: str) -> bool:
    fraction = json.loads(ours)["value"]["fraction"]
    return fraction is not None and Fraction(fraction) == Fraction(theirs.split()[-1])


def row(
    job: str, name: str, baseline: list[str], most: float, agree: Callable[[str, str], bool]
) -> Row:
    return Row(f"value {job} --json", name, baseline, most, agree, prepare=write_games)


ROWS = [
    row(
        "100 100 100 --game island.py --max-digits 1",
        "the same stage on floats",
        script("cached_stage.py", "float", "island.py", "100", "100", "100"),
        3,
        same_digits,
    )._replace(most_memory=3),
    row(
        "50 50 50 --game island.py",
        "the same stage on fmpq",
        script("cached_stage.py", "fmpq", "island.py", "50", "50", "50"),
        1.5,
        same_fraction,
    ),
    row(
        "300 300 --game cards.py --max-digits 1",
        "the same stage on floats",
        script("cached_stage.py", "float", "cards.py", "300", "300"),
        5,
        same_digits,
    ),
    row(
        "0 0 0 --game pig.py --max-digits 1",
        "float iteration to 1e-12",
        script("pig_iteration.py", "100"),
        1 / 2,
        same_digits,
    ),
    row(
        "0 0 --game solitaire_pig.py --set goal=300",
        "Storm's exact mode",
        script("storm_solitaire_pig.py", "300"),
        1,
        same_fraction,
    )._replace(needs=sys.executable if importlib.util.find_spec("stormpy") else "stormpy"),
]
