import os
import subprocess
import sys
import time
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def exact():
    """f(x, y) by the closed form on plain Fractions: small states only."""

    @cache
    def f(x, y):
        if x == 0 or y == 0:
            return Fraction(1, y + 1)
        return 1 - (1 + y * f(y - 1, x)) / (y + 1 + 1 / f(y, x - 1))

    return f


@pytest.fixture(scope="session")
def approximate():
    """The same in floats."""

    @cache
    def f(x, y):
        if x == 0 or y == 0:
            return 1 / (y + 1)
        return 1 - (1 + y * f(y - 1, x)) / (y + 1 + 1 / f(y, x - 1))

    return f


@pytest.fixture
def results(tmp_path):
    """Write a CSV file with `cell(x, y)` at every state up to `max`."""

    def write(cell, max, header="x,y,value"):
        path = tmp_path / "results.csv"
        rows = (f"{x},{y},{cell(x, y)}\n" for x in range(max + 1) for y in range(max + 1))
        path.write_text(f"{header}\n{''.join(rows)}")
        return path

    return write


@pytest.fixture
def paste():
    """Run a command line as a user would, and return the finished process."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return lambda line: subprocess.run(
        line, shell=True, env={**os.environ, "PATH": path}, capture_output=True, text=True
    )


@pytest.fixture
def eventually():
    """Whether a condition comes true; signals and process starts take a moment."""

    def holds(condition):
        deadline = time.monotonic() + 30
        while not (result := condition()) and time.monotonic() < deadline:
            time.sleep(0.01)
        return result

    return holds


@pytest.fixture
def three_piles(tmp_path):
    """A user's game with three coordinates, whose value is a + b/2 + c/3 by induction on a."""
    path = tmp_path / "three piles.py"
    path.write_text(
        "from fractions import Fraction\n"
        "def stage(f, a, b, c):\n"
        "    if a == 0:\n"
        "        return Fraction(b, 2) + Fraction(c, 3)\n"
        "    rest = f(a - 1, b, c)\n"
        "    return [[rest + 2, rest], [rest, rest + 2]]\n"
    )
    return path
