"""A diagnosis appears where its mistake was planted, and nowhere else."""

import math
import random
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from exactgame.commands.check import check
from exactgame.guess_it.definition import stage_matrix
from exactgame.guess_it.float_solver import float_grid
from exactgame.matrix.two_by_two import solve_2x2


def diagnosis(solver, **options):
    report = check(run=solver, **{"max": 12, **options})
    assert "wrong" in report.reasons
    return " | ".join(report.diagnosis)


def recursion(step, edge=lambda x, y: 1 / (y + 1)):
    @cache
    def f(x, y):
        return edge(x, y) if x == 0 or y == 0 else step(f(y - 1, x), f(y, x - 1), y)

    return f


def right_step(A, B, y):
    return 1 - (1 + y * A) / (y + 1 + 1 / B)


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        ("{:.8f}".format, "rounded to 8 decimals"),
        ("{:.2f}".format, "rounded to 2 decimals"),
        ("{:.4e}".format, "rounded to 5 significant digits"),
        (lambda value: math.floor(value * 1e6) / 1e6, "cut to 6 decimals"),
    ],
)
def test_too_few_digits(approximate, spell, expected):
    assert expected in diagnosis(lambda x, y: spell(approximate(x, y)))


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        (float, "Single precision"),
        (str, "Single precision"),  # the shortest digits that read back as the same float32
        ("{:.9f}".format, "Single precision"),
        ("{:.6f}".format, "further off than rounding explains"),
    ],
)
def test_single_precision(spell, expected):
    grid = float_grid(30, "float32")
    assert expected in diagnosis(lambda x, y: spell(grid[x, y]), max=30)


def test_two_mistakes_at_once(approximate):
    found = diagnosis(lambda x, y: f"{approximate(y, x):.6f}")
    assert found.startswith("Swapped arguments: ")
    assert "6 decimals" in found
    assert "1 - f(y, x)" in diagnosis(lambda x, y: 1 - approximate(y, x))


def test_only_the_second_number_is_wrong(approximate):
    found = diagnosis(lambda x, y: (approximate(x, y), approximate(y, x)))
    assert found == "No value is wrong, but the second number, 1 - f, is."


@pytest.mark.parametrize(
    "step",
    [
        lambda A, B, y: y / (y + 1) * (1 - A),
        lambda A, B, y: y / (y + 1) * (1 - A) + 1 / (y + 1),
        lambda A, B, y: max(y / (y + 1) * (1 - A), 1 / (y + 1)),
    ],
)
def test_no_bluffing(step):
    assert diagnosis(recursion(step)).startswith("No bluffing")


def test_wrong_edges(approximate):
    assert diagnosis(lambda x, y: approximate(x, y) if x + y else 0).endswith("f(0, 0) is 1.")
    guesses = recursion(right_step, lambda x, y: 1 / (x + y + 1))
    assert diagnosis(guesses).startswith("A wrong edge case: f(x, 0) is 1. The other")


def test_a_wrong_edge_under_a_solver_that_looks_for_saddle_points():
    def step(A, B, y):
        return float(solve_2x2(stage_matrix(Fraction(A), Fraction(B), y)).value)

    solver = recursion(step, lambda x, y: 1 / (y + 1) if y else 0.1)
    assert diagnosis(solver).startswith("A wrong edge case: f(x, 0) is 1. The other")


def wrong_coefficient(A, B, y):
    return 1 - (1 + y * A) / (y + 2 + 1 / B)


UNEXPLAINED = {
    "a wrong coefficient": lambda f: recursion(wrong_coefficient),
    "and six decimals": lambda f: lambda x, y: f"{recursion(wrong_coefficient)(x, y):.6f}",
    "and a wrong edge": lambda f: recursion(wrong_coefficient, lambda x, y: 1 / (y + 2)),
    "and float32": lambda f: lambda x, y: np.float32(recursion(wrong_coefficient)(x, y)),
    "a constant": lambda f: lambda x, y: 0.5,
    "a small shift": lambda f: lambda x, y: f(x, y) + 1e-7,
    "a large shift": lambda f: lambda x, y: f(x, y) + 1e-3,
    "noise": lambda f: lambda x, y: f(x, y) + random.Random(99 * x + y).uniform(-1e-7, 1e-7),
    "one slip": lambda f: lambda x, y: 0.555556 if x == y == 2 else f(x, y),
    "one swap": lambda f: lambda x, y: f(y, x) if (x, y) == (2, 3) else f(x, y),
    "half swapped": lambda f: lambda x, y: f(min(x, y), max(x, y)),
}


@pytest.mark.parametrize("name", UNEXPLAINED)
def test_no_false_diagnosis(approximate, name):
    report = check(run=UNEXPLAINED[name](approximate), max=12)
    assert report.diagnosis == ()
    assert report.stage.state == report.failures[0].state


def test_one_answer_is_not_blamed_on_its_digits(tmp_path):
    (tmp_path / "one.txt").write_text("1 1 0.500001\n")  # f(1, 1) = 1/2 needs no more digits
    assert check(tmp_path / "one.txt").diagnosis == ()


def test_the_stage_game_holds_the_true_values():
    # By hand at (1, 1): A = f(0, 1) = 1/2 and B = f(1, 0) = 1.
    stage = check(run=recursion(wrong_coefficient), max=3).stage
    assert [list(map(str, row)) for row in stage.entries] == [["1/4", "3/4"], ["1", "0"]]


def test_a_users_game_gets_the_general_diagnoses(three_piles):
    def found(solver):
        return diagnosis(solver, max=3, game=three_piles)

    assert "6 decimals" in found(lambda a, b, c: f"{a + b / 2 + c / 3:.6f}")
    assert "f(c, b, a)" in found(lambda a, b, c: c + b / 2 + a / 3)
    assert found(lambda a, b, c: a + b / 2 + c / 4) == ""
