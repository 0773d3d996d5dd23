from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError, UndecidedError
from exactgame.matrix.two_by_two import Kind, solve_2x2


def floor_of(matrix, top):
    return min(top * matrix[0][j] + (1 - top) * matrix[1][j] for j in (0, 1))


def ceiling_of(matrix, left):
    return max(left * matrix[i][0] + (1 - left) * matrix[i][1] for i in (0, 1))


def assert_equilibrium(matrix, found):
    for strategy in (found.row, found.column):
        assert sum(strategy) == 1
        assert min(strategy) >= 0
    assert floor_of(matrix, found.row[0]) == found.value == ceiling_of(matrix, found.column[0])


def test_every_pattern_of_ties_against_the_definitions():
    # With entries 0 to 3, every corner of a set of optimal strategies is a multiple of 1/60.
    grid = [Fraction(k, 60) for k in range(61)]
    for a, b, c, d in product(range(4), repeat=4):
        matrix = [[a, b], [c, d]]
        found = solve_2x2(matrix)
        assert_equilibrium(matrix, found)
        assert {type(n) for n in (found.value, *found.row, *found.column)} == {Fraction}
        optimal = [p for p in grid if floor_of(matrix, p) == found.value]
        optimal += [q for q in grid if ceiling_of(matrix, q) == found.value]
        is_pure = {*optimal} <= {0, 1}
        kind = Kind.DEGENERATE if len(optimal) > 2 else Kind.SADDLE if is_pure else Kind.MIXED
        assert found.kind is kind


@given(st.lists(st.fractions(), min_size=4, max_size=4))
def test_any_rationals_of_any_type(entries):
    found = solve_2x2([entries[:2], entries[2:]])
    assert_equilibrium([entries[:2], entries[2:]], found)
    for kind in (fmpq, sympy.Rational):
        same = [kind(entry.numerator, entry.denominator) for entry in entries]
        other = solve_2x2([same[:2], same[2:]])
        assert (other.kind, str(other.value)) == (found.kind, str(found.value))


def test_integers_beside_fractions_keep_their_size():
    assert solve_2x2([[Fraction(1, 2), 0], [0, 1]]).value == Fraction(1, 3)  # 1 / (2 + 1)


def test_symbols_are_solved_where_their_assumptions_settle_the_kind():
    p, q = sympy.symbols("p q", positive=True)
    mixed = solve_2x2([[p, 0], [0, q]])
    assert mixed.kind is Kind.MIXED
    assert (mixed.value - p * q / (p + q)).cancel() == 0  # the textbook diagonal game
    assert solve_2x2([[p, p + q], [0, q]])[:2] == (Kind.SADDLE, p)
    assert solve_2x2([[p, p], [0, q]])[:2] == (Kind.DEGENERATE, p)
    assert solve_2x2([[q, 0], [2 * p, p]])[:2] == (Kind.SADDLE, p)
    assert solve_2x2([[p - q, 0], [2, 1]])[:2] == (Kind.SADDLE, 1)  # after an undecided cell


def test_symbols_are_never_guessed():
    with pytest.raises(UndecidedError, match="sign of"):
        solve_2x2([[sympy.Symbol("p"), 0], [0, 1]])


@pytest.mark.parametrize(
    "matrix",
    [
        [[1, 2]],
        [[1, 2], [3]],
        [[1, 2], [0, 0], [5, 5]],
        [[1, 2, 0], [0, 0, 0]],
        [[0.5, 0], [0, 1]],
        [[sympy.Float(0.5), 0], [0, 1]],
    ],
    ids=str,
)
def test_other_shapes_and_floats_are_refused(matrix):
    with pytest.raises(InputError):
        solve_2x2(matrix)


@pytest.mark.parametrize("entry", [np.float32(0.1), Decimal("0.1"), 0.1 * sympy.Symbol("p")])
def test_every_kind_of_rounded_number_is_refused(entry):
    with pytest.raises(InputError, match="not exact"):
        solve_2x2([[entry, 0], [0, 1]])
