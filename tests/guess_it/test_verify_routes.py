"""A fault planted in any route behind `value`, `table` or `check` fails `verify`."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest
from flint import fmpq

import exactgame
from exactgame.engine import arithmetic
from exactgame.guess_it import values
from exactgame.guess_it.checks.public_routes import large_hands_check
from exactgame.guess_it.checks.state_by_state import state_by_state_checks
from exactgame.guess_it.checks.whole_range import whole_range_checks
from exactgame.guess_it.routes import (
    diagonals,
    long_fraction,
    one_state,
    residues,
    scaled_integers,
    successors,
)
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import coprime_fraction
from exactgame.progress import silent

HAIR = Fraction(1, 10**18)


@pytest.fixture
def plant(monkeypatch):
    """`plant(module, name, spoil)`: the function returns `spoil(its result, *its arguments)`."""

    def patch(module, name, spoil):
        right = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: spoil(right(*a, **k), *a))

    return patch


def failed(checks):
    return {check.name: check.failure for check in checks if not check.ok}


def solved_failures(max_digits=10):
    """Up to (6, 6), ten digits leave a quarter of the states enclosed."""
    return failed(state_by_state_checks((6, 6), max_digits, silent))


def shifted(bounds, one):
    return tuple(bound + one // 10**18 for bound in bounds)


def test_nothing_fails_without_a_fault():
    assert solved_failures() == solved_failures(10_000) == failed([large_hands_check(silent)]) == {}


def test_a_wrong_long_fraction_fails_the_command(cli, plant):
    plant(long_fraction, "_step", lambda nd, *a: (nd[0] + (a[-2:] == (2, 3)), nd[1]))
    assert exactgame.value(3, 3).value.fraction != Fraction(23, 42)
    outcome = cli("verify", "--max", 3)
    assert outcome.status == 1
    assert "FAIL  value" in outcome.out
    assert "verified" not in outcome.out


def test_a_wrong_cancellation_in_only_the_longest_fractions(plant):
    plant(long_fraction, "_cancel", lambda nd, *_: (nd[0] + (nd[0].bit_length() > 3000), nd[1]))
    assert "value" in failed(state_by_state_checks((11, 11), 10_000, silent))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda f, *_: f + Fraction(1, 10**90), "fraction differs"),
        (lambda f, *_: coprime_fraction(2 * f.numerator, 2 * f.denominator), "lowest terms"),
    ],
)
def test_a_wrong_fraction_from_exact(plant, spoil, reason):
    plant(values, "demanded_fraction", spoil)
    found = solved_failures()
    assert list(found) == ["value"]
    assert reason in found["value"].reason


def test_one_states_bounds_that_miss(plant):
    plant(successors, "successor_enclosures", lambda AB, *_: (AB[0] + HAIR, AB[1]))
    assert "value" in solved_failures()
    assert not large_hands_check(silent).ok


def test_a_walk_that_swaps_a_and_b(plant):
    plant(one_state, "walk", lambda AB, *_: AB[::-1])
    assert "value" in solved_failures()


def test_a_wrong_walk_in_floats_shows_at_large_hands_alone(plant):
    plant(one_state, "float_successors", lambda AB, *_: (AB[0] + Fraction(1, 10**10), AB[1]))
    assert solved_failures() == {}
    assert large_hands_check(silent).failure.state == (4, 1500)


def test_a_band_that_trusts_the_states_outside_it(monkeypatch):
    right = one_state.walk

    def walk(band, unknown, *rest):
        return right(band, [(one // 2, one // 2) for _, one in unknown], *rest)

    monkeypatch.setattr(one_state, "walk", walk)
    monkeypatch.setattr(one_state, "likely_band", lambda x, y, bits: [(0, x)] * 20)
    assert large_hands_check(silent).failure.state == (90, 90)


@pytest.mark.parametrize("of", ["bluff", "call"])
def test_wrong_integer_bounds_on_a_strategy(plant, of):
    plant(scaled_integers, f"{of}_bounds", lambda bounds, A, B, y, one: shifted(bounds, one))
    found = solved_failures()
    assert list(found) == ["table", "check"]
    assert found["table"].reason == f"the bounds miss the {of}"


def test_a_table_with_a_wrong_last_decimal(plant):
    def spoil(cell, *_):
        return replace(cell, decimal=cell.decimal[:-1] + str(int(cell.decimal[-1]) ^ 1))

    plant(values, "scaled_quantity", spoil)
    found = solved_failures()
    assert list(found) == ["table"]
    assert "decimals are wrong" in found["table"].reason


def test_a_table_with_a_wrong_fraction(plant):
    plant(values, "exact_quantity", lambda f, _, state, of: f and f / (1 + (state == (2, 3))))
    assert solved_failures()["table"].state == (2, 3)


def test_a_table_that_leaves_a_state_out(plant):
    plant(values, "in_range", lambda cells, *_: islice(cells, 1, None))
    assert "each state once" in solved_failures()["table"].reason


def test_an_array_sweep_that_reads_a_strategy_from_the_wrong_place(plant):
    plant(diagonals, "_quantities", lambda balls, d, _, of: balls[::-1] if of == "call" else balls)
    found = solved_failures()
    assert list(found) == ["check"]
    assert found["check"].reason == "the bounds miss the call"


@pytest.mark.parametrize(
    ("bounds", "total", "source"), [((20, 20), 30, "Arb"), ((70, 90), 140, "value")]
)
def test_an_array_sweep_that_is_wrong_at_enclosed_states_alone(monkeypatch, bounds, total, source):
    right = diagonals.Diagonal

    def diagonal(*parts):
        found = right(*parts)
        if found.total == total and isinstance(found.values, diagonals.Balls):
            return found._replace(values=found.values + HAIR**2 * 10**12)
        return found

    monkeypatch.setattr(diagonals, "Diagonal", diagonal)
    found = failed(whole_range_checks(bounds, 10, "float64", Fraction(1), silent).checks)
    assert list(found) == ["array bounds"]
    assert source in dict(found["array bounds"].numbers)


@pytest.mark.parametrize("of", ["value", "bluff", "call"])
def test_a_wrong_residue(plant, of):
    plant(residues, f"{of}_ratio", lambda ratio, A, B, y, p: (ratio[0] + (y == 2), *ratio[1:]))
    found = solved_failures()
    assert list(found) == ["residues"]
    assert found["residues"].state == (1, 2)


def test_a_residue_where_the_prime_divides_the_denominator(plant):
    plant(values, "ratios", lambda found, *_: ((state, (n, d or 1)) for state, (n, d) in found))
    assert solved_failures()["residues"].reason == "the value differs modulo 3"


def test_wide_bounds_from_the_generic_solver_confirm_nothing(plant):
    plant(arithmetic, "on_grid", lambda e, *_: Enclosure(e.lower - fmpq(1, 10**20), e.upper))
    assert solved_failures()["integer bounds"].undecided
