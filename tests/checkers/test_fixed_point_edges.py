"""The fixed-point checker at the edge of what it may accept, and its bounds on one form."""

import math
import random
from fractions import Fraction
from itertools import product

import pytest

from exactgame.checkers.fixed_point import (
    Box,
    Equation,
    Form,
    Point,
    accepts_as_ending,
    accepts_box,
    accepts_point,
    bounds_of,
    is_non_expansive,
)

ONLY = ([1], [1])


def linear(*forms):
    return {unknown: Equation([form], 1) for unknown, form in enumerate(forms)}


def point(values, lengths, unit=1):
    return Point(
        dict(enumerate(values)), unit, dict.fromkeys(range(2), ONLY), dict(enumerate(lengths))
    )


def test_the_bounds_of_a_form_are_its_extremes_rounded_outward():
    pick = random.Random(0)
    for _ in range(100):
        weights, constant = [pick.randint(-9, 9) for _ in range(2)], pick.randint(-9, 9)
        denominator, weight_error = pick.randint(1, 4), pick.randint(0, 3)
        ends = [sorted(pick.sample(range(-50, 50), 2)) for _ in weights]
        low, high = (dict(enumerate(end)) for end in zip(*ends, strict=True))
        form = Form(dict(enumerate(weights)), constant, denominator, weight_error)
        plain = [weights[0] * x + weights[1] * y + 7 * constant for x, y in product(*ends)]
        # At worst, all of the error falls on the unknown that can be largest in size.
        error = weight_error * max(abs(end) for pair in ends for end in pair)
        least, most = (Fraction(n, denominator) for n in (min(plain) - error, max(plain) + error))
        assert bounds_of(form, low, high, 7) == (math.floor(least), math.ceil(most))


@pytest.mark.parametrize(("low", "high"), [(0, 4), (-4, 0), (1, 4), (-4, -1)])
def test_a_box_that_touches_or_misses_the_fixed_point_is_rejected(low, high):
    halving = linear(Form({0: 1}, 0, 2, 0))  # x = x / 2
    assert accepts_box(halving, Box({0: -4}, {0: 4}, 1, {}))
    assert not accepts_box(halving, Box({0: low}, {0: high}, 1, {}))


def test_a_unit_of_zero_measures_nothing():
    halving = linear(Form({0: 1}, 1, 2, 0))  # x = (x + 1) / 2
    assert accepts_point(halving, point([1], [2]))
    assert not accepts_point(halving, point([0], [2], unit=0))
    assert not accepts_box(halving, Box({0: -4}, {0: 4}, 0, {}))


@pytest.mark.parametrize("length", [0, -4])
def test_every_length_must_be_positive(length):
    # y = y has every solution, and y = 2y expands.
    for weight in (1, 2):
        system = linear(Form({}, 0, 1, 0), Form({1: weight}, 0, 1, 0))
        assert not accepts_as_ending(system, {0: 1, 1: length})
        assert not is_non_expansive(system, {0: 1, 1: length})
        assert not accepts_point(system, point([0, 0], [1, length]))


def test_a_length_of_one_will_do():
    assert accepts_point(linear(Form({}, 3, 1, 0)), point([3], [1]))


def test_a_norm_may_be_met_exactly():
    assert is_non_expansive(linear(Form({1: 2}, 0, 1, 0), Form({0: 1}, 0, 2, 0)), {0: 2, 1: 1})


def test_a_weights_error_counts_at_the_longest_length():
    def system(weight_error):  # x = (x + y) / 8, give or take the error, and y = 0
        return linear(Form({0: 1, 1: 1}, 0, 8, weight_error), Form({}, 0, 1, 0))

    lengths = {0: 1, 1: 2}  # so x moves by at most (3 + 2 · weight_error) / 8
    assert accepts_as_ending(system(2), lengths)
    assert not accepts_as_ending(system(3), lengths)
    assert not is_non_expansive(system(3), lengths)


def test_no_float_measures_a_move():
    huge = 10**400
    assert accepts_point(linear(Form({0: 1}, 0, 2, 0)), point([0], [huge]))
    assert not accepts_point(linear(Form({0: 1}, 0, 1, 0)), point([0], [2**53 + 1]))
