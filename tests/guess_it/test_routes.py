"""Each fast route to the card game's values, against the plain recursion on Fraction."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.commands.open_game import open_game
from exactgame.guess_it import definition
from exactgame.guess_it.limits import QUANTITIES
from exactgame.guess_it.routes import fixed_point, long_fraction, one_state
from exactgame.guess_it.routes.band import layers
from exactgame.guess_it.routes.diagonals import true_diagonals
from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.guess_it.routes.size import predicted_size
from exactgame.guess_it.values import formula_for
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.rational import fits, to_fraction
from exactgame.recursive.selection import select

INTERIOR = [*product(range(1, 9), repeat=2), (1, 40), (40, 1), (2, 25), (25, 3)]


def contains(enclosure, number):
    return enclosure.overlaps(Enclosure.of(number))


def test_fitting_fractions_are_all_those_that_fit(reference):
    states = product(range(10), repeat=2)
    expected = {state: reference(*state) for state in states if fits(reference(*state), 100)}
    assert {s: to_fraction(v) for s, v in fitting_fractions(9, 100).items()} == expected
    assert 60 < len(expected) < 100


@pytest.mark.parametrize("state", [(0, 0), (0, 4), (4, 0), (11, 11), (9, 12), (2, 90), (700, 1)])
def test_skipping_gcds_gives_the_same_lowest_terms(reference, state):
    for smaller in range(0, state[0], 50):  # keeps the reference's recursion shallow
        reference(smaller, state[1])
    found, expected = long_fraction.long_fraction(*state, 10_000), reference(*state)
    assert (found.numerator, found.denominator) == (expected.numerator, expected.denominator)


def test_a_useless_hint_costs_no_correctness(reference, monkeypatch):
    cancel = long_fraction._cancel
    monkeypatch.setattr(long_fraction, "_cancel", lambda n, d, hint: cancel(n, d, hint + 2))
    found = long_fraction.long_fraction(10, 10, 100_000)
    assert found.as_integer_ratio() == reference(10, 10).as_integer_ratio()


def test_the_hint_leaves_nothing_large_for_the_last_gcd():
    *_, (_, parts) = long_fraction.exact_parts(13, 14)
    assert parts.n.gcd(parts.d).bit_length() < 100


def test_a_long_fraction_is_given_up_at_its_limit(reference):
    digits = len(str(reference(10, 10).denominator))
    assert long_fraction.long_fraction(10, 10, digits) == reference(10, 10)
    assert long_fraction.long_fraction(10, 10, digits - 1) is None
    assert long_fraction.long_fraction(1000, 1000, digits) is None


@pytest.mark.parametrize("state", [(5, 5), (14, 14), (3, 100), (300, 2), (1, 2500)])
def test_sizes_are_predicted_within_a_few_percent(state):
    digits = long_fraction.long_fraction(*state, 10**6).denominator.bit_length() * 0.30103
    assert predicted_size(*state).digits == pytest.approx(digits, rel=0.03)


@pytest.mark.parametrize("of", QUANTITIES)
@given(st.data(), st.integers(1, 50), st.sampled_from([8, 1000, 2**70]))
def test_integer_steps_enclose_the_closed_form_tightly(of, data, y, one):
    A, B = (tuple(sorted(data.draw(st.tuples(*[st.integers(1, one)] * 2)))) for _ in "AB")
    lower, upper = getattr(fixed_point, f"{of}_bounds")(A, B, y, one)
    exact = [one * formula_for(of)(Fraction(a, one), Fraction(b, one), y) for a in A for b in B]
    assert min(exact) - 1 <= lower <= min(exact) <= max(exact) <= upper <= max(exact) + 1


@pytest.mark.parametrize("of", QUANTITIES)
@pytest.mark.parametrize("bits", [5, 64, 700])
def test_rows_enclose_every_state_in_order(reference, of, bits):
    one = fixed_point.unit_count(2, bits)
    assert one == 2**bits
    rows = list(fixed_point.bounds_by_row(8, one, of))
    assert [state for state, _ in rows] == list(select(open_game(of=of), max=8))
    for state, (lower, upper) in rows:
        assert int(lower) <= reference(*state, of) * int(one) <= int(upper)
        assert upper - lower < 200


@pytest.mark.parametrize("reach", [0, 1, 2, 5, 100])
def test_a_band_of_any_width_encloses_a_and_b(reference, monkeypatch, reach):
    monkeypatch.setattr("exactgame.guess_it.routes.band.likely_reach", lambda *_: reach)
    for x, y in INTERIOR:
        exact = definition.successors(reference, x, y)
        for found in (
            one_state.integer_successors(x, layers(x, y, 1), one=2**50),
            one_state.float_successors(x, layers(x, y, 1)),
        ):
            assert all(map(contains, found, exact))
            assert reach < 100 or all(e.width * 10**12 < 1 for e in found)


@pytest.fixture(scope="module")
def swept():
    return list(true_diagonals(900))


@pytest.mark.parametrize("state", [(400, 400), (400, 250), (30, 600), (900, 800)])
@pytest.mark.parametrize("bits", [30, 70])
def test_the_band_widens_until_it_is_tight(swept, state, bits):
    x, y = state
    for found, other in zip(
        one_state.successor_enclosures(x, y, bits), [(y - 1, x), (y, x - 1)], strict=True
    ):
        assert found.overlaps(
            swept[sum(other)].values.enclosure(other[0] - swept[sum(other)].first_x)
        )
        assert found.width * 2 ** (bits - 1) <= 1


def test_a_band_too_narrow_to_learn_anything_is_widened(reference, monkeypatch):
    for module in ("band", "one_state"):
        monkeypatch.setattr(
            f"exactgame.guess_it.routes.{module}.likely_reach", lambda aim, *_: aim // 21
        )
    found = one_state.successor_enclosures(8, 8, 20)
    assert all(map(contains, found, definition.successors(reference, 8, 8)))
    assert all(bounds.width * 2**19 <= 1 for bounds in found)


def test_diagonals_enclose_every_state_once(reference):
    seen = []
    for diagonal in true_diagonals(9):
        for index in range(len(diagonal.values)):
            seen.append(diagonal.state(index))
            assert contains(diagonal.values.enclosure(index), reference(*seen[-1]))
        assert diagonal.values.radius.max() < 1e-27
    assert sorted(seen) == list(product(range(10), repeat=2))


@pytest.mark.parametrize("of", QUANTITIES)
def test_every_way_of_asking_gives_the_same_truth(of):
    truth = open_game(of=of, max_digits=50)
    states = [*product(range(1, 211, 11), repeat=2), (3, 3), (3, 900), (1200, 2)]
    plain = dict(truth.enclose(states, Effort(120, 50)))  # rows of integers, and two lone states
    swept = dict(truth.enclose(states, Effort(60, 50)))  # arrays
    balls = truth.balls(np.array(states))
    assert plain.keys() == swept.keys() == set(states)
    assert plain[3, 3].is_exact
    for index, state in enumerate(states):
        assert plain[state].width * 2**105 < 1
        for other in (swept[state], balls.enclosure(index)):
            assert other.overlaps(plain[state])
            assert other.width * 2**50 < 1


def test_decide_raises_the_precision_then_tries_fractions(reference):
    truth, exact = open_game(max_digits=5), reference(6, 6)
    assert truth.decide([(6, 6)], lambda _, f: f > exact - Fraction(1, 10**900)) == {(6, 6): True}
    assert truth.decide([(6, 6)], lambda _, f: f == exact) == {(6, 6): True}


def test_what_stays_undecided_is_left_out():
    answers = open_game().decide([(2, 2), (16, 16)], lambda _, f: f - f == 0)
    assert answers == {(2, 2): True}
