"""A state of a cycle is called exact only if every option known by its bounds is shown worse."""

import pytest
from flint import fmpq

from exactgame.checkers import fixed_point
from exactgame.checkers.fixed_point import Equation, Form
from exactgame.equations.solve import solve_cycle
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort


def first_value(sign, option, low, high):
    """x = max(1, option) and y = x / 4 + c, for c from low/100 to high/100; or all negated."""
    constant = sign * Enclosure(fmpq(4 * low, 100), fmpq(4 * high, 100))
    system = {
        0: Equation([Form({}, sign, 1, 0), option], 1 if sign > 0 else 2),
        1: Equation([Form({0: 1}, constant, 4, 0)], 1),
    }
    return sign * solve_cycle(system, Effort(64, 30)).values[0]


@pytest.mark.parametrize("sign", [1, -1])
def test_an_option_that_may_be_better_keeps_the_value_open(sign):
    take_y = Form({1: 1}, 0, 1, 0)
    assert first_value(sign, take_y, 60, 70) == 1
    assert first_value(sign, take_y, 60, 78).upper >= fmpq(104, 100)  # x = y = 4c / 3


@pytest.mark.parametrize("sign", [1, -1])
def test_so_does_a_weight_that_may_be_larger(sign):
    # The option is (80x + y + 14) / 100, and 80 may be 87.
    assert first_value(sign, Form({0: 80, 1: 1}, sign * 14, 100, 0), 24, 26) == 1
    assert first_value(sign, Form({0: 80, 1: 1}, sign * 14, 100, 7), 24, 26).upper > 1


def test_a_loop_whose_weight_is_in_doubt_is_not_solved_as_if_it_were_exact():
    system = {0: Equation([Form({0: 5}, 10, 10, 1)], 1)}  # x = wx + 1, for w from 0.4 to 0.6
    value = solve_cycle(system, Effort(64, 30)).values[0]
    assert value.lower <= fmpq(5, 3) < fmpq(5, 2) <= value.upper


def test_a_fraction_needs_the_checkers_word(monkeypatch):
    monkeypatch.setattr(fixed_point, "accepts_point", lambda *_: False)
    assert not first_value(1, Form({1: 1}, 0, 1, 0), 60, 70).is_exact


def test_a_short_fraction_is_found_beside_a_long_one():
    system = {  # x = max(1, y) and y = 1000x / 1234567
        0: Equation([Form({}, 1, 1, 0), Form({1: 1}, 0, 1, 0)], 1),
        1: Equation([Form({0: 1000}, 0, 1234567, 0)], 1),
    }
    assert solve_cycle(system, Effort(64, 2)).values[0] == 1
