"""What is compared with what. Every command runs in a scratch folder that holds its inputs."""

import json
import random
import re
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

BASELINES = Path(__file__).parent.resolve() / "baselines"


class Row(NamedTuple):
    job: str  # the arguments of exactgame
    baseline_name: str
    baseline: list[str]
    most: float  # the target: exactgame's time over the baseline's, at most
    agree: Callable[[str, str], bool]  # given what each side printed
    megabytes: float = float("inf")
    prepare: Callable[[], object] = lambda: None
    needs: str = sys.executable  # a program that may not be installed


def script(name: str, *arguments: str) -> list[str]:
    return [sys.executable, str(BASELINES / name), *arguments]


def exactgame(job: str) -> list[str]:
    return [sys.executable, "-m", "exactgame", *job.split()]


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


def same_value(pattern: str, within: str = "0") -> Callable[[str, str], bool]:
    def agree(ours: str, theirs: str) -> bool:
        rival = Fraction(re.findall(pattern, theirs, re.MULTILINE)[0])
        return abs(Fraction(json.loads(ours)["value"]) - rival) <= Fraction(within)

    return agree


def compile_cpp() -> None:
    subprocess.run(["g++", "-O2", "-o", "recursion", BASELINES / "recursion.cpp"], check=True)


def write_game() -> None:
    pick = random.Random(1)
    game = [[pick.randint(-100, 100) for _ in range(200)] for _ in range(200)]
    Path("game.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in game))
    lines = ["Minimize", " value: v", "Subject To"]
    for i, row in enumerate(game):
        lines += [f" r{i}:", *(f" {a:+d} q{j}" for j, a in enumerate(row) if a), " - v <= 0"]
    lines += [" total:", *(f" + q{j}" for j in range(200)), " = 1", "Bounds", " v free", "End\n"]
    Path("game.lp").write_text("\n".join(lines))


def write_results() -> None:
    from exactgame.guess_it.float_solver import float_grid

    with Path("results.csv").open("w") as file:
        file.write("x,y,value\n")
        for x, row in enumerate(float_grid(1000, "float64")):
            file.writelines(f"{x},{y},{value!r}\n" for y, value in enumerate(row.tolist()))


_SOPLEX = "soplex --readmode=1 --solvemode=2 --int:syncmode=1 --int:checkmode=2 -f0 -o0 -X -Y"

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
        6,
        verified(31**2),
        megabytes=300,
    ),
    Row(
        "solve game.csv --json",
        "exact SoPlex",
        [*_SOPLEX.split(), "game.lp"],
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
    Row(
        "check results.csv --json",
        "csv and float",
        script("read_csv.py", "results.csv"),
        10,
        lambda ours, theirs: json.loads(ours)["checked"] == int(theirs),
        megabytes=500,
        prepare=write_results,
    ),
    # Scaling: the target is the ratio of the numbers of states.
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
]
