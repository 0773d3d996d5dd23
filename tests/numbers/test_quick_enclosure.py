import copy
import operator
from fractions import Fraction

import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.errors import UndecidedError
from exactgame.numbers.balls import Balls
from exactgame.numbers.choice import maximum, minimum
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quick_enclosure import QuickEnclosure

OPERATIONS = [operator.add, operator.sub, operator.mul, operator.truediv, minimum, maximum]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq]

# A coarse grid, so that a rounding in the wrong direction shows.
quick = st.builds(
    lambda low, width, unit: QuickEnclosure(low, low + width, unit),
    st.integers(-40, 40),
    st.integers(1, 5),
    st.sampled_from([8, 8, 32]),
)
fractions = st.fractions(-3, 3, max_denominator=7)
others = st.one_of(quick, st.integers(-3, 3), fractions, fractions.map(Enclosure.of))


def plain(number):
    number = Enclosure.of(number)
    return Enclosure(number.lower, number.upper)


def outcome(operation, *operands):
    try:
        return operation(*operands)
    except (UndecidedError, ZeroDivisionError) as error:
        return type(error)


@settings(max_examples=400)
@given(quick, others)
def test_results_hold_those_of_unrounded_intervals_and_little_more(left, right):
    for operands in ((left, right), (right, left)):
        for operation in COMPARISONS:
            assert outcome(operation, *operands) is outcome(operation, *map(plain, operands))
        for operation in OPERATIONS:
            found, true = outcome(operation, *operands), outcome(operation, *map(plain, operands))
            if not isinstance(true, Enclosure):
                assert found is true
                continue
            assert found.lower <= true.lower <= true.upper <= found.upper
            assert found.is_exact == true.is_exact
            if operation is not operator.truediv:
                assert found.width <= true.width + fmpq(2, 8)


def test_a_float_is_refused():
    with pytest.raises(ValueError, match=r"the float 0\.5"):
        QuickEnclosure(1, 2, 8) * 0.5


def test_a_game_may_copy_it():
    assert copy.deepcopy(QuickEnclosure(1, 2, 8)).counted_in(12) == (1, 3)
    assert Enclosure.of(Fraction(-1, 3)).counted_in(8) == (-3, -2)


@given(quick)
def test_its_ball_holds_both_bounds(number):
    ball = Balls.of_enclosures([number / 3]).enclosure(0)
    assert ball.lower <= number.lower / 3 < number.upper / 3 <= ball.upper
