"""Calculating with a cycle's unknowns writes the equation that the calculation means."""

from fractions import Fraction
from itertools import product

import pytest
from flint import fmpq

import exactgame
from exactgame import Game, InputError, maximum, minimum
from exactgame.checkers.fixed_point import bounds_of
from exactgame.equations.unknowns import Variable, as_form
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quick_enclosure import QuickEnclosure

UNIT = 10**6


@pytest.mark.parametrize(
    "code",
    [
        lambda x, y, a, b: x * a,
        lambda x, y, a, b: (x + 3) * a,
        lambda x, y, a, b: x * a + y * b,
        lambda x, y, a, b: x * a * b,
        lambda x, y, a, b: -(x * a) * -3 - 1,
        lambda x, y, a, b: 1 - (x * a) / -2,
        lambda x, y, a, b: 1 - (x + 3) / 2,
        lambda x, y, a, b: a - x,
        lambda x, y, a, b: x + (a + b),
        lambda x, y, a, b: x / a + x**0 + y**1,
    ],
)
@pytest.mark.parametrize(
    "a", [Enclosure(fmpq(1, 3), fmpq(1, 2)), QuickEnclosure(5, 6, 8), QuickEnclosure(-6, -5, 8)]
)
def test_a_form_covers_every_factor_within_its_bounds_and_little_else(code, a):
    b = QuickEnclosure(-3, -2, 4)
    form = as_form(code(Variable(0), Variable(1), a, b))
    for x, y in (0, 0), (2, 2), (-5, -5), (1, -1):
        at = {0: x * UNIT, 1: y * UNIT}
        low, high = bounds_of(form, at, at, UNIT)
        corners = product((a.lower, a.upper), (b.lower, b.upper))
        true = [code(fmpq(x), fmpq(y), *corner) * UNIT for corner in corners]
        assert low <= min(true) <= max(true) <= high
        assert high - low <= 5 * (max(true) - min(true)) + 2


@pytest.mark.parametrize(
    ("stage", "expected"),
    [
        (lambda f, n: maximum(f(0) / 2, 1) + 1, 2),
        (lambda f, n: maximum(f(0) / 2, 1) + Enclosure.of(1), 2),
        (lambda f, n: maximum(f(0) / 2, 1) / 4, Fraction(1, 4)),
        (lambda f, n: 1 + minimum(f(0) / 4, 5) + maximum(f(0) / 4, -5), 2),
        (lambda f, n: [maximum(f(0) / 2, 3), minimum(f(0) / 2, 1)][0], 3),
        (lambda f, n: [f(0), 7][1], 7),
        (lambda f, n: 1 + minimum(f(0), 2) / 2 + minimum(f(0), 4) / 2, 4),  # which does not expand
        (lambda f, n: [[1 + f(0) / 2, 3]], 2),
    ],
)
def test_a_choice_within_a_calculation(stage, expected):
    assert exactgame.value(0, game=Game(stage)).value.fraction == expected


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        (lambda f, n: f(0) * f(0), "multiplies"),
        (lambda f, n: f(0).__floor__(), "rounds"),
        (lambda f, n: f(0) / 0, "zero"),
        (lambda f, n: [[f(0) / 2, 0.5]], "row 1, column 2: the float"),
    ],
)
def test_what_writes_no_equation_is_refused(stage, message):
    with pytest.raises(InputError, match=message):
        exactgame.value(0, game=Game(stage))
