import math
import operator
from fractions import Fraction

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError, LimitError, UndecidedError
from exactgame.numbers.choice import maximum, minimum
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity, scaled_quantity
from exactgame.numbers.rational import to_fmpq, to_fraction
from exactgame.numbers.text import format_decimal

small = st.fractions(-3, 3, max_denominator=6)  # few enough that ties are common
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv, minimum, maximum]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]


def between(lower, upper):
    return Enclosure(to_fmpq(Fraction(lower)), to_fmpq(Fraction(upper)))


def bounds(enclosure):
    return to_fraction(enclosure.lower), to_fraction(enclosure.upper)


def contains(enclosure, number):
    return enclosure.lower <= to_fmpq(number) <= enclosure.upper


@st.composite
def enclosed(draw):
    number = draw(small)
    below, above = (draw(st.sampled_from([0, 0, Fraction(1, 3), 2])) for _ in range(2))
    return number, between(number - below, number + above)


@pytest.mark.parametrize("operation", ARITHMETIC)
@given(enclosed(), enclosed())
def test_results_contain_the_exact_result(operation, left, right):
    (a, around_a), (b, around_b) = left, right
    for operands in ((around_a, around_b), (a, around_b), (around_a, b)):
        if operation is operator.truediv and contains(Enclosure.of(operands[1]), 0):
            with pytest.raises((UndecidedError, ZeroDivisionError)):
                operation(*operands)
        else:
            result = operation(*operands)
            assert contains(result, operation(a, b))
            assert result.is_exact or not (around_a.is_exact and around_b.is_exact)


@given(enclosed(), st.integers(-3, 4))
def test_powers_and_signs_contain_the_exact_result(pair, exponent):
    number, around = pair
    assert contains(abs(around), abs(number))
    assert contains(-around, -number)
    assert contains(+around, number)
    if exponent >= 0 or not contains(around, 0):
        assert contains(around**exponent, number**exponent)


@pytest.mark.parametrize("whole", [math.floor, math.ceil])
@given(enclosed())
def test_a_whole_part_is_given_just_when_both_bounds_have_it(whole, pair):
    number, around = pair
    if len({whole(bound) for bound in bounds(around)}) == 1:
        assert whole(around) == whole(number)
    else:
        with pytest.raises(UndecidedError):
            whole(around)


@pytest.mark.parametrize("exponent", [10**5, -(10**5)])
def test_a_power_of_many_millions_of_digits_is_refused(exponent):
    assert Enclosure.of(2) ** exponent == Fraction(2) ** exponent
    with pytest.raises(LimitError):
        between(1, 2**200) ** exponent


def test_bounds_are_as_tight_as_they_can_be():
    assert bounds(abs(between(-2, 1))) == bounds(abs(between("-1/2", 2))) == (0, 2)
    assert bounds(abs(between("1/4", "1/2"))) == bounds(abs(between("-1/2", "-1/4")))
    assert abs(between("1/4", "1/2")).width == fmpq(1, 4)
    assert bounds(abs(between(-2, -1))) == bounds(abs(between(1, 2))) == (1, 2)
    assert bounds(between(-2, 1) ** 2) == (0, 4)
    assert bounds(1 / between(1, 2)) == (Fraction(1, 2), 1)


@pytest.mark.parametrize("compare", COMPARISONS)
@given(enclosed(), enclosed())
def test_a_comparison_is_true_to_the_numbers_or_undecided(compare, left, right):
    (a, around_a), (b, around_b) = left, right
    try:
        assert compare(around_a, around_b) == compare(a, b)
    except UndecidedError:
        assert around_a.overlaps(around_b)
        assert not (around_a.is_exact and around_b.is_exact)


def test_touching_bounds_decide_only_the_weak_comparison():
    low, high = between(0, 1), between(1, 2)
    assert low <= high
    assert not low > high
    for undecidable in (lambda: low < high, lambda: low == high, lambda: bool(low)):
        with pytest.raises(UndecidedError):
            undecidable()
    with pytest.raises(UndecidedError):
        hash(low)


def test_exact_enclosures_mix_with_fractions():
    half = Enclosure(fmpq(1, 2))
    assert Fraction(1, 2) == half
    assert half in {Fraction(1, 2)}
    assert half != "1/2"
    assert half
    assert -half
    assert not half - half
    with pytest.raises(ZeroDivisionError):
        1 / (half - half)


@pytest.mark.parametrize("divisor", [between(0, 1), between(-1, 0)], ids=repr)
def test_a_divisor_that_only_touches_zero_is_undecided(divisor):
    with pytest.raises(UndecidedError):
        1 / divisor


def test_only_an_exact_number_is_shown_as_exact():
    third = Enclosure(fmpq(1, 3))
    assert repr(third) == "1/3"
    assert repr(third.rounded(200)) == f"about 0.{'3' * 20}"
    assert repr(between(1, 2)) == f"between about 1.{'0' * 20} and 2.{'0' * 20}"


def test_what_is_no_number_is_refused():
    with pytest.raises(InputError, match="not str"):
        Enclosure.of("1")


