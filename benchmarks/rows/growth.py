"""Cycles with choices, each against itself with a tenth of the states; and a lake against Storm."""

import importlib.util
import math
import re
import shutil
import sys
from pathlib import Path

from rows.row import Row, exactgame, script

GAMES = Path(__file__).resolve().parents[1] / "games"


def write_games() -> None:
    shutil.copytree(GAMES, ".", dirs_exist_ok=True)


def tenfold(job: str, large: int, small: int, status: int = 0) -> Row:
    return Row(
        f"{job}={large}",
        f"the same with {job.rpartition(' ')[2]}={small}",
        exactgame(f"{job}={small}"),
        15,
        lambda ours, theirs: bool(ours) == bool(theirs) == (status == 0),
        prepare=write_games,
        status=status,
    )


def within_storms_precision(ours: str, theirs: str) -> bool:
    value = re.search(r"[=~] ([0-9.]+)$", ours.splitlines()[0])
    return value is not None and math.isclose(
        float(value[1]), float(theirs.split()[-1]), rel_tol=1e-5
    )


def against_storm(holes: int) -> Row:
    return Row(
        f"value 0 0 --game slippery_lake.py --set holes={holes} --set side=100",
        "Storm's sound mode, to 1e-6",
        script("storm_lake.py", "100", str(holes)),
        math.inf,
        within_storms_precision,
        prepare=write_games,
        needs=sys.executable if importlib.util.find_spec("stormpy") else "stormpy",
    )


ROWS = [
    tenfold("value 5 --game corridor.py --set length", 100_000, 10_000),
    tenfold("value 0 0 --game shortest_paths.py --set side", 300, 95),
    tenfold("value 0 0 --game slippery_lake.py --set holes=2 --set side", 300, 95),
    tenfold("value 0 0 --game slippery_lake.py --set holes=15 --set side", 300, 95),
    tenfold("value 5 --game stroll.py --set length", 100_000, 10_000, status=2),
    against_storm(2),
    against_storm(15),
]
