"""The quick route and the full one, and games that are large or deep."""

from fractions import Fraction

import numpy as np
import pytest

import exactgame
from exactgame import Game
from exactgame.engine import arithmetic
from exactgame.engine.engine_values import EngineValues
from exactgame.engine.fast_route import LARGE_JOB
from exactgame.numbers.enclosure import Enclosure

LONG = Fraction(3**800, 7**452)


def values_of(stage):
    return EngineValues(Game(stage), 10_000)


def halving(f, n):
    return (f(n - 1) + Fraction(1, 7)) / 3 if n else Fraction(1, 2)


def test_digits_are_found_without_long_fractions():
    seen = []

    def stage(f, n):
        seen.append(value := halving(f, n))
        return value

    values = values_of(stage)
    assert values.decide([(0,), (1,), (500,)], lambda _, v: v.is_exact) == {
        (0,): True,
        (1,): True,
        (500,): False,
    }
    assert values.balls(np.array([[500]])).high[0] == pytest.approx(1 / 14)
    assert not values.stage((500,)).is_exact
    assert sum(Enclosure.of(value).is_exact for value in seen) < 100


def test_a_quantity_keeps_its_fraction_after_the_quick_route():
    values = values_of(halving)
    values.balls(np.array([[500]]))
    assert values.quantity((500,), 5).fraction == Fraction(1, 14) + Fraction(3, 7) / 3**500


@pytest.mark.parametrize(
    "last", [lambda f: f(0) / f(0) / 3, lambda f: Fraction(1, 3) if f(0) == LONG else 0]
)
def test_an_exact_tie_is_settled_on_the_full_route(last):
    values = values_of(lambda f, n: last(f) if n else LONG)
    assert values.decide([(1,)], lambda _, v: v == Fraction(1, 3)) == {(1,): True}
    assert values.balls(np.array([[1]])).high[0] == pytest.approx(1 / 3)


def test_a_ball_stays_sharp_where_bounds_spread():
    values = values_of(lambda f, n: 2 * f(n - 1) - LONG if n else LONG)
    assert values.balls(np.array([[300]])).radius[0] < 1e-25


@pytest.mark.parametrize(("max_digits", "advises"), [(10_000, True), (1, False)])
@pytest.mark.parametrize(
    "stage",
    [halving, lambda f, n: (f(n - 1) + 2 * f(n + 1)) / 4 if 0 < n < 900 else 1],
)
def test_whoever_waits_for_fractions_is_told_how_to_skip_them(stage, max_digits, advises):
    tasks = set()
    exactgame.value(
        800, game=Game(stage), max_digits=max_digits, progress=lambda task, *_: tasks.add(task)
    )
    assert any("--max-digits 1" in task for task in tasks) is advises


def test_fractions_have_a_limit_in_all(monkeypatch):
    monkeypatch.setattr(arithmetic, "_MOST_FRACTION_BYTES", 10_000)
    with pytest.raises(exactgame.LimitError, match="--max-digits 1 gives the same digits"):
        exactgame.value(2000, game=Game(halving))


def test_a_deep_chain_runs_each_state_at_most_twice():
    calls = []

    def stage(f, n):
        calls.append(n)
        return f(n - 1) + 1 if n else 0

    assert exactgame.value(110_000, game=Game(stage)).value == 110_000
    assert len(calls) <= 2 * 110_001 + 2 * LARGE_JOB  # a large job starts again, once


def test_a_stage_may_use_most_of_pythons_stack_itself():
    def depth(n):
        return depth(n - 1) + 1 if n else 0

    game = Game(lambda f, n: f(n - 1) + depth(700) if n else 0)
    assert exactgame.value(300, game=game).value == 300 * 700


def test_a_float_is_no_coordinate_even_if_its_state_is_known():
    with pytest.raises(exactgame.InputError, match="a coordinate cannot be the float"):
        exactgame.value(1, game=Game(lambda f, n: f(0) + f(0.0) if n else 1))


def test_a_failure_leaves_the_other_states_usable():
    values = values_of(lambda f, n: 1 + f(1) if n == 0 else 1 - f(n) if n == 1 else 7)
    for _ in range(2):
        with pytest.raises(exactgame.InputError, match="for ever"):
            values.quantity((0,), 5)
        assert values.quantity((2,), 5) == 7


def test_a_state_in_a_self_loop_is_no_base_case():
    values = values_of(lambda f, n: 1 + f(n) / 2 if n else 0)
    assert [values.is_base_case((n,)) for n in (0, 1)] == [True, False]


@pytest.mark.parametrize("options", [{}, {"max_digits": 1}, {"mod": 2**61 - 1, "max_digits": 1}])
@pytest.mark.parametrize(
    "body",
    [
        lambda f, n, p: p * f(n - 1) / (1 + p) + p,
        lambda f, n, p: [[p, 0], [0, f(n - 1)]],
        lambda f, n, p: p + p * f(n) + f(max(n - 1, 1)) * p * p / 3 + f(min(n + 1, 30)) / 9 * p * p,
    ],
)
def test_fractions_of_numpy_integers_do_not_overflow(body, options):
    def answer(whole):
        game = Game(lambda f, n: body(f, n, Fraction(whole(5), whole(7))) if n else 1)
        return exactgame.value(30, game=game, **options)

    assert answer(np.int64) == answer(int)
