"""Each step of `float_successors` rounds outwards, by the margin that its argument counts on."""

from fractions import Fraction
from functools import cache
from itertools import product

from exactgame.guess_it.definition import closed_value
from exactgame.guess_it.routes.band import layers
from exactgame.guess_it.routes.one_state import float_successors
from exactgame.numbers.rational import to_fraction

U = Fraction(1, 2**53)
MARGIN, MOST_ROUNDING = 8 * U, 4 * U


@cache
def successor_bounds(x, y):
    found = float_successors(x, y, layers(x, y))
    return [(to_fraction(bounds.lower), to_fraction(bounds.upper)) for bounds in found]


def assert_margin(bounds, exact_lower, exact_upper):
    lower, upper = bounds
    assert abs(exact_lower - lower - MARGIN) < MOST_ROUNDING
    assert abs(upper - exact_upper - MARGIN) < MOST_ROUNDING


def test_rounding_takes_less_than_half_the_margin_at_inner_states():
    for x, y in [*product(range(1, 16), repeat=2), (1, 200), (200, 1), (3, 150), (150, 3)]:
        (low_a, high_a), (low_b, high_b) = successor_bounds(x, y)
        _, bounds = successor_bounds(y + 1, x)  # f(x, y) is the B of that state
        assert_margin(bounds, closed_value(high_a, high_b, y), closed_value(low_a, low_b, y))


def test_edges_get_the_same_margin():
    for cards in range(1, 30):
        assert_margin(successor_bounds(1, cards)[1], 1, 1)
        guess = Fraction(1, cards + 1)
        assert_margin(successor_bounds(cards, 1)[0], guess, guess)
