"""Games with cycles whose values are known by hand."""

import functools
from fractions import Fraction
from math import isqrt

import pytest

import exactgame
from exactgame import Game, maximum, minimum
from exactgame.engine.engine_values import EngineValues
from exactgame.equations import newton
from exactgame.numbers.rational import to_fmpq


def value(stage, *state, **options):
    return exactgame.value(*(state or (0,)), game=Game(stage), **options)


def fractions(strategy):
    return [share.fraction for share in strategy]


@pytest.mark.parametrize(
    ("stage", "expected"),
    [
        (lambda f, n: 1 + f(n) * Fraction(5, 6), 6),
        (lambda f, n: Fraction(1, 6) + Fraction(5, 6) * (1 - f(n)), Fraction(6, 11)),
        (lambda f, n: 1 + 0 * f(n), 1),
        (lambda f, n: (f(n) + 1 - f(n)) / 2, Fraction(1, 2)),
        (lambda f, n: abs(f(n) / 2 - 1), Fraction(2, 3)),
        (lambda f, n: (+(f(n) ** 1) - Fraction(1, 3)) / -2, Fraction(1, 9)),
        (lambda f, n: maximum(3 * f(n) + 1, 2 * f(n) + 2) / 6, Fraction(1, 2)),
        (lambda f, n: minimum(maximum(f(n) / 2 + 1, 3), f(n) / 3 + 5), 3),
        (lambda f, n: f(0) / 4 + 1 if n else 2 * f(1), 4),  # a weight of 2, but play ends
        # Waiting is allowed for ever, but has a cost.
        (lambda f, n: minimum(1 + f(n), 10**30), 10**30),
        (lambda f, n: minimum(Fraction(1, 2) + f(n), 1), 1),
        (lambda f, n: minimum(Fraction(1, 10**40) + f(n), 1), 1),
        # Options too close for the first guess to tell apart.
        (lambda f, n: maximum(f(n) / 2, f(n) / 2 + Fraction(1, 10**99)), Fraction(2, 10**99)),
        # A saddle point at v = 4v/5 - 9, which Newton's steps from 0 overshoot for ever.
        (lambda f, n: [[f(n) - 5, 1 + 3 * f(n) / 4], [4 * f(n) / 5 - 9, 8 + f(n)]], -45),
        # v = 2(1 + v) / (3 + v), and rock, paper, scissors with a tie played again.
        (lambda f, n: [[1 + f(n), 0], [0, 2]], 1),
        (lambda f, n: [[f(n), 0, 1], [1, f(n), 0], [0, 1, f(n)]], Fraction(1, 2)),
    ],
)
def test_a_rational_value_is_exact(stage, expected):
    assert value(stage).value.fraction == expected


@pytest.mark.parametrize("digits", [0, 15, 400])
def test_an_irrational_value_has_the_digits_asked_for(digits):
    found = value(lambda f, n: [[1 + f(0) / 2, 0], [0, 2]], digits=digits)  # 2√2 - 2
    scaled = (isqrt(32 * 100**digits) + 1) // 2 - 2 * 10**digits
    assert Fraction(found.value.decimal) == Fraction(scaled, 10**digits)
    assert (found.value.lower + 2) ** 2 < 8 < (found.value.upper + 2) ** 2
    assert found.value.fraction is None
    assert 0 < found.gap < Fraction(1, 10**digits)


def test_exact_does_not_promise_a_fraction_that_may_not_exist():
    with pytest.raises(exactgame.LimitError, match="if it is rational"):
        value(lambda f, n: [[1 + f(0) / 2, 0], [0, 2]], exact=True)


@pytest.mark.parametrize("max_digits", [1, 100])
@pytest.mark.parametrize("arm", [20, 300])
def test_a_chain_on_which_iteration_stops_far_from_the_truth(arm, max_digits):
    # After Haddad and Monmege (2014): each step along an arm may fall back to the middle. So a
    # sweep changes the middle by about 2^-arm, though by symmetry its value is 7/10.
    def stage(f, n):
        if n in (0, 2 * arm):
            return int(n == 0)
        if n == arm:
            return (7 * f(n - 1) + 3 * f(n + 1)) / 10
        return (f(arm) + f(n - 1 if n < arm else n + 1)) / 2

    found = value(stage, arm, max_digits=max_digits).value
    assert found.decimal == "0.700000000000000"
    assert found.fraction == (None if max_digits == 1 else Fraction(7, 10))


def test_a_long_random_walk():
    found = value(lambda f, n: 1 + (f(n - 1) + f(n + 1)) / 2 if 0 < n < 3000 else 0, 1000)
    assert found.value.fraction == 1000 * 2000


def test_a_tangled_chain():
    # Every state pays what makes its value its own number.
    def stage(f, n):
        after = [(n * k + k * k) % 211 for k in range(2, 14)]
        return n + sum(f(other) - other for other in after) / 13

    assert value(stage, 100).value.fraction == 100


def test_an_optimal_strategy_does_not_stall():
    found = value(lambda f, n: [[f(0), 1], [1, 1]])
    assert (found.value, found.gap) == (1, 0)
    assert fractions(found.row) == fractions(found.column) == [0, 1]


def test_everetts_game_has_a_value_but_no_optimal_strategy():
    found = value(lambda f, n: [[f(0), 1], [1, 0]])
    assert found.value.decimal == "1.000000000000000"
    assert found.gap > 0
    assert 0 < found.row[1].fraction < Fraction(1, 10**9)


def test_a_double_root_gives_many_digits():
    assert value(lambda f, n: [[f(0), 1], [1, 0]], digits=100).value.decimal == f"1.{'0' * 100}"