@pytest.mark.parametrize("operation", [*ARITHMETIC, *COMPARISONS, operator.pow])
def test_floats_are_refused(operation):
    with pytest.raises(InputError, match="exact"):
        operation(Enclosure.of(1), 0.5)


@given(enclosed(), st.integers(0, 70))
def test_rounding_is_outward_by_less_than_a_unit(pair, bits):
    (lower, upper), unit = bounds(pair[1]), Fraction(1, 2**bits)
    below, above = bounds(pair[1].rounded(bits))
    assert lower - unit < below <= lower <= upper <= above < upper + unit
    assert below % unit == above % unit == 0


def test_min_and_max_keep_their_builtin_forms():
    assert (minimum(3, 1, 2), maximum([3, 1]), maximum([], default=7)) == (1, 3, 7)
    assert minimum([between(0, 1), between(4, 5)], key=lambda e: -e).lower == 4
    assert bounds(maximum(e for e in (between(0, 3), between(1, 2)))) == (1, 3)


@given(st.fractions(-2, 2), st.integers(0, 30), st.sampled_from([None, 40, 120, 400]))
def test_a_quantity_and_its_bounds_round_alike(number, digits, bits):
    enclosure = Enclosure.of(number) if bits is None else Enclosure.of(number).rounded(bits)
    try:
        quantity = Quantity.of(enclosure, digits)
    except UndecidedError:
        assert not enclosure.is_exact
        return
    assert quantity.fraction == (number if enclosure.is_exact else None)
    assert quantity.lower <= number <= quantity.upper
    assert quantity.upper - quantity.lower < Fraction(1, 10**digits)
    rounded = {format_decimal(n, digits) for n in (quantity.lower, number, quantity.upper)}
    assert rounded == {quantity.decimal}


@pytest.mark.parametrize(
    ("tie", "side", "decimal"),
    [("0.25", 1, "0.3"), ("0.35", -1, "0.3"), ("-0.25", -1, "-0.3"), ("-0.35", 1, "-0.3")],
)
def test_bounds_keep_to_their_side_of_a_near_tie(tie, side, decimal):
    quantity = Quantity.exactly(Fraction(tie) + Fraction(side, 3**100), 1)
    assert quantity.decimal == decimal
    assert not quantity.lower <= Fraction(tie) <= quantity.upper


@pytest.mark.parametrize("upper", ["0.19", "0.23"])
def test_bounds_up_to_half_a_digit_wide_give_the_digit_and_are_kept(upper):
    quantity = Quantity.of(between("0.18", upper), 1)
    assert quantity == Quantity(None, "0.2", Fraction("0.18"), Fraction(upper))


@pytest.mark.parametrize(
    ("lower", "upper"), [("0.249", "0.251"), ("-0.251", "-0.249"), ("0.16", "0.24")]
)
def test_loose_bounds_give_no_digits(lower, upper):
    with pytest.raises(UndecidedError):
        Quantity.of(between(lower, upper), 1)


def test_scaled_bounds_give_digits_exactly_when_they_avoid_a_tie():
    for lower in range(300):
        for upper in range(lower, lower + 60, 5):
            quantity = scaled_quantity(lower, upper, 3, 1)
            has_tie = any(n % 100 == 50 for n in range(lower, upper + 1))
            assert (quantity is None) == (has_tie or upper - lower > 50)
            if quantity:
                assert quantity.decimal == format_decimal(Fraction(lower, 1000), 1)
                assert (quantity.lower * 1000, quantity.upper * 1000) == (lower, upper)


def test_a_quantity_equals_a_number_only_by_its_fraction():
    number = Fraction(1, 3) + Fraction(1, 3**50)
    exact = Quantity.exactly(number, 3)
    assert exact in {number}
    assert exact not in (exact.lower, exact.within(1))
    assert exact.within(1) != 1
    with pytest.raises(UndecidedError):
        operator.eq(exact.within(1), number)


def test_long_fractions_have_short_bounds_and_a_safe_repr():
    quantity = Quantity.exactly(Fraction(2**20000, 3**12619), 5)  # 0.65... by logarithms
    assert quantity.lower.denominator <= 10**10
    assert repr(quantity) == f"<Quantity ~{quantity.decimal}>"
    assert len(quantity.full_fraction) == 2 * 6021 + 1
    assert quantity.within(6020).fraction is None
    assert quantity.within(6021) == quantity


@pytest.mark.parametrize("ends", [(-1, 1), (0, 0), (Fraction(1, 3), Fraction(2, 5)), (-12, -3)])
def test_short_fractions_are_all_those_within_the_bounds(ends):
    low, high = ends
    short = {Fraction(p, q) for p in range(-9, 10) for q in range(1, 10)}
    found = Enclosure(*(Enclosure.of(end).lower for end in ends)).short_fractions(1)
    assert sorted(Fraction(int(f.p), int(f.q)) for f in found) == sorted(
        fraction for fraction in short if low <= fraction <= high
    )
