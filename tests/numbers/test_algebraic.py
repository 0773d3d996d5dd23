"""Algebraic numbers and rational functions, against sympy."""

from itertools import pairwise

import pytest
import sympy
from flint import fmpq, fmpz_poly
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame import LimitError
from exactgame.numbers.algebraic import Algebraic, roots_between
from exactgame.numbers.formula_text import (
    format_algebraic,
    format_function,
    sympy_algebraic,
    sympy_function,
)
from exactgame.numbers.rational_function import VARIABLE, ZERO

X = sympy.Symbol("x")
COEFFICIENTS = st.lists(st.integers(-6, 6), min_size=1, max_size=4).filter(any)


def roots(coefficients, low=-10, high=10):
    return sorted(roots_between(fmpz_poly(coefficients), fmpq(low), fmpq(high)))


def function(coefficients):
    return sum((c * VARIABLE**k for k, c in enumerate(coefficients)), ZERO)


@given(COEFFICIENTS, COEFFICIENTS)
@settings(max_examples=30)
def test_each_root_is_found_once_and_spelled_as_sympy_reads_it(first, second):
    product = fmpz_poly(first) ** 2 * fmpz_poly(second)
    found = roots(product.coeffs(), -1, 2)
    real = sympy.Poly([int(c) for c in reversed(product.coeffs())], X).real_roots()
    expected = [root for root in dict.fromkeys(real) if -1 < root < 2]
    assert len(found) == len(expected)
    for root, true in zip(found, expected, strict=True):
        assert sympy.sympify(format_algebraic(root, "x")) == sympy_algebraic(root, "x")
        assert abs(sympy_algebraic(root, "x").n(20) - true.n(20)) < 1e-18
        assert root.sign_of(product) == 0


def test_numbers_are_told_apart_however_near():
    near = 10**100  # the roots of x² - 2 and of x² - 2 - 1e-100
    (root,), (above,) = roots([-2, 0, 1], 0), roots([-2 * near - 1, 0, near], 0)
    assert root < above
    assert not above < root
    assert (root.sign_of(above.polynomial), above.sign_of(root.polynomial)) == (-1, 1)
    assert root == roots([0, -2, 0, 1], 1, 3)[0] != roots([-2, 0, 1])[0]
    # Mignotte's polynomial has two roots within 1e-22 of 1/100.
    close = roots([-2, 400, -20_000, *[0] * 17, 1], 0, 1)
    assert [a < b for a, b in pairwise([close[0], Algebraic.of(fmpq(1, 100)), close[1]])] == [1, 1]


def test_decimals_are_correctly_rounded():
    assert roots([-2, 0, 1])[0].decimal(20) == "-1.41421356237309504880"


@given(COEFFICIENTS, COEFFICIENTS, COEFFICIENTS, st.integers(-2, 2))
@settings(max_examples=30)
def test_functions_calculate_and_print_as_sympy_does(a, b, c, power):
    def calculated(a, b, c):
        return (a / b - c / (a * b)) * b**power + 1

    found = calculated(*map(function, (a, b, c)))
    expected = calculated(*(sympy.Poly(part[::-1], X).as_expr() for part in (a, b, c)))
    assert sympy.cancel(sympy_function(found, "x") - expected) == 0
    assert sympy.cancel(sympy.sympify(format_function(found, "x")) - expected) == 0
    assert found.numerator.gcd(found.denominator) == 1
    assert found.denominator.leading_coefficient() > 0


@pytest.mark.parametrize("base", [VARIABLE + 1, 3 * VARIABLE**0])
def test_a_huge_power_is_refused_before_it_is_made(base):
    with pytest.raises(LimitError, match="past the limit of degree"):
        base**10**12
