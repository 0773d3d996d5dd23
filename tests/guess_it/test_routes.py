"""Each fast route to the card game's values, against the plain recursion on Fraction."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgame
from exactgame.commands.open_game import open_game
from exactgame.guess_it.definition import formula_for
from exactgame.guess_it.limits import QUANTITIES
from exactgame.guess_it.routes import long_fraction, scaled_integers
from exactgame.guess_it.routes.diagonals import balls_at, true_diagonals
from exactgame.guess_it.routes.exact_values import fitting_fractions
from exactgame.guess_it.routes.plan import plan_for_balls
from exactgame.guess_it.routes.rows import at_states, in_range
from exactgame.guess_it.routes.size import predicted_size
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import fits, to_fraction
from exactgame.values.selection import select


def contains(enclosure, number):
    return enclosure.overlaps(Enclosure.of(number))


def test_fitting_fractions_are_all_those_that_fit(reference):
    states = product(range(10), repeat=2)
    expected = {state: reference(*state) for state in states if fits(reference(*state), 100)}
    assert {s: to_fraction(v) for s, v in fitting_fractions((9, 9), 100).items()} == expected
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
    lower, upper = getattr(scaled_integers, f"{of}_bounds")(A, B, y, one)
    exact = [one * formula_for(of)(Fraction(a, one), Fraction(b, one), y) for a in A for b in B]
    assert min(exact) - 1 <= lower <= min(exact) <= max(exact) <= upper <= max(exact) + 1


@pytest.mark.parametrize("of", QUANTITIES)
@pytest.mark.parametrize("bits", [5, 64, 700])
@pytest.mark.parametrize("bounds", [(8, 8), (12, 3), (1, 12)])
def test_rows_enclose_every_state_in_order(reference, of, bits, bounds):
    one = scaled_integers.unit_count(2, bits)
    assert one == 2**bits
    rows = list(in_range(bounds, of, scaled_integers.integer_bounds(one)))
    assert [state for state, _ in rows] == list(select(open_game(of=of), max=bounds))
    for state, (lower, upper) in rows:
        assert int(lower) <= reference(*state, of) * int(one) <= int(upper)
        assert upper - lower < 200


@pytest.mark.parametrize("of", QUANTITIES)
def test_rows_go_no_further_than_the_listed_states_need(reference, of, monkeypatch):
    steps, right = [], scaled_integers.value_bounds
    monkeypatch.setattr(
        scaled_integers, "value_bounds", lambda *given: steps.append(1) or right(*given)
    )
    states, one = [(2, 60), (60, 1), (7, 7), (6, 7), (7, 3)], 2**64
    found = dict(at_states(states, of, scaled_integers.integer_bounds(one)))
    assert found.keys() == set(states)
    assert all(
        lo <= reference(*state, of) * one <= hi < lo + 999 for state, (lo, hi) in found.items()
    )
    assert len(steps) <= 2 * (7 * 7 + 53 * 2) + len(states)


@pytest.mark.parametrize("bounds", [(9, 9), (12, 3), (2, 11), (0, 4), (4, 0)])
def test_diagonals_enclose_every_state_once(reference, bounds):
    seen = []
    for diagonal in true_diagonals(bounds):
        for index in range(len(diagonal.values)):
            seen.append(diagonal.state(index))
            assert contains(diagonal.values.enclosure(index), reference(*seen[-1]))
        assert diagonal.values.radius.max() < 1e-27
    assert sorted(seen) == list(product(range(bounds[0] + 1), range(bounds[1] + 1)))


@pytest.mark.parametrize("of", QUANTITIES)
def test_one_array_sweep_serves_a_range_and_its_swap(reference, of):
    states = list(product(range(1, 10), repeat=2))
    balls = balls_at(np.array(states), (8, 3), of)
    for row, state in enumerate(states):
        if max(state) <= 8 and min(state) <= 3:
            assert balls.radius[row] < 1e-27
            assert contains(balls.enclosure(row), reference(*state, of))
        else:
            assert balls.radius[row] == np.inf


@pytest.mark.parametrize("of", QUANTITIES)
@pytest.mark.parametrize("bounds", [(14, 2), (2, 14), (1, 1)])
def test_a_table_of_any_shape(reference, of, bounds):
    table = dict(exactgame.table(max=bounds, of=of, max_digits=8, digits=30))
    assert list(table) == list(select(open_game(of=of), max=bounds))
    for state, cell in table.items():
        exact = reference(*state, of)
        assert cell.decimal == Quantity.exactly(exact, 30).decimal
        assert cell.fraction in (exact, None)


@pytest.mark.parametrize(
    ("states", "larger", "on_arrays"),
    [
        ([(4000, 600)], -1, False),
        ([*product(range(300), repeat=2), (20000, 20000)], 299, True),
        (list(product(range(10001), range(6))), 10000, False),
    ],
    ids=["one state", "a square and an outlier", "a strip"],
)
def test_the_plan_sweeps_only_what_pays(states, larger, on_arrays):
    plan = plan_for_balls(np.array(states))
    assert (plan.larger, plan.on_arrays) == (larger, on_arrays)


@pytest.mark.parametrize("of", QUANTITIES)
def test_every_way_of_asking_gives_the_same_values(of):
    values = open_game(of=of, max_digits=50)
    states = [*product(range(1, 211, 11), repeat=2), (3, 3), (3, 900), (1200, 2)]
    plain = dict(values.enclose(states, Effort(120, 50)))  # rows of integers, and two lone states
    swept = dict(values.enclose(states, Effort(60, 50)))  # arrays
    balls = values.balls(np.array(states))
    assert plain.keys() == swept.keys() == set(states)
    assert plain[3, 3].is_exact
    for index, state in enumerate(states):
        assert plain[state].width * 2**105 < 1
        for other in (swept[state], balls.enclosure(index)):
            assert other.overlaps(plain[state])
            assert other.width * 2**50 < 1


def test_decide_raises_the_precision_then_tries_fractions(reference):
    values, exact = open_game(max_digits=5), reference(6, 6)
    assert values.decide([(6, 6)], lambda _, f: f > exact - Fraction(1, 10**900)) == {(6, 6): True}
    assert values.decide([(6, 6)], lambda _, f: f == exact) == {(6, 6): True}


def test_what_stays_undecided_is_left_out():
    answers = open_game().decide([(2, 2), (16, 16)], lambda _, f: f - f == 0)
    assert answers == {(2, 2): True}
