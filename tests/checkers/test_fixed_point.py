"""The fixed-point checker, on claims made by hand: true ones, and planted false ones."""

import pytest
from flint import fmpq

from exactgame.checkers.fixed_point import (
    Box,
    Equation,
    Form,
    Point,
    accepts_as_ending,
    accepts_box,
    accepts_point,
    accepts_self_loop,
)
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quick_enclosure import QuickEnclosure

UNIT = 6000
ONLY = ([1], [1])


def form(weight=0, constant=0, denominator=1, weight_error=0):
    return Form({0: weight} if weight else {}, constant, denominator, weight_error)


def system(*forms, columns=1):
    return {0: Equation(list(forms), columns)}


def box(low, high, mix=None):
    return Box({0: low}, {0: high}, UNIT, {0: mix} if mix else {})


def point(value, mix=ONLY, length=1000):
    return Point({0: value}, UNIT, {0: mix}, {0: length})


HALVING = system(form(1, 1, 2))  # x = (x + 1) / 2, so x = 1
# x = the value of [[1 + x, 0], [0, 2]], so x = 1
MATRIX = system(form(1, 1), form(), form(), form(0, 2), columns=2)
EVEN = ([1, 1], [1, 1])


@pytest.mark.parametrize(
    ("low", "high", "accepted"),
    [
        (5990, 6010, True),
        (0, 10**9, True),
        (6000, 6010, False),
        (5990, 6000, False),
        (6001, 6100, False),
        (5000, 5999, False),
        (6010, 5990, False),
    ],
)
def test_a_box_must_hold_the_fixed_point_inside(low, high, accepted):
    assert accepts_box(HALVING, box(low, high)) is accepted


def test_a_negative_weight_swaps_the_ends():
    other_seat = system(form(-1, 3, 2))  # x = (3 - x) / 2
    assert accepts_box(other_seat, box(5990, 6010))
    assert not accepts_box(other_seat, box(5999, 6010))


@pytest.mark.parametrize("bounds", [(-10, 10), (2990, 3010), (5990, 6010), (-(10**9), 10**9)])
@pytest.mark.parametrize(
    "endless",
    [system(form(1)), system(form(-1, 1)), system(form(1, 1)), system(form(1), form(0, 1))],
)
def test_endless_play_has_no_box(endless, bounds):
    assert not accepts_box(endless, box(*bounds))


def test_an_attracting_point_is_not_enough_if_the_equations_expand():
    doubling = system(form(0, 1), form(2, -2))  # x = max(1, 2x - 2) holds at 1, and at 2
    for norm in (None, {0: 1}, {0: 0}, {0: -1}):
        assert not accepts_box(doubling, box(5990, 6010), norm)
        assert not accepts_point(doubling, point(6000, ([1, 0], [1])), norm)


def test_a_weighted_norm_may_excuse_a_large_weight():
    pair = {  # x = 2y and y = x / 4 + 1
        0: Equation([Form({1: 2}, 0, 1, 0)], 1),
        1: Equation([Form({0: 1}, 4, 4, 0)], 1),
    }
    claim = Box({0: 370, 1: 190}, {0: 430, 1: 210}, 100, {})
    assert accepts_box(pair, claim, {0: 3, 1: 1})
    assert not accepts_box(pair, claim)
    assert not accepts_box(pair, claim, {0: 1, 1: 3})
    assert accepts_as_ending(pair, {0: 3, 1: 1})
    assert not accepts_as_ending(pair, {0: 2, 1: 1})


def test_ending_needs_positive_lengths():
    assert not accepts_as_ending(system(form(2)), {0: -1})


@pytest.mark.parametrize(
    "vague",
    [form(1, Enclosure(fmpq(99, 100), fmpq(101, 100)), 2), form(1000, 1000, 2000, weight_error=10)],
)
def test_what_is_known_only_by_bounds_needs_a_wider_box_and_has_no_point(vague):
    assert accepts_box(system(vague), box(5900, 6100))
    assert not accepts_box(system(vague), box(5990, 6010))
    assert not accepts_point(system(vague), point(6000))


