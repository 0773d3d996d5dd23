"""The checker for cycles of balls, on plain floats, with planted faults."""

import math
from fractions import Fraction

import pytest

from exactgame.checkers.contraction import check_cycle, is_inside, is_piecewise_linear
from exactgame.formulas.read import read_formula
from exactgame.numbers.ball import Ball, larger
from exactgame.rules.game_file import load_game


def accepts(steps, centres, radius=1e-20):
    balls = [Ball.of(centre).widened(radius) for centre in centres]
    truths = []
    check_cycle(range(len(balls)), balls.__getitem__, lambda k: steps[k](*balls), truths.append)
    assert len(truths) == len(balls)
    return all(truths)


# x = 1/2 + y/2 and y = max(x/2, 1/5) have the one solution (2/3, 1/3).
STEPS = [lambda x, y: (1 + y) / 2, lambda x, y: larger(x / 2, Ball.of(Fraction(1, 5)))]
TRUE = [Fraction(2, 3), Fraction(1, 3)]


def test_balls_around_the_solution_are_accepted():
    assert accepts(STEPS, TRUE)


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("error", [Fraction(11, 10**21), -Fraction(11, 10**21), Fraction(1, 10)])
def test_a_ball_that_misses_the_solution_is_refused(place, error):
    assert not accepts(STEPS, [value + error * (k == place) for k, value in enumerate(TRUE)])


@pytest.mark.parametrize(
    ("step", "fixed"),
    [
        (lambda x: x, 1),  # every number is a solution
        (lambda x: 2 - x, 1),  # play never ends
        (lambda x: 2 * x - 1, 1),
        (lambda x: larger(x, Ball.of(1)), 1),  # and all that is larger
        # Near 0 this is constant, but 1 is a solution too.
        (lambda x: larger(2 * x - 1, Ball.of(0)), 0),
    ],
)
def test_a_fixed_point_of_no_contraction_is_refused(step, fixed):
    assert not accepts([step], [fixed])


def test_a_ball_is_not_inside_itself_nor_past_a_low_part():
    ball = Ball(1.0, 0.0, 1e-20)
    assert is_inside(Ball(1.0, 4e-21, 5e-21), ball)
    assert not is_inside(ball, ball)
    assert not is_inside(Ball(1.0, 6e-21, 5e-21), ball)
    assert not is_inside(Ball(1.0, 0.0, 0.0), Ball(1.0, 0.0, 0.0))


@pytest.mark.parametrize("broken", [math.inf, math.nan])
@pytest.mark.parametrize("place", range(6))
def test_nothing_is_accepted_after_an_overflow(broken, place):
    parts = [broken if k == place else part for k, part in enumerate([1.0, 0, 0, 1.0, 0, 1.0])]
    assert not is_inside(Ball(*parts[:3]), Ball(*parts[3:]))


@pytest.mark.parametrize(
    ("result", "is_linear"),
    [
        ("[[max(f(0), 1) - abs(f(1)) * n**2, Fraction(1, 2) * f(2) / (n * n + 1)]]", True),
        ("min(sum(f(k) for k in range(j + 1)) for j in range(n))", True),
        ("f(0) * f(1)", False),
        ("1 / f(0)", False),
        ("f(0) ** 2", False),
        ("1 if f(0) > 0 else 2", False),
        ("f(int(f(0) > 0))", False),
        ("math.floor(f(0))", False),
        ("math.prod(f(k) for k in range(n))", False),
        ("sum(f(k) * f(0) for k in range(n))", False),
    ],
)
def test_what_is_piecewise_linear(game, result, is_linear):
    stage = load_game(game(f"import math\ndef stage(f, n): return {result}")).stage
    assert is_piecewise_linear(read_formula(stage, "n")) is is_linear
