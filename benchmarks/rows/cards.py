"""The card game, against its usual recursion."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from rows.row import BASELINES, Row, exactgame, script


def same_number(ours: str, theirs: str) -> bool:
    return ours.split()[3] == theirs.strip()  # f(x, y) = NUMBER


def verified(states: int) -> Callable[[str, str], bool]:
    return lambda ours, _: f": {states:,} states" in ours and ours.endswith("\nverified\n")


def verified_and_close(ours: str, theirs: str) -> bool:
    """The baseline rounds in another order, so it may be off by a few times the reported error."""
    printed = subprocess.check_output(exactgame("value 1000 1000 --digits 20"), text=True)
    bound = Fraction(re.findall(r"error <= (\S+)", ours)[0])
    close = abs(Fraction(printed.split()[3]) - Fraction(theirs)) <= 10 * bound
    return close and verified(1001**2)(ours, theirs)


def same_corner(ours: str, theirs: str) -> bool:
    """The smaller table's last row is in the larger one."""
    return f"\n{theirs.splitlines()[-1]}\n" in ours


def compile_cpp() -> None:
    subprocess.run(["g++", "-O2", "-o", "recursion", BASELINES / "recursion.cpp"], check=True)


def write_results() -> None:
    from exactgame.guess_it.float_solver import float_grid

    with Path("results.csv").open("w") as file:
        file.write("x,y,value\n")
        for x, row in enumerate(float_grid(1000, "float64")):
            file.writelines(f"{x},{y},{value!r}\n" for y, value in enumerate(row.tolist()))


def lopsided(x: int, y: int, options: str = "") -> Row:
    """The two sides give different values, so ours is held to its limit for large hands."""
    larger, limit = max(x, y), x / (2 * y) if x < y else 1 - y / (2 * x)
    balanced = f"value {larger} {larger}{options}"
    return Row(
        f"value {x} {y}{options}",
        balanced,
        exactgame(balanced),
        3,
        lambda ours, _: abs(float(ours.split()[3]) - limit) < 2 * larger**-0.5,
    )


def write_one_row() -> None:
    from exactgame import value

    Path("row.csv").write_text(f"x,y,value\n4000,600,{value(4000, 600).value.decimal}\n")


ROWS = [
    Row(
        "value 17 17 --exact",
        "the recursion on gmpy2",
        script("recursion.py", "gmpy2", "17"),
        1 / 3,
        same_number,
    ),
    Row(
        "value 10000 10000 --digits 9",
        "the recursion in C++",
        ["./recursion"],
        1 / 5,
        same_number,
        megabytes=200,
        prepare=compile_cpp,
        needs="g++",
    ),
    Row(
        "value 1000 1000 --digits 30",
        "the recursion on Decimal",
        script("recursion.py", "decimal", "1000"),
        1 / 5,
        same_number,
    ),
    Row(
        "verify --max 1000",
        "the recursion on floats",
        script("recursion.py", "float", "1000"),
        2,
        verified_and_close,
        megabytes=300,
    ),
    Row(
        "verify --max 30",
        "import sympy",
        [sys.executable, "-c", "import sympy"],
        3,
        verified(31**2),
        megabytes=300,
    ),
    Row(
        "check results.csv --json",
        "csv and float",
        script("read_csv.py", "results.csv"),
        10,
        lambda ours, theirs: json.loads(ours)["checked"] == int(theirs),
        megabytes=500,
        prepare=write_results,
    ),
    lopsided(20000, 3000),
    lopsided(3000, 20000),
    lopsided(20000, 15000),
    lopsided(20000, 1, " --digits 9"),
    lopsided(4000, 600),
    Row(
        "check row.csv --json",
        "value 4000 600",
        exactgame("value 4000 600"),
        2,
        lambda ours, _: json.loads(ours)["checked"] == 1,
        prepare=write_one_row,
    ),
    # Scaling: the target is the ratio of the numbers of states, or 1 if that is less.
    Row(
        "verify --max 3000",
        "verify --max 1000",
        exactgame("verify --max 1000"),
        (3001 / 1001) ** 2,
        verified(3001**2),
        megabytes=300,
    ),
    Row(
        "table --max 1000 --format csv",
        "table --max 300",
        exactgame("table --max 300 --format csv"),
        (1001 / 301) ** 2,
        same_corner,
    ),
    Row(
        "table --max 10000,5 --max-digits 12 --format csv",
        "table --max 300",
        exactgame("table --max 300 --max-digits 12 --format csv"),
        1,
        lambda ours, theirs: re.findall("\n300,5,.*\n", theirs)[0] in ours,
    ),
]
