"""Rational functions and algebraic numbers as text in sympy's syntax, and as sympy's objects.

The text needs no sympy, which takes longer to load than most formulas take to find.
"""

import math
from typing import Any, NamedTuple

from flint import fmpq, fmpz, fmpz_poly

from exactgame.numbers.algebraic import Algebraic
from exactgame.numbers.rational_function import RationalFunction
from exactgame.numbers.text import format_fraction

_LARGEST_SQUARE_ROOT = 1000  # of the squares that are taken out from under a root


class _Factored(NamedTuple):
    """A constant times powers of irreducible polynomials."""

    constant: fmpq
    powers: list[tuple[fmpz_poly, int]]  # negative for the denominator's


def format_function(function: RationalFunction, name: str) -> str:
    constant, powers = _factored(function)
    if function.degree < 1:
        return format_fraction(constant)
    top = [_power_text(base, times, name) for base, times in powers if times > 0]
    bottom = [_power_text(base, -times, name) for base, times in powers if times < 0]
    if function.denominator.is_one() and [times for _, times in powers] == [1]:
        return _polynomial_text(function.numerator, name)
    top[:0] = [str(abs(constant.p))] * (abs(constant.p) != 1 or not top)
    bottom[:0] = [str(constant.q)] * (constant.q != 1)
    text = "-" * (constant < 0) + "*".join(top)
    if len(bottom) > 1:
        return f"{text}/({'*'.join(bottom)})"
    return "/".join([text, *bottom])


def format_algebraic(number: Algebraic, name: str) -> str:
    if number.is_rational:
        return format_fraction(number.low)
    if number.polynomial.degree() > 2:
        return f"CRootOf({_polynomial_text(number.polynomial, name)}, {number.rank})"
    whole, times, radicand = _surd(number)
    common = math.lcm(int(whole.q), int(times.q))
    root = f"{abs(times * common)}*sqrt({radicand})".removeprefix("1*")
    sign = "-" if times < 0 else "+"
    text = f"{whole * common} {sign} {root}" if whole else (sign + root).removeprefix("+")
    return text if common == 1 else f"({text})/{common}" if whole else f"{text}/{common}"


def sympy_function(function: RationalFunction, name: str) -> Any:
    import sympy

    constant, powers = _factored(function)
    factors = (_sympy_polynomial(base, name) ** times for base, times in powers)
    return sympy.Mul(_sympy_rational(constant), *factors)


def sympy_algebraic(number: Algebraic, name: str) -> Any:
    import sympy

    if number.is_rational:
        return _sympy_rational(number.low)
    if number.polynomial.degree() > 2:
        return sympy.CRootOf(_sympy_polynomial(number.polynomial, name), number.rank)
    whole, times, radicand = _surd(number)
    return _sympy_rational(whole) + _sympy_rational(times) * sympy.sqrt(int(radicand))


def _factored(function: RationalFunction) -> _Factored:
    constant, powers = fmpq(1), []
    for polynomial, side in ((function.numerator, 1), (function.denominator, -1)):
        content, factors = polynomial.factor()
        constant *= fmpq(content) ** side
        for base, times in sorted(
            factors, key=lambda f: (len(f[0]), list(map(abs, f[0].coeffs())))
        ):
            sign = 1 if next(filter(None, base.coeffs())) > 0 else -1
            constant *= sign**times
            powers.append((base * sign, side * times))
    odd = (k for k, (base, times) in enumerate(powers) if times % 2 and min(base.coeffs()) < 0)
    if constant < 0 and (place := next(odd, None)) is not None:  # p - 1 reads better than -(1 - p)
        constant, powers[place] = -constant, (-powers[place][0], powers[place][1])
    return _Factored(constant, powers)


def _surd(number: Algebraic) -> tuple[fmpq, fmpq, fmpz]:
    """a, b and n, for a quadratic's root a + b·√n."""
    c, b, a = number.polynomial.coeffs()
    times, radicand = fmpq(1 if number.rank else -1, 2 * a), b * b - 4 * a * c
    for root in range(2, _LARGEST_SQUARE_ROOT):
        while radicand % root**2 == 0:
            times, radicand = times * root, radicand // root**2
    return fmpq(-b, 2 * a), times, radicand


def _power_text(base: fmpz_poly, times: int, name: str) -> str:
    text = name if base.is_gen() else f"({_polynomial_text(base, name)})"
    return text if times == 1 else f"{text}**{times}"


def _polynomial_text(polynomial: fmpz_poly, name: str) -> str:
    """By rising powers, as befits a chance, unless only the other order starts with a plus."""
    terms = []
    for power, coefficient in enumerate(polynomial.coeffs()):
        parts = [str(abs(coefficient))] * (abs(coefficient) != 1 or power == 0)
        parts += [f"{name}**{power}" if power > 1 else name] * (power > 0)
        if coefficient:
            terms.append(("- " if coefficient < 0 else "+ ") + "*".join(parts))
    text = " ".join(terms[::-1] if (terms[0][0], terms[-1][0]) == ("-", "+") else terms)
    return "-" * text.startswith("-") + text[2:]


def _sympy_polynomial(polynomial: fmpz_poly, name: str) -> Any:
    import sympy

    return sympy.Poly([int(c) for c in reversed(polynomial.coeffs())], sympy.Symbol(name)).as_expr()


def _sympy_rational(number: fmpq) -> Any:
    import sympy

    return sympy.Rational(int(number.p), int(number.q))
