"""The one grammar for numbers, and their exact or correctly rounded spellings.

Digits pass through python-flint, which is subquadratic and knows no 4,300-digit limit.
"""

import math
import numbers
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq, fmpz

from exactgame.errors import InputError, LimitError, placed
from exactgame.limits import MAX_FRACTION_DIGITS
from exactgame.numbers.rational import Exact, power_of_ten, to_fraction

MAX_EXPONENT = 10_000
CHANCE_FIGURES = 3  # shown of a chance that is too small for the decimals

NumberLike: TypeAlias = str | int | float | Fraction | Decimal

_NUMBER = re.compile(
    r"""
    (?P<sign>[-+−\u2013]?)                                    # a minus sign or en dash too
    (?:
        (?P<numerator>[0-9]++) \s*+ / \s*+ (?P<denominator>[0-9]++)   # 5/9
    |
        (?=\.?[0-9]) (?P<whole>[0-9]*+) (?:\.(?P<decimals>[0-9]*+))?  # 5  5.  .5  0.5
        (?:[eEdD](?P<exponent>[-+−]?[0-9]++))?                        # 1e-9, Fortran's 1D-9
        (?P<percent>\s?%)?                                            # 50%
    )
    """,
    re.VERBOSE,
)
_NOT_FINITE = re.compile(
    r"""
    [-+−]?(?:
        nan(?:\(\w*\))? | inf | infinity | 1\.\#\w+   # floats, with Windows' 1.#INF
    |   na | n/a | null | none                        # missing values
    |   \#[A-Z/0]+[!?] | \#N/A | \#NV | \#{4,}        # a spreadsheet's errors
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def quoted(text: str, width: int = 40) -> str:
    """Someone's text, made short and printable enough for a one-line message."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def is_number(text: str) -> bool:
    """Whether the text is spelled as a number; `parse_number` may still refuse its size."""
    return _NUMBER.fullmatch(text.strip()) is not None


def is_not_finite(text: str) -> bool:
    """Whether the text is what programs print for nan, an infinity or a missing number."""
    return _NOT_FINITE.fullmatch(text.strip()) is not None


def parse_number(text: str) -> Fraction:
    """Return the rational that the text spells: `0.1` is exactly 1/10."""
    match = _NUMBER.fullmatch(text.strip())
    if match is None:
        raise InputError(f"{quoted(text)} is not a number; write it like 3, -0.25, 1e-9 or 5/9")
    if match["numerator"] is not None:
        numerator, denominator = _integer(match["numerator"]), _integer(match["denominator"])
        if denominator == 0:
            raise InputError(f"{quoted(text)} divides by zero")
        size = fmpq(numerator, denominator)
    else:
        exponent = _exponent(match["exponent"] or "0", text) - (2 if match["percent"] else 0)
        decimals = match["decimals"] or ""
        size = fmpq(_integer(match["whole"] + decimals)) * fmpq(10) ** (exponent - len(decimals))
    return to_fraction(size if match["sign"] in ("", "+") else -size)


def _integer(digits: str) -> fmpz:
    if len(digits) > MAX_FRACTION_DIGITS:
        raise LimitError(f"a number has more than {MAX_FRACTION_DIGITS:,} digits")
    return fmpz(digits)


def _exponent(spelled: str, text: str) -> int:
    digits = spelled.lstrip("+-−").lstrip("0") or "0"
    if len(digits) > len(str(MAX_EXPONENT)) or int(digits) > MAX_EXPONENT:
        raise LimitError(f"the exponent of {quoted(text)} is past the limit of ±{MAX_EXPONENT:,}")
    return -int(digits) if spelled[0] in "-−" else int(digits)


def as_spelled(value: NumberLike) -> Fraction:
    """Read an argument as its writer meant it: the float 0.1 is 1/10, as the text "0.1" is."""
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    return parse_number(str(value))


def read_tolerance(value: NumberLike) -> Fraction:
    with placed("the tolerance"):
        tolerance = as_spelled(value)
    if tolerance < 0:
        raise InputError("the tolerance must be 0 or more")
    return tolerance


def format_fraction(value: Exact) -> str:
    """Spell `p/q` in full, or `p` for a whole number."""
    numerator = str(fmpz(value.numerator))
    return numerator if value.denominator == 1 else f"{numerator}/{fmpz(value.denominator)}"


def round_half_even(value: Exact, digits: int) -> int:
    """Return value · 10^digits rounded to the nearest integer, ties to even."""
    denominator = fmpz(value.denominator)
    below, remainder = divmod(fmpz(value.numerator) * power_of_ten(digits), denominator)
    goes_up = 2 * remainder > denominator or (2 * remainder == denominator and below % 2 == 1)
    return int(below) + goes_up


def format_scaled(scaled: int, digits: int) -> str:
    """Spell scaled / 10^digits with exactly `digits` decimals."""
    figures = str(fmpz(abs(scaled))).rjust(digits + 1, "0")
    sign = "-" if scaled < 0 else ""
    return f"{sign}{figures[:-digits]}.{figures[-digits:]}" if digits else sign + figures


def format_decimal(value: Exact, digits: int) -> str:
    """Spell the value correctly rounded to `digits` decimals, ties to even."""
    return format_scaled(round_half_even(value, digits), digits)


def format_chance(value: Exact, digits: int) -> str:
    """`format_decimal`, except that a chance which would show as 0 is spelled like `1.23e-27`."""
    if not value or round_half_even(value, digits):
        return format_decimal(value, digits)
    places = CHANCE_FIGURES - 1 - _figures_rounded_up(value, CHANCE_FIGURES + 1)[1]
    figures = str(round_half_even(value, places))
    return f"{figures[0]}.{figures[1:CHANCE_FIGURES]}e{len(figures) - 1 - places}"


def round_up(value: Exact, significant: int = 2) -> Fraction:
    """Round a non-negative value up to so many significant digits."""
    figures, exponent = _figures_rounded_up(value, significant)
    return figures * Fraction(10) ** (exponent + 1 - significant)


def format_bound(value: Exact, significant: int = 2) -> str:
    """Spell a non-negative value like `3.5e-16`, rounded up so that it stays an upper bound."""
    figures, exponent = _figures_rounded_up(value, significant)
    if -4 < exponent < significant:
        return _trimmed(format_scaled(figures, significant - 1 - exponent))
    return f"{_trimmed(format_scaled(figures, significant - 1))}e{exponent}"


def _figures_rounded_up(value: Exact, significant: int) -> tuple[int, int]:
    """The leading digits, and the first one's power of ten: 0.0341 gives (35, -2)."""
    size = to_fraction(value)
    if size == 0:
        return 0, 0
    # The logarithm only guesses, from below; the loop settles the exponent exactly.
    exponent = math.floor(math.log10(size.numerator) - math.log10(size.denominator)) - 1
    ten = Fraction(10)
    while (figures := math.ceil(size * ten ** (significant - 1 - exponent))) >= 10**significant:
        exponent += 1
    return figures, exponent


def format_short(value: Exact) -> str:
    """Spell a non-negative setting such as a tolerance exactly, and briefly if possible."""
    exact = to_fraction(value)
    return format_bound(exact, 20) if round_up(exact, 20) == exact else format_fraction(exact)


def _trimmed(decimal: str) -> str:
    return decimal.rstrip("0").rstrip(".") if "." in decimal else decimal
