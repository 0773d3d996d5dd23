"""The value of a matrix whose entries are known by their bounds, against the general solver."""

import random
from itertools import product

import numpy as np
import pytest
from flint import fmpq

from exactgame.engine.arithmetic import RealArithmetic
from exactgame.engine.stage import guaranteed, solve_stage
from exactgame.errors import LimitError, UndecidedError
from exactgame.matrix.integer_games import as_mix, solve_integers
from exactgame.matrix.solver import solve_matrix
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.quick_enclosure import QuickEnclosure

BITS = 8
UNIT = 2**BITS
SHAPES = [(1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (1, 4), (4, 1)]


def random_matrix(pick, rows, columns):
    def entry():
        low = pick.randint(-999, 999)
        if pick.random() < 0.4:
            return Enclosure(fmpq(low, 231))
        return QuickEnclosure(low, low + pick.randint(1, 400), UNIT)

    return [[entry() for _ in range(columns)] for _ in range(rows)]


def ends(matrix):
    return [[[getattr(e, end) for e in row] for row in matrix] for end in ("lower", "upper")]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_value_covers_the_lower_and_the_upper_matrix(shape):
    pick = random.Random(0)
    for _ in range(12):
        matrix = random_matrix(pick, *shape)
        least, most = (solve_matrix(rows).value for rows in ends(matrix))
        settled = RealArithmetic(Effort(BITS, 30)).settle(matrix)
        for found in settled, solve_stage(matrix, BITS).value:
            assert least - fmpq(2, UNIT) <= found.lower <= least
            assert most <= found.upper <= most + fmpq(2, UNIT)


def test_strategies_are_assessed_at_the_bounds_that_are_worse_for_them():
    matrix = [[Enclosure(fmpq(1), fmpq(3)), Enclosure(fmpq(5))]]
    assured = guaranteed(matrix, [fmpq(1)], [fmpq(1), fmpq(0)])
    assert (assured.lower, assured.upper) == (1, 3)


@pytest.mark.parametrize(("size", "columns"), [(4, 1), (4, 2), (4, 4), (6, 3)])
def test_small_games_on_whole_numbers_with_every_kind_of_tie(size, columns):
    for entries in product(range(3 if size == 4 else 2), repeat=size):
        top, bottom, play = solve_integers(entries, columns)
        row, column = as_mix(play, size, columns)
        assert min(bottom, sum(row), sum(column)) > 0 <= min(*row, *column)
        matrix = [
            list(map(Enclosure.of, entries[i : i + columns])) for i in range(0, size, columns)
        ]
        assured = guaranteed(
            matrix, *([fmpq(n, sum(odds)) for n in odds] for odds in (row, column))
        )
        assert assured.lower == assured.upper == fmpq(top, bottom)


@pytest.mark.parametrize("sign", [1, -1])
def test_huge_bounds_are_past_the_limit_only_if_they_are_narrow(sign):
    arithmetic, huge = RealArithmetic(Effort(BITS, 30)), 1 << 400_000

    def settle(*bounds):
        arithmetic.settle(QuickEnclosure(*sorted(sign * bound for bound in bounds), UNIT))

    with pytest.raises(LimitError, match="past the limit"):
        settle(huge, huge + 1)
    with pytest.raises(UndecidedError, match="too wide"):
        settle(1, huge)


def test_a_mixture_of_exact_entries_stays_exact_beside_an_unplayed_one():
    settle, vague = RealArithmetic(Effort(BITS, 30)).settle, QuickEnclosure(900, 901, UNIT)
    assert settle([[1, 0, vague], [0, 2, 5]]) == fmpq(2, 3)
    assert settle([[1, 0], [0, 2], [-vague, -5]]) == fmpq(2, 3)
    assert settle(np.array([[1, 0], [0, 2]])) == fmpq(2, 3)
