import subprocess
import sys

import pytest
from flint import fmpq

from exactgame.checkers.matrix import guarantees
from exactgame.errors import InputError

GAME = [[fmpq(4), fmpq(1), fmpq(5, 2)], [fmpq(1), fmpq(2), fmpq(-3)]]


def chances(text):
    return [fmpq(word) for word in text.split()]


def test_bounds_are_those_of_the_best_replies():
    # By hand: the columns pay 2, 5/3 and -7/6; the rows earn 5/2 and 3/2.
    assert guarantees(GAME, chances("1/3 2/3"), chances("1/2 1/2 0")) == (fmpq(-7, 6), fmpq(5, 2))


@pytest.mark.parametrize("row", ["0 0", "1 1", "2 -1", "1/2 1/3", "1", "1 0 0", ""])
def test_only_probability_distributions_guarantee_anything(row):
    with pytest.raises(InputError, match="the row strategy"):
        guarantees(GAME, chances(row), chances("1 0 0"))
    with pytest.raises(InputError, match="the column strategy"):
        guarantees(list(zip(*GAME, strict=True)), chances("1 0 0"), chances(row))


@pytest.mark.parametrize(
    ("program", "unwanted"),
    [
        (
            "from exactgame.commands.certify import certify;"
            "assert certify([[1]], {'row': [1], 'column': [1]}).ok",
            "solver pivoting tableau basis highs two_by_two highspy",
        ),
        (
            "from exactgame.matrix.solver import *;"
            "solve_matrix([[fmpq(i == j) for i in range(10)] for j in range(10)])",
            "highspy numpy sympy",
        ),
    ],
    ids=["the checker imports no solver", "small games import nothing heavy"],
)
def test_imports(program, unwanted):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {name.rpartition(".")[2] for name in loaded} & set(unwanted.split())