@pytest.mark.parametrize("sign", [1, -1])
def test_the_news_of_an_exit_crosses_a_corridor_in_a_few_steps(monkeypatch, sign):
    good, bad = (maximum, minimum)[::sign]

    def stage(f, n):  # every state has an exit of its own, but the best one is at 0
        if n == 0:
            return sign
        back, on = (f(k) - Fraction(sign, 10**6) for k in (n - 1, min(n + 1, 600)))
        return good(back, on, 0) if n % 3 == 0 else bad(back, 2 * sign)

    steps, factored = [], newton._factored
    monkeypatch.setattr(newton, "_factored", lambda *given: steps.append(1) or factored(*given))
    assert value(stage, 600).value == sign * (1 - Fraction(600, 10**6))
    assert len(steps) < 20


def test_news_crosses_states_whose_guessed_values_round_to_zero(monkeypatch):
    def stage(f, n):  # drifting looks best from the exit, but its value falls a hundredfold a state
        if n == 600:
            return 1
        drift = (f(n + 1) + 99 * f(max(n - 1, 0))) / Fraction(100_001, 1000)
        return maximum(f(0) / 2, drift, f(n + 1) * Fraction(99, 100))

    steps, factored = [], newton._factored
    monkeypatch.setattr(newton, "_factored", lambda *given: steps.append(1) or factored(*given))
    assert value(stage, 300).value == Fraction(99, 100) ** 300
    assert len(steps) < 100


def test_floats_are_kept_while_a_lone_choosers_values_improve(monkeypatch):
    def stage(f, n):
        return maximum(f(0) / 2, f(n + 1) * Fraction(9999, 10000)) if n < 300 else 1

    # With no first guess, the news of the exit spreads one state a step.
    monkeypatch.setattr(newton, "_FIRST_SWEEPS", 0)
    monkeypatch.setattr(newton, "_from_exits", lambda problem, start: (start, None))
    monkeypatch.setattr(newton, "_decimals", lambda bits: pytest.fail("floats were given up"))
    assert value(stage, 0).value == Fraction(9999, 10000) ** 300


def test_a_rational_state_stays_exact_in_an_irrational_cycle():
    def stage(f, n):
        return maximum(Fraction(1, 3), f(0) - 5) if n else [[1 + f(0) / 2, f(1) - f(1)], [0, 2]]

    table = dict(exactgame.table(max=1, game=Game(stage)))
    assert [cell.fraction for cell in table.values()] == [None, Fraction(1, 3)]


@pytest.mark.parametrize("max_digits", [1, 100])
def test_a_chance_may_be_another_states_value(max_digits):
    def stage(f, n):  # states 1 to 3 are deuce and the advantages, with f(0) to win a point
        if n == 0:
            return Fraction(23, 41)
        won, lost = {1: (f(2), f(3)), 2: (1, f(1)), 3: (f(1), 0)}[n]
        return f(0) * won + (1 - f(0)) * lost

    found = value(stage, 1, digits=30, max_digits=max_digits).value
    assert found.lower <= Fraction(23**2, 23**2 + 18**2) <= found.upper
    assert (found.fraction is None) == (max_digits == 1)


def test_widths_add_up_over_many_cycles_and_do_not_multiply():
    calls = []

    def stage(f, n):
        calls.append(n)
        return maximum((9 * f(n) + f(n - 1)) / 10, 0) if n else Fraction(1, 11)

    assert value(stage, 300, max_digits=1).value.decimal == "0.090909090909091"
    assert calls.count(0) == 1  # no second run at a higher precision


def test_a_later_state_may_compare_the_values_of_a_solved_cycle():
    assert value(lambda f, n: int(f(0) == 2) if n else 1 + f(0) / 2, 1).value == 1


def test_a_cached_stage_gives_its_matrix_with_the_values_put_in():
    found = value(functools.cache(lambda f, n: [[1 + f(n), 0], [0, 2]]))
    assert fractions(found.row) == [Fraction(1, 2)] * 2


@pytest.mark.parametrize(("slip", "ok"), [(0, True), (Fraction(1, 10**60), False)])
def test_verify_judges_a_closed_form(slip, ok):
    def stage(f, n):
        return 1 + (f(n - 1) + f(n + 1)) / 2 if 0 < n < 9 else 0

    def claim(f, n):
        return n * (9 - n) + slip * (n == 4)

    report = exactgame.verify(max=9, game=Game(stage, claim))
    assert (report.ok, report.skipped) == (ok, ("equilibria",))
    assert ok or report.checks[-1].failure.state == (4,)


@pytest.mark.parametrize("max_digits", [1, 100])
def test_a_near_optimal_choice_does_not_wait_for_ever(max_digits):
    def stage(f, n):  # waiting loses next to nothing in one round, but everything in the end
        return [[1 + f(1) / 2, 0], [0, 2]] if n else [[f(0) * (1 - Fraction(1, 10**30))], [f(1)]]

    assert fractions(value(stage, max_digits=max_digits).row) == [0, 1]


def test_solutions_closer_than_the_digits_all_lie_within_the_bounds():
    spread = Fraction(1, 10**6)  # every number from 1 to 1 + spread is a solution
    found = value(lambda f, n: [[f(0), 1 + spread], [1, 1]], digits=5)
    assert found.value.fraction is None
    assert found.value.lower <= 1 < 1 + spread <= found.value.upper


def test_the_gap_in_a_cycle_spans_the_bounds_on_the_value():
    values = EngineValues(Game(lambda f, n: [[1 + f(0) / 2, 1], [1, f(0)]]), 30)
    gap = values.solve((0,), 5).gap
    (_, _), (_, own_value) = values.stage((0,))
    assert to_fmpq(gap) >= own_value.width > 0
