"""Ball arithmetic against exact rationals, at the corners of the operands."""

import operator
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from exactgame.errors import UndecidedError
from exactgame.matrix.solver import solve_matrix
from exactgame.numbers import ball as ball_module
from exactgame.numbers.balls import Balls
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import to_fmpq

OPERATIONS = [operator.add, operator.sub, operator.mul, operator.truediv]
COUNT = 1500


def random_balls(seed, exponents):
    """Midpoints biased to near ±1, where sums cancel, and radii from zero to wide."""
    pick = random.Random(seed)
    rows = []
    for _ in range(COUNT):
        size = pick.choice(
            [1.0, 1 + 2.0**-52, 2 - 2.0**-52, pick.uniform(1, 2), pick.uniform(1, 2)]
        )
        high = pick.choice([-1, 1]) * size * 2.0 ** pick.choice(exponents)
        low = high * 2.0**-53 * pick.choice([0, 1, -1, pick.uniform(-1, 1), pick.uniform(-1, 1)])
        radius = abs(high) * pick.choice([0, 0, 0, 1e-30, 1e-17, pick.random(), 3])
        rows.append((high, low, radius))
    return Balls(*np.array(rows).T)


def misses(operation, exponents):
    left, right = random_balls(1, exponents), random_balls(2, exponents)
    with np.errstate(all="ignore"):
        result = operation(left, right)
    count = decided = 0
    for i in range(COUNT):
        a, b = left.enclosure(i), right.enclosure(i)
        if not np.isfinite([result.high[i], result.low[i], result.radius[i]]).all():
            continue
        decided += 1
        assert abs(result.low[i]) * 2.0**53 <= abs(result.high[i])  # the next operation needs it
        found = result.enclosure(i)
        exact = operation(a, b)  # raises if a finite radius was claimed for a divisor around 0
        count += not found.lower <= exact.lower <= exact.upper <= found.upper
    assert decided > COUNT // 4
    return count


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("exponents", [[0], [-60, -1, 0, 30], [-1070, -1000, -540, -490, 0, 990]])
def test_results_contain_the_exact_range(operation, exponents):
    assert misses(operation, exponents) == 0


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize(("allowance", "none"), [("ROUNDING", 0.0), ("GROW", 1.0)])
def test_leaving_out_an_allowance_is_caught(monkeypatch, operation, allowance, none):
    monkeypatch.setattr(ball_module, allowance, none)
    monkeypatch.setattr(ball_module, "SHRINK", 1.0)
    assert misses(operation, [0]) > 0


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("number", [3, Fraction(1, 3), 2**53 + 1])
def test_exact_operands_on_either_side_keep_28_digits(operation, number):
    seven = Balls.of_floats(np.array([7.0]))
    for found, exact in (
        (operation(seven, number), operation(Fraction(7), number)),
        (operation(number, seven), operation(number, Fraction(7))),
    ):
        assert found.enclosure(0).overlaps(Enclosure.of(exact))
        assert found.radius[0] < abs(exact) * 1e-28


def test_comparisons_and_sizes_are_proven_and_not_needlessly_shy():
    left, right = random_balls(3, [0]), random_balls(4, [0])
    exceeds, (least, most) = left.surely_exceeds(right), left.size_bounds()
    for i in range(COUNT):
        margin = (left.enclosure(i) - right.enclosure(i)).lower
        assert margin > 0 if exceeds[i] else margin < to_fmpq(Fraction(1, 10**10))
        size, slack = abs(left.enclosure(i)), to_fmpq(Fraction(1, 10**10))
        assert size.lower - slack < to_fmpq(Fraction(least[i])) <= size.lower
        assert size.upper <= to_fmpq(Fraction(most[i])) < size.upper + slack


@pytest.mark.parametrize("scale", [2.0**-60, 1.0, 2.0**60])
def test_low_parts_that_reverse_an_order_are_allowed_for(scale):
    # The high parts are neighbours, and each low part reaches the tie between them.
    above = Balls(*scale * np.array([[1 + 2.0**-52], [-(2.0**-53)], [0.0]]))
    below = Balls(*scale * np.array([[1.0], [2.0**-53], [0.0]]))
    assert above.enclosure(0) == below.enclosure(0)
    assert not above.surely_exceeds(below)[0]


def test_joining_slicing_and_assigning_keep_every_part():
    first, second = (Balls(*np.array([[n], [n * 1e-17], [n * 1e-20]])) for n in (1.0, 2.0))
    both = Balls.join([first, second])
    both[:1] = both[1:]
    assert len(both) == 2
    for index in (0, 1):
        assert both.enclosure(index).corners() == second.enclosure(0).corners()


def test_nothing_around_zero_is_proven_positive():
    around_zero = Balls(np.zeros(3), np.zeros(3), np.array([0.0, 1e-200, 0.5]))
    least, most = around_zero.size_bounds()
    assert not around_zero.surely_exceeds(0).any()
    assert (least == 0).all()
    assert (most >= around_zero.radius).all()


def badly_split():
    """How many numbers do not split into two halves of 26 bits, of those most at risk."""
    # Within 2^28 units of a power of two the last place changes, and multiples of 2^25 hold ties.
    offsets = [n * 2**25 + nudge for n in range(9) for nudge in range(-3, 4)]
    anywhere = random.Random(0).sample(range(2**52, 2**53), COUNT)
    integers = [*(2**52 + n for n in offsets), *(2**53 - abs(n) for n in offsets), *anywhere]
    values = np.outer([1.0, -1.0, 2.0**-52, 2.0**-400], np.array(integers, np.float64)).ravel()
    top, rest = ball_module._split(values)
    too_long = [np.ldexp(np.frexp(half)[0], 26) % 1 != 0 for half in (top, rest)]
    return np.count_nonzero(too_long[0] | too_long[1] | (top + rest != values))


