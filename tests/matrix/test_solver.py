import random
from itertools import product

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exactgame.checkers.matrix import RejectedError
from exactgame.errors import InputError
from exactgame.lp.program import Basis
from exactgame.matrix import highs, solver
from exactgame.matrix.basis import MixedStrategies, equalise
from exactgame.matrix.solver import solve_matrix

HUGE, TINY = fmpq(10) ** 400, fmpq(10) ** -400


def games(entries, most=6):
    return st.integers(1, most).flatmap(
        lambda n: st.lists(st.lists(entries, min_size=n, max_size=n), min_size=1, max_size=most)
    )


TIES = games(st.integers(-1, 1).map(fmpq))
SCALES = games(st.sampled_from([HUGE, -HUGE, TINY, -TINY, 1 + TINY, fmpq(0), fmpq(1)]), most=4)


def optimal_value(rows):
    """The solver's value, held to the definition of an equilibrium without the checker's help."""
    value, row, column = solve_matrix(rows)
    assert sum(row) == sum(column) == 1
    assert min(row + column) >= 0
    for line in rows:
        assert sum(a * q for a, q in zip(line, column, strict=True)) <= value
    for line in zip(*rows, strict=True):
        assert sum(a * p for a, p in zip(line, row, strict=True)) >= value
    return value


def square(size, entry):
    return [[fmpq(entry(i, j)) for j in range(size)] for i in range(size)]


@given(TIES | SCALES)
def test_swapping_the_players_negates_the_value(rows):
    swapped = [[-entry for entry in line] for line in zip(*rows, strict=True)]
    assert optimal_value(swapped) == -optimal_value(rows)


@given(TIES, st.sampled_from([TINY, fmpq(3, 7), HUGE]), st.sampled_from([-HUGE, fmpq(0), TINY]))
def test_the_value_follows_an_affine_change(rows, scale, shift):
    changed = [[scale * entry + shift for entry in line] for line in rows]
    assert optimal_value(changed) == scale * optimal_value(rows) + shift


@pytest.mark.parametrize("size", [2, 3, 60])
@pytest.mark.parametrize("first", [fmpq(10) ** 8, fmpq(10) ** 20, HUGE, TINY], ids="abcd")
def test_diagonal_games(size, first):
    # With a positive diagonal d and zeros elsewhere, the value is 1 / Σ 1/d.
    rows = square(size, lambda i, j: (i == j) * (1 if i else first))
    assert optimal_value(rows) == 1 / (1 / first + size - 1)


def blotto():
    plans = [plan for plan in product(range(11), repeat=3) if sum(plan) == 10]
    wins = [[sum(map(int.__gt__, ours, theirs)) for theirs in plans] for ours in plans]
    return square(len(plans), lambda i, j: wins[i][j] - wins[j][i])


def skew(seed, size, top):
    generator = random.Random(seed)
    half = square(size, lambda i, j: generator.randint(0, top))
    return square(size, lambda i, j: half[i][j] - half[j][i])


def large_games():
    coarse, fine = skew(1, 60, 100), skew(2, 60, 9)
    return {
        "random": coarse,
        "Blotto": blotto(),
        "ties": skew(3, 60, 1),
        "duplicates": square(60, lambda i, j: coarse[i % 20][j % 20]),
        "near ties": square(60, lambda i, j: coarse[i % 20][j % 20] + fine[i][j] / 10**30),
        "tiny": square(60, lambda i, j: coarse[i][j] * TINY),
        "huge pair": square(60, lambda i, j: coarse[i][j] + (i + j == 1) * (i - j) * HUGE),
        "huge lines": square(60, lambda i, j: coarse[i][j] * (HUGE if i * j == 0 else 1)),
    }


LARGE = large_games()


@pytest.mark.parametrize("name", LARGE)
def test_large_symmetric_games_are_fair(name):
    assert optimal_value(LARGE[name]) == 0  # A = -Aᵀ, so neither player has an edge


@pytest.mark.parametrize("name", [name for name in LARGE if name != "near ties"])
def test_the_guess_of_highs_spares_all_pivoting(name, monkeypatch):
    monkeypatch.delattr(solver, "self_dual")
    assert optimal_value(LARGE[name]) == 0


def test_rounded_pivoting_spares_exact_pivoting_on_near_ties(monkeypatch):
    monkeypatch.delattr(solver, "ExactTableau")
    assert optimal_value(LARGE["near ties"]) == 0


@pytest.mark.parametrize("guess", [None, Basis((5,), (7,)), Basis((0, 20, 40), (1, 21, 41))])
def test_a_missing_wrong_or_singular_guess_is_repaired(guess, monkeypatch):
    monkeypatch.setattr(highs, "guess_basis", lambda rows, bounds: guess)
    assert optimal_value(LARGE["duplicates"]) == 0


@pytest.mark.parametrize("game", [[[3, 0], [2, 1]], [[3, 2], [0, 1]], [[1, 0], [2, 3]]])
def test_a_basis_on_which_one_player_needs_a_negative_chance_gives_nothing(game):
    # By hand: one player's equalising strategy is (1/2, 1/2), and the other's has a -1/2.
    rows = [[fmpq(entry) for entry in line] for line in game]
    assert equalise(rows, Basis((0, 1), (0, 1))) is None


@pytest.mark.parametrize("lengths", [[], [0], [1, 2], [2, 1]], ids=str)
def test_an_empty_or_ragged_game_is_refused(lengths):
    with pytest.raises(InputError, match="same length"):
        solve_matrix([[fmpq(1)] * length for length in lengths])


def test_the_last_resort_is_enough(monkeypatch):
    monkeypatch.setattr(solver, "self_dual", lambda tableau, progress: False)
    assert optimal_value([[entry * HUGE for entry in line] for line in skew(4, 9, 2)]) == 0


FAULTS = {
    "value too high": lambda c: c._replace(value=c.value + TINY),
    "value too low": lambda c: c._replace(value=c.value - TINY),
    "row reversed": lambda c: c._replace(row=c.row[::-1]),
    "column reversed": lambda c: c._replace(column=c.column[::-1]),
    "row short": lambda c: c._replace(row=c.row[:-1]),
    "all zero": lambda c: MixedStrategies(fmpq(0), (fmpq(0),) * 3, (fmpq(0),) * 3),
    "not normalised": lambda c: MixedStrategies(2 * c.value, *([2 * p for p in s] for s in c[1:])),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_solver_gives_no_answer(fault, monkeypatch):
    monkeypatch.setattr(solver, "equalise", lambda *given: FAULTS[fault](equalise(*given)))
    with pytest.raises(RejectedError, match="checker rejected"):
        solve_matrix(square(3, lambda i, j: (i == j) * (i + 1)))