def test_a_doubtful_weight_may_be_more_than_one():
    unsure = system(form(0, 1), form(100, -100, 100, weight_error=1))
    assert not accepts_box(unsure, box(5990, 6010))


def test_a_minimum_is_not_taken_for_a_maximum():
    options = form(1, 1, 2), form(0, 3)
    assert accepts_box(system(*options, columns=2), box(5990, 6010))
    assert not accepts_box(system(*options), box(5990, 6010))


@pytest.mark.parametrize(
    "mix", [([1, 0], [1, 1]), ([1, 1], [0, 1]), ([0, 0], [1, 1]), ([1], [1, 1]), None]
)
def test_a_matrix_needs_good_strategies(mix):
    assert accepts_box(MATRIX, box(5990, 6010, EVEN))
    assert accepts_point(MATRIX, point(6000, EVEN))
    assert not accepts_box(MATRIX, box(5990, 6010, mix))
    assert not accepts_point(MATRIX, point(6000, mix or ONLY))


def test_negative_odds_are_no_strategy():
    constant = system(form(0, 1), form(0, 1), form(), form(), columns=2)  # worth 1, not 2
    assert not accepts_box(constant, box(5990, 6010, ([2, -1], [1, 1])))
    assert not accepts_point(constant, point(6000, ([2, -1], [1, 1])))


@pytest.mark.parametrize("value", [5999, 6001, 0])
def test_a_point_must_be_fixed_exactly(value):
    assert accepts_point(HALVING, point(6000))
    assert not accepts_point(HALVING, point(value))
    assert not accepts_point(MATRIX, point(value, EVEN))


@pytest.mark.parametrize("length", [1000, 1, 0, -1000])
@pytest.mark.parametrize(("value", "row"), [(6000, [0, 1]), (6000, [1, 0]), (9000, [1, 0])])
def test_one_fixed_point_of_many_is_rejected(value, row, length):
    assert not accepts_point(system(form(1), form(0, 1)), point(value, (row, [1]), length))


def test_a_short_segment_of_fixed_points_has_a_box_but_no_point():
    clamped = {  # x = max(y, 1) and y = min(x, 1001/1000): anything between the two will do
        0: Equation([Form({1: 1}, 0, 1, 0), form(0, 1)], 1),
        1: Equation([form(1), form(0, 1001, 1000)], 2),
    }
    assert accepts_box(clamped, Box({0: 5990, 1: 5980}, {0: 6030, 1: 6020}, UNIT, {}))
    for lengths in ({0: 2, 1: 1}, {0: 1, 1: 2}):
        claim = Point({0: 6000, 1: 6000}, UNIT, {0: ([0, 1], [1]), 1: ([1], [1, 0])}, lengths)
        assert not accepts_point(clamped, claim)


def test_an_equilibrium_of_the_stage_that_may_stall_is_rejected():
    stalling = system(form(1), form(0, 1), form(0, 1), form(0, 1), columns=2)
    assert accepts_point(stalling, point(6000, ([0, 1], [0, 1])))
    assert not accepts_point(stalling, point(6000, ([1, 0], [0, 1])))
    assert not accepts_point(stalling, point(6000, ([0, 1], [1, 0])))


@pytest.mark.parametrize(
    ("form", "low", "high", "accepted"),
    [
        (Form({0: 1}, 2, 2, 0), 2, 2, True),  # x = (x + 2) / 2
        (Form({0: 1}, 2, 2, 0), 3, 4, False),
        (Form({0: 1}, 2, 2, 0), 0, 1, False),
        (Form({0: 1}, 2, 2, 1), 2, 2, False),  # the weight is not known
        (Form({0: 1, 1: 1}, 2, 2, 0), 2, 2, False),
        (Form({0: -2}, 8, 2, 0), 2, 2, False),  # x = 4 - x, which never ends
    ],
)
def test_a_self_loop(form, low, high, accepted):
    on_a_grid = QuickEnclosure(8 * low - 1, 8 * high + 1, 8)
    assert accepts_self_loop({0: Equation([form], 1)}, on_a_grid) is accepted
    assert accepts_self_loop({0: Equation([form], 1)}, Enclosure(fmpq(low), fmpq(high))) is accepted
