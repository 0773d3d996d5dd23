"""Residues against the true fractions: right, or refused for the true reason."""

from itertools import product

import pytest

import exactgame
from exactgame.commands.open_game import open_game
from exactgame.guess_it.limits import QUANTITIES
from exactgame.guess_it.routes import residues
from exactgame.numbers.residue import residue_of
from exactgame.progress import silent
from exactgame.states import Selection

PRIME = 998244353


def residue(state, prime, of="value", **options):
    ((_, found),) = open_game(of=of, **options).residues(Selection(None, listed=(state,)), prime)
    return found


def test_the_contests_largest_state():
    # From the plain recursion modulo the prime, with an inverse at every state.
    assert [residue((n, n), PRIME) for n in (3, 30, 1000)] == [118838614, 576165352, 882829499]


@pytest.mark.parametrize("of", QUANTITIES)
@pytest.mark.parametrize("bounds", [(8, 8), (20, 2), (1, 20)])
def test_a_range_of_any_shape(reference, of, bounds):
    table = exactgame.table(max=bounds, of=of, mod=2**61 - 1)
    assert list(table) == [(s, residue_of(reference(*s, of), 2**61 - 1)) for s in table.selection]


@pytest.mark.parametrize("of", QUANTITIES)
@pytest.mark.parametrize("prime", [2, 3, 7, 23, 101])
def test_a_small_prime_gives_the_residue_exactly_where_there_is_one(reference, of, prime):
    for state in [*product(range(1, 9), repeat=2), (1, 150), (40, 2)]:
        expected = residue_of(reference(*state, of), prime)
        if expected is None:
            with pytest.raises(exactgame.InputError, match=f"{prime} divides its denominator"):
                residue(state, prime, of, max_digits=1)
        else:
            assert residue(state, prime, of, max_digits=1) == expected


@pytest.mark.parametrize("power", [1, 2, 3, 5, 8])
def test_what_is_known_after_cancelling_is_right(reference, power):
    known = 0
    for of, prime in product(QUANTITIES, (2, 3, 5)):
        arithmetic = residues.modular_ratios(prime, power)
        for state, (n, d, modulus) in residues.in_range((8, 8), of, arithmetic):
            exact = reference(*state, of)
            assert (n * exact.denominator - d * exact.numerator) % modulus == 0
            assert modulus == 1 or n % prime or d % prime
            known += modulus > 1
    assert known > 100


def test_starting_again_repeats_no_state_and_leaves_none_out(monkeypatch):
    monkeypatch.setattr(residues, "_FIRST_BITS", 1)
    found = list(residues.ratios(Selection((9, 9)), "value", 2, silent))
    assert [state for state, _ in found] == list(Selection((9, 9)))
    assert all(ratio for _, ratio in found)


def test_past_the_limit_the_true_fraction_serves_if_it_is_short(reference, monkeypatch):
    monkeypatch.setattr(residues, "_powers", lambda *_: [1])
    assert dict(residues.ratios(Selection((9, 9)), "value", 7, silent))[9, 9] is None
    assert residue((9, 9), 7) == residue_of(reference(9, 9), 7)
    with pytest.raises(exactgame.LimitError, match="use a larger prime"):
        residue((9, 9), 7, max_digits=10)


def test_listed_states_keep_their_order(reference):
    states = [(9, 2), (0, 0), (2, 9), (5, 0), (0, 5)]
    expected = [(state, residue_of(reference(*state), PRIME)) for state in states]
    assert list(exactgame.table(states=states, mod=PRIME)) == expected
