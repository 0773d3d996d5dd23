import sys
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError, LimitError
from exactgame.numbers import text
from exactgame.numbers.rational import bits_for, fits, to_fmpq, to_fraction


@pytest.mark.parametrize(
    ("spelled", "number"),
    [
        ("0.1", Fraction(1, 10)),
        (" -5 / 10 ", Fraction(-1, 2)),
        ("+.5", Fraction(1, 2)),
        ("−5.", -5),
        ("9.99E-4", Fraction(999, 10**6)),
        ("1D+2", 100),
        ("1e−0002", Fraction(1, 100)),
        ("007", 7),
        ("-12.5 %", Fraction(-1, 8)),
        ("2e0", 2),
        ("1e10000", 10**10000),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text_means_what_it_spells(spelled, number):
    assert text.is_number(spelled)
    assert text.parse_number(spelled) == number


@pytest.mark.parametrize(
    "spelled", ["", ".", "e5", "nan", "inf", "1_000", "0x10", "1/-2", "1.5/2", "1 2", "٣", "1e"]
)
def test_other_text_is_no_number(spelled):
    assert not text.is_number(spelled)
    with pytest.raises(InputError, match="is not a number"):
        text.parse_number(spelled)


def test_division_by_zero_is_named():
    with pytest.raises(InputError, match="divides by zero"):
        text.parse_number("1/0")


@pytest.mark.parametrize("exponent", ["10001", "-2000000", "9" * 5000], ids=len)
def test_huge_exponents_are_refused(exponent):
    with pytest.raises(LimitError, match="exponent"):
        text.parse_number(f"1e{exponent}")


def test_too_many_digits_are_refused(monkeypatch):
    monkeypatch.setattr(text, "MAX_FRACTION_DIGITS", 5)
    assert text.parse_number("12345") == 12345
    with pytest.raises(LimitError, match="more than 5 digits"):
        text.parse_number("123456")


@pytest.mark.parametrize("spelled", ["0", "-3", "1/2", "-5/9"])
def test_only_a_whole_number_goes_without_its_denominator(spelled):
    assert text.format_fraction(Fraction(spelled)) == spelled


def test_quoted_text_is_cut_to_its_width():
    assert text.quoted("abcdefgh", 8) == "'abcdefgh'"
    assert text.quoted("abcdefghi", 8) == "'abcde...'"


def test_long_fractions_round_trip_without_touching_the_interpreters_limit():
    limit, number = sys.get_int_max_str_digits(), Fraction(-(7**9000), 3**11000)
    assert text.parse_number(text.format_fraction(number)) == number
    assert sys.get_int_max_str_digits() == limit


@pytest.mark.parametrize(
    ("number", "digits", "spelled"),
    [
        ("1/8", 2, "0.12"),
        ("3/8", 2, "0.38"),
        ("-1/8", 2, "-0.12"),
        ("1/2", 0, "0"),
        ("3/2", 0, "2"),
        ("-1/1000", 2, "0.00"),
        ("-1/100", 2, "-0.01"),
        ("999/1000", 2, "1.00"),
    ],
)
def test_ties_go_to_even(number, digits, spelled):
    assert text.format_decimal(Fraction(number), digits) == spelled


@given(st.fractions(-(10**6), 10**6, max_denominator=10**6), st.integers(0, 20))
def test_rounding_agrees_with_the_decimal_module(number, digits):
    wide = Context(prec=100, rounding=ROUND_HALF_EVEN)
    quotient = wide.divide(number.numerator, number.denominator)
    expected = wide.quantize(quotient, Decimal(1).scaleb(-digits))
    assert Decimal(text.format_decimal(number, digits)) == expected


@given(st.fractions(Fraction(1, 1000), 1000), st.integers(-400, 400))
def test_a_bound_rounds_up_by_less_than_its_last_digit(mantissa, exponent):
    number = mantissa * Fraction(10) ** exponent
    assert number <= text.parse_number(text.format_bound(number)) < number * Fraction(11, 10)


@pytest.mark.parametrize(
    ("number", "bound"),
    [
        ("0", "0"),
        ("3.41e-16", "3.5e-16"),
        ("9.91e-5", "1e-4"),
        ("0.001", "0.001"),
        ("20", "20"),
        ("100", "1e2"),
    ],
)
def test_bounds_are_brief(number, bound):
    assert text.format_bound(text.parse_number(number)) == bound
    assert text.round_up(text.parse_number(number)) == text.parse_number(bound)


@pytest.mark.parametrize("spelled", ["NaN", "-nan(ind)", "−Inf", "1.#INF", "NA", "#DIV/0!", "None"])
def test_spellings_of_no_finite_number(spelled):
    assert text.is_not_finite(spelled)
    assert not text.is_not_finite(f"ba{spelled}")


@pytest.mark.parametrize("spelled", ["1e-9", "0", "0.125", "1/3", "2.5e-300", "100"])
def test_a_tolerance_is_echoed_exactly(spelled):
    assert text.format_short(text.read_tolerance(spelled)) == spelled


def test_a_float_tolerance_means_what_it_spells():
    assert text.read_tolerance(1e-9) == text.read_tolerance(Decimal("1e-9")) == Fraction(1, 10**9)
    assert text.read_tolerance(Fraction(1, 7**6000)) == Fraction(1, 7**6000)


@pytest.mark.parametrize("bad", ["-1e-9", float("nan"), True, "tight"])
def test_bad_tolerances_are_refused(bad):
    with pytest.raises(InputError, match="the tolerance"):
        text.read_tolerance(bad)


@pytest.mark.parametrize("digits", [1, 2, 3, 10, 4300, 10_000])
def test_fits_counts_digits_exactly(digits):
    longest = 10**digits - 1
    for number in (Fraction(1), Fraction(longest), Fraction(-longest), Fraction(1, longest)):
        assert fits(number, digits)
        assert fits(to_fmpq(number), digits)
    for number in (Fraction(longest + 1), Fraction(-longest - 1), Fraction(1, longest + 1)):
        assert not fits(number, digits)
    assert not fits(100 * longest, digits)
    assert 10**digits < 2 ** bits_for(digits) < 10 ** (digits + 1 + digits // 200)


@given(st.fractions())
def test_conversions_round_trip(number):
    assert type(to_fmpq(number)) is fmpq
    back = to_fraction(to_fmpq(number))
    assert (type(back), type(back.numerator), back) == (Fraction, int, number)
