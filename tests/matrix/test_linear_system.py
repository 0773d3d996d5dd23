import random

import pytest
from flint import fmpq, fmpq_mat

from exactgame.matrix import linear_system
from exactgame.matrix.linear_system import solve_system


@pytest.fixture(autouse=True)
def _every_system_is_large(monkeypatch):
    monkeypatch.setattr(linear_system, "_ALWAYS_QUICK", 0)
    monkeypatch.setattr(linear_system, "_QUICK_WORK", -1)


@pytest.mark.parametrize("top", [1, 100, 10**40])
@pytest.mark.parametrize("size", [1, 2, 12])
def test_lifting_agrees_with_flint(size, top):
    draw = random.Random(size).randint
    lines = [[fmpq(draw(-top, top), draw(1, top)) for _ in range(size)] for _ in range(size)]
    for k, line in enumerate(lines):
        line[k] += fmpq(1, 7)
    right = [draw(-2, 2) for _ in range(size)]
    expected = fmpq_mat(lines).solve(fmpq_mat(size, 1, right)).entries()
    assert linear_system._lift(lines, right) == expected


def test_a_solution_that_looks_short_in_its_first_digits_is_not_cut_off():
    long = 1 + linear_system._PRIME**9
    assert solve_system([[fmpq(1)]], [long]) == [long]


def test_singular_modulo_the_prime_is_not_singular():
    prime = linear_system._PRIME
    assert solve_system([[fmpq(prime), fmpq(0)], [fmpq(0), fmpq(1)]], [1, 1]) == [fmpq(1, prime), 1]
    assert solve_system([[fmpq(1), fmpq(2)], [fmpq(2), fmpq(4)]], [1, 1]) is None
