"""A `min` or `max` keeps its options and its winner."""

from fractions import Fraction

import pytest

from exactgame import maximum, minimum
from exactgame.numbers.choice import choice_of, keeping_choices
from exactgame.numbers.enclosure import Enclosure


@pytest.mark.parametrize("number", [int, Fraction, Enclosure.of])
def test_options_are_kept_in_order(number):
    with keeping_choices():
        best = number(2)
        for option in 5, 1:
            best = maximum(best, number(option))
        assert choice_of(best).matrix == [[2], [5], [1]]
        assert choice_of(minimum(best, number(7))).matrix == [[5, 7]]
        assert (best, hash(best)) == (5, hash(5))
    assert choice_of(maximum(number(1), number(2))) is None


def test_an_equal_number_is_not_taken_for_the_choice():
    with keeping_choices():
        assert choice_of(minimum(0, 3)) is not None
        assert choice_of(minimum(0, 3) + 0) is choice_of(0) is None


@pytest.mark.parametrize(
    ("code", "matrix"),
    [
        (lambda best: 1 + best, [[3], [7]]),
        (lambda best: Enclosure.of(1) - best, [[-1, -5]]),
        (lambda best: Fraction(1, 2) * best - 1, [[0], [2]]),
        (lambda best: best / -2, [[-1, -3]]),
        (lambda best: best + best, None),
        (lambda best: best * best, None),
        (lambda best: 0 * best, None),
        (lambda best: 12 / best, None),
        (lambda best: abs(-best) ** 2, None),
    ],
)
def test_a_calculation_keeps_the_options_if_it_keeps_their_order_or_reverses_it(code, matrix):
    with keeping_choices():
        found = code(maximum(Enclosure.of(2), 6))
    assert found == code(Enclosure.of(6))
    assert (None if (choice := choice_of(found)) is None else choice.matrix) == matrix
