from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.formats.trees.chances import exact_chances


def read(text):
    chances, change = exact_chances(text.split())
    return [Fraction(str(chance)) for chance in chances], change


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("0.3333333333333333 " * 3, "1/3 1/3 1/3"),
        ("0.1666666666666667 " * 6, "1/6 " * 6),
        ("0.3333333333333333 0.6666666666666667", "1/3 2/3"),  # these add up to 1 as they stand
        ("0.6666666666666666 0.3333333333333334", "2/3 1/3"),
        ("0.333333 0.666667", "1/3 2/3"),
        ("0.33 0.33 0.33", "1/3 1/3 1/3"),
        ("0.15 0.28333 0.28333 0.28333", "3/20 17/60 17/60 17/60"),
        ("1/2 0 0.1667 0.1667 0.1667", "1/2 0 1/6 1/6 1/6"),
        ("0.0192308 0.0576923 0.923077", "1/52 3/52 12/13"),
        ("0.9 0.09999999999999998", "9/10 1/10"),
        ("3.333333e-01 " * 3, "1/3 1/3 1/3"),
        ("0.33333333333333331483 " * 3, "1/3 1/3 1/3"),
    ],
)
def test_rounded_chances_are_the_fractions_that_they_round(text, meant):
    chances, change = read(text)
    assert chances == [*map(Fraction, meant.split())]
    assert " was read as " in change


@pytest.mark.parametrize(
    "text",
    [
        "0.33 0.67",
        "0.3333 0.6667",
        "0.333333 0.333333 0.333334",
        "0.123457 0.876543",
        "0.4999999999999999 0.5000000000000001",
        "0.000001 0.999999",
        "0.00000000000000000001 0.99999999999999999999",
        "0.5000000000000000 0.5000000000000000",
        "333333/1000000 666667/1000000",
        "0 1",
    ],
)
def test_chances_that_can_be_meant_as_they_stand_are_left_alone(text):
    assert read(text) == ([*map(Fraction, text.split())], "")


@pytest.mark.parametrize("text", ["0.7310585786300049 0.2689414213699952", "1.0 1e-30"])
def test_floats_that_round_no_simple_fraction_keep_their_ratio(text):
    (first, second), change = read(text)
    assert first + second == 1
    assert float(first / second) == pytest.approx(float(text.split()[0]) / float(text.split()[1]))
    assert change


@pytest.mark.parametrize(
    "text",
    ["0.3 0.3 0.3", "0.50 0.49", "0.5 0.499999", "0.5 0.5000001", "1/3 1/3", "0 0", "0.3334 " * 3],
)
def test_chances_that_are_really_off_are_refused(text):
    with pytest.raises(InputError, match=r"add up to 1 [-+] "):
        read(text)


def test_a_negative_chance_is_refused():
    with pytest.raises(InputError, match=r"'-0\.5' is negative"):
        read("1.5 -0.5")


@given(st.lists(st.integers(1, 200), min_size=1, max_size=8), st.sampled_from(["", ".16f", ".17g"]))
def test_fractions_survive_being_printed_as_floats(weights, style):
    meant = [Fraction(weight, sum(weights)) for weight in weights]
    assert read(" ".join(format(float(chance), style) for chance in meant))[0] == meant