@pytest.mark.parametrize("factor", [ball_module._SPLITTER, 2.0**27, 2.0**27 + 2])
def test_the_proven_factors_split_into_halves_of_26_bits(monkeypatch, factor):
    monkeypatch.setattr(ball_module, "_SPLITTER", factor)
    assert badly_split() == 0


@pytest.mark.parametrize("factor", [2.0**26 + 1, 2.0**27 - 1, 2.0**27 + 3, 2.0**28 + 1])
def test_the_nearest_other_factors_are_caught(monkeypatch, factor):
    monkeypatch.setattr(ball_module, "_SPLITTER", factor)
    assert badly_split() > 0


def test_products_are_split_without_loss():
    left, right = np.random.default_rng(0).uniform(1, 2, (2, COUNT))
    for a, b, rounded, lost in zip(
        left, right, *ball_module._two_product(left, right), strict=True
    ):
        assert Fraction(rounded) + Fraction(lost) == Fraction(a) * Fraction(b)


def test_nothing_is_proven_of_nan_or_inf():
    parts = np.array(list(product([1.0, np.inf, np.nan], [0.0, np.inf, np.nan]))[1:])
    broken = Balls(parts[:, 0], np.zeros(len(parts)), parts[:, 1])
    with np.errstate(all="ignore"):
        assert not broken.surely_exceeds(0).any()
        assert (broken.size_bounds()[1] == np.inf).all()
    with pytest.raises(UndecidedError):
        broken.enclosure(0)


@pytest.mark.parametrize("precision", ["float32", "float64", "longdouble"])
def test_floats_are_taken_as_stored(precision):
    third = np.ones(1, precision) / 3
    ball = Balls.of_floats(third)
    assert ball.enclosure(0).overlaps(Enclosure.of(Fraction(*third[0].as_integer_ratio())))
    assert ball.radius[0] < 1e-29


@pytest.mark.parametrize("exponent", [-1050, 0, 300])
def test_long_doubles_of_any_size_are_enclosed(exponent):
    stored = np.ldexp(-np.ones(1, np.longdouble) / 3, exponent)
    found, exact = Balls.of_floats(stored), Fraction(*stored[0].as_integer_ratio())
    assert found.enclosure(0).lower <= to_fmpq(exact) <= found.enclosure(0).upper


def test_enclosures_of_any_size_become_balls():
    numbers = [Fraction(1, 3), Fraction(-1, 10**400), Fraction(10**30, 7)]
    values = [Enclosure.of(n) for n in numbers] + [Enclosure.of(numbers[0]).rounded(20)]
    found = Balls.of_enclosures([*values, Enclosure.of(10**400)])
    for i, value in enumerate(values):
        assert found.enclosure(i).lower <= value.lower <= value.upper <= found.enclosure(i).upper
    assert found.radius[-1] == np.inf
    assert (abs(found.low) * 2.0**53 <= abs(found.high)).all()


def test_a_product_that_overflows_on_the_way_has_no_lower_bound():
    large = Balls.of_floats(np.array([np.nextafter(2.0**512, 0)]))  # its square is finite
    with np.errstate(all="ignore"):
        least, most = (large * large).size_bounds()
    assert (least[0], most[0]) == (0, np.inf)


def choice_misses(operation, operands, value_of):
    """The value rises with each operand, so their lower and their upper ends bound it."""
    result, count = Balls(*operation(*operands).parts), 0
    for i in range(COUNT):
        entries, found = [balls.enclosure(i) for balls in operands], result.enclosure(i)
        least, most = (value_of([getattr(e, end) for e in entries]) for end in ("lower", "upper"))
        count += not found.lower <= least <= most <= found.upper
        # The checker of cycles counts on the first of these.
        widest, size = max(b.radius[i] for b in operands), max(abs(b.high[i]) for b in operands)
        assert widest <= result.radius[i] <= 1.01 * widest + 1e-27 * size + 1e-70
    return count


def game_value(entries):
    return solve_matrix([entries[:2], entries[2:]]).value


CHOICES = [
    (ball_module.larger, 2, max),
    (ball_module.smaller, 2, min),
    (ball_module.two_by_two, 4, game_value),
]


@pytest.mark.parametrize(("operation", "count", "value_of"), CHOICES)
@pytest.mark.parametrize("exponents", [[0], [-60, -1, 0, 30], [-1000, -540, -260, -240]])
def test_choices_contain_the_exact_range_and_add_no_radii(operation, count, value_of, exponents):
    operands = [random_balls(seed, exponents) for seed in range(count)]
    assert choice_misses(operation, operands, value_of) == 0


@pytest.mark.parametrize(("operation", "count", "value_of"), CHOICES)
def test_choices_among_near_ties(operation, count, value_of):
    rng, zeros = np.random.default_rng(0), np.zeros(COUNT)
    scales = 2.0 ** rng.integers(-110, -53, COUNT)
    operands = [Balls(zeros + 1, scales * rng.integers(-1, 2, COUNT), zeros) for _ in range(count)]
    assert choice_misses(operation, operands, value_of) == 0


@pytest.mark.parametrize(("operation", "count", "value_of"), CHOICES)
@pytest.mark.parametrize("broken", [(np.nan, 0, 0), (np.inf, 0, 0), (0, np.nan, 0), (0, 0, np.inf)])
def test_no_choice_hides_an_overflow(operation, count, value_of, broken):
    for place, others in product(range(count), (-5.0, 5.0)):
        parts = [broken if k == place else (others, 0, 0) for k in range(count)]
        with np.errstate(all="ignore"):
            result = operation(*(Balls(*np.array([part], float).T) for part in parts))
        assert not np.isfinite(result.parts).all()
