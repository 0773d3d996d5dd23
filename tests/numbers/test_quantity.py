from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgame
from exactgame import Quantity, UndecidedError

F_30_30 = "0.511754297772697300601774167114"  # as the recursion on Decimal gives it


@given(
    st.floats(0, 1e30).map(abs) | st.floats(-1e30, -1),
    st.sampled_from(["f", ".0f", ".3f", "+12.2f", "*^20,.1f", ".4e", ".3g", "G", ".25f"]),
)
def test_a_number_that_a_float_can_hold_is_formatted_as_that_float_is(number, spec):
    assert format(Quantity.exactly(Fraction(number), 15), spec) == format(number, spec)


@pytest.mark.parametrize(
    ("number", "spec", "text"),
    [
        (Fraction(1, 40), ".2f", "0.02"),  # a tie, where the nearest float gives 0.03
        (Fraction(3, 40), ".2f", "0.08"),  # and here 0.07
        (Fraction(1, 40) + Fraction(1, 10**50), ".2f", "0.03"),
        (Fraction(-1, 40) - Fraction(1, 10**50), ".2f", "-0.03"),
        (Fraction(1, 3), ".30f", "0." + "3" * 30),
        (Fraction(2, 3 * 10**400), ".2e", "6.67e-401"),
        (Fraction(10**400, 3), ".2e", "3.33e+399"),
        (Fraction(5, 9), ".1%", "55.6%"),
        (Fraction(-1, 10**9), ".2f", "0.00"),
        (Fraction(5, 9), ">6", "   5/9"),
        (Fraction(5, 9), "", "5/9"),
    ],
)
def test_formats_round_the_true_number(number, spec, text):
    assert format(Quantity.exactly(number, 15), spec) == text


def test_an_enclosed_number_gives_no_digit_that_is_not_proven():
    quantity = exactgame.value(30, 30).value
    assert f"{quantity:.4f} {quantity:.15f}" == f"0.5118 {F_30_30[:17]}"
    with pytest.raises(UndecidedError, match="more digits"):
        f"{quantity:.30f}"
    assert f"{exactgame.value(30, 30, digits=30).value:.30f}" == F_30_30


def test_float():
    assert float(exactgame.value(2, 2).value) == 5 / 9
    assert float(exactgame.value(30, 30).value) == float(F_30_30)
    assert float(Quantity(None, "0.00", Fraction(0), Fraction(1, 10**7))) == 0
