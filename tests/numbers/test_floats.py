"""`exact`: floats as the simple fractions that they stand for."""

import math
import random
from collections import defaultdict, deque, namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgame import InputError, exact


@pytest.mark.parametrize(
    ("number", "meant"),
    [
        (0.1, "1/10"),
        (-0.0, "0"),
        (0.33333333333333337, "1/3"),  # Gymnasium's third
        (0.1 + 0.2, "3/10"),
        (-22 / 7, "-22/7"),
        (1 - 0.9999, "1e-4"),
        (1 - 999_999 / 10**6, "1e-6"),
        (0.6**10, "0.0060466176"),
        (0.123456789012, "0.123456789012"),
        (0.333333333333, "0.333333333333"),
        (2.0**-39, f"1/{2**39}"),
        (1e-300, "1e-300"),
        (6.02e23, "6.02e23"),
        (2.0**53 - 1, str(2**53 - 1)),
        (np.float64(0.7), "0.7"),
        (np.float32(0.1), "0.1"),
        (np.float32(1) / 3, "1/3"),
        (np.float32(123456), "123456"),
        (np.array(0.2), "0.2"),
        (Decimal("0.12345678901234567890"), "0.12345678901234567890"),
    ],
)
def test_a_float_is_the_number_that_was_meant(number, meant):
    found = exact(number)
    assert (type(found), found) == (Fraction, Fraction(meant))


@given(st.integers(-(10**5), 10**5), st.integers(1, 10**5))
def test_a_quotient_and_its_complement_come_back(p, q):
    assert exact(p / q) == Fraction(p, q)
    assert exact(1 - abs(p) % q / q) == 1 - Fraction(abs(p) % q, q)


@given(st.integers(-(10**8), 10**8), st.integers(-300, 290))
def test_a_short_decimal_is_what_it_spells(figures, exponent):
    assert exact(float(f"{figures}e{exponent}")) == Fraction(f"{figures}e{exponent}")


@pytest.mark.parametrize(
    "number",
    [math.pi, math.sqrt(2), math.exp(-40), 0.1 + 0.2 - 0.3, np.float32(math.e), 0.1 + 1e-14],
)
def test_a_float_that_stands_for_nothing_is_refused(number):
    with pytest.raises(InputError, match="stands for no simple fraction"):
        exact(number)


def test_random_floats_pass_as_seldom_as_the_manual_says():
    generator, passed = random.Random(1), 0
    for _ in range(5000):
        try:
            exact(generator.random())
        except InputError:
            continue
        passed += 1
    assert passed <= 15


def test_containers_keep_their_kind_and_all_else_stays():
    step = namedtuple("step", "chance state done")
    table = defaultdict(list, {0.5: [step(0.25, np.int64(3), np.True_)], "a": ({0.5}, deque([1]))})
    found = exact(table)
    assert repr(found) == repr(
        defaultdict(
            list, {0.5: [step(Fraction(1, 4), 3, True)], "a": ({Fraction(1, 2)}, deque([1]))}
        )
    )
    assert table[0.5][0].chance.hex() == (0.25).hex()
    others = [True, 7, None, "0.5", Fraction(1, 7), math.inf, -math.inf, range(3)]
    assert repr(exact(others)) == repr(others)


def test_an_array_keeps_its_shape():
    found = exact(np.array([[[0.1, -np.inf]], [[1 / 3, 0.1]]]))
    assert found.tolist() == [[[Fraction(1, 10), -math.inf]], [[Fraction(1, 3), Fraction(1, 10)]]]
    assert exact(np.array([2**62]))[0] * 4 == 2**64
    assert exact(np.array([True])).dtype == bool
    assert exact(np.zeros((0, 3))).shape == (0, 3)
    assert exact(np.array([[0.2], (0.5, 1)], object)).tolist() == [[Fraction(1, 5)], (0.5, 1)]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"a": [0.5, (1, math.pi)]}, "at ['a'][1][1]: the float 3.14159"),
        ([np.array([[0.5, 0.5], [math.nan, 0]])], "at [0][1, 0]: nan is no number"),
        (np.ma.array([0.5, 1.0], mask=[0, 1]), "masked entries"),
        ([bytearray()], "at [0]: cannot look into a bytearray"),
    ],
)
def test_a_refusal_names_the_place(given, message):
    with pytest.raises(InputError) as caught:
        exact(given)
    assert message in str(caught.value)


def test_a_bare_float_is_refused_with_the_way_out(cli, game):
    outcome = cli("value", 0, "--game", game("def stage(f, n): return 0.1"))
    assert outcome.status == 2
    assert "exactgame.exact" in outcome.err
