"""Python's format specifications, such as `.3f`, for a number that is known by its bounds."""

import math
import re
from decimal import ROUND_HALF_EVEN, Decimal, localcontext
from fractions import Fraction

from flint import fmpz

from exactgame.errors import UndecidedError
from exactgame.numbers.rational import power_of_ten

_NUMERIC_SPEC = re.compile(
    r"(?P<sign>(?:.?[<>=^])?[-+ ]?)z?(?P<width>#?[0-9]*[,_]?)"
    r"(?:\.(?P<precision>[0-9]+))?(?P<kind>[eEfFgG%])?",
    re.DOTALL,
)
_DEFAULT_PRECISION = 6  # as for a float
_LARGEST_FLOAT = 10**300


def format_between(lower: Fraction, upper: Fraction, spec: str) -> str | None:
    """The correctly rounded text that all numbers between the bounds share.

    None if `spec` asks for no digits, as `>10` does.
    """
    parts = _NUMERIC_SPEC.fullmatch(spec)
    if parts is None or not (parts["precision"] or parts["kind"]):
        return None
    precision = int(parts["precision"] or _DEFAULT_PRECISION)
    numeric = f"{parts['sign']}z{parts['width']}.{precision}{parts['kind'] or 'g'}"
    # Rounding is monotonic, so if two floats around the bounds agree, everything between does.
    # A float's % is left out, as it multiplies by 100 in floats.
    if max(abs(lower), abs(upper)) < _LARGEST_FLOAT and parts["kind"] != "%":
        below, above = (format(_outward(*end), numeric) for end in ((lower, -1), (upper, 1)))
        if below == above:
            return below
    with localcontext(rounding=ROUND_HALF_EVEN):
        below, above = (format(_decimal(end, precision), numeric) for end in (lower, upper))
    if below != above:
        raise UndecidedError(f"the bounds do not settle the format {spec!r}; ask for more digits")
    return below


def _outward(bound: Fraction, direction: int) -> float:
    nearest = float(bound)
    return nearest if nearest == bound else math.nextafter(nearest, direction * math.inf)


def _decimal(value: Fraction, precision: int) -> Decimal:
    """A decimal that rounds as `value` does: cut off well past `precision`, then 1 if more came."""
    leading_zeros = max(0, value.denominator.bit_length() - value.numerator.bit_length()) // 3
    places = precision + leading_zeros + 5
    digits, rest = divmod(fmpz(abs(value.numerator)) * power_of_ten(places), value.denominator)
    return Decimal(f"{'-' * (value < 0)}{digits}{int(rest != 0)}e-{places + 1}")
