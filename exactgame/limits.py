"""Defaults and limits that several commands share. docs/reference/limits.md lists them."""

import operator
from typing import SupportsIndex

from exactgame.errors import InputError, LimitError

DEFAULT_MAX = 30
DEFAULT_DIGITS = 15
DEFAULT_MAX_DIGITS = 10_000
DEFAULT_TOLERANCE = "1e-9"

TABLE_FORMATS = ("text", "csv", "json", "markdown", "latex")

MAX_DECIMALS = 100_000  # --digits
MAX_FRACTION_DIGITS = 30_000_000  # --max-digits and --exact


def whole_number(name: str, value: SupportsIndex, *, least: int = 0, most: int) -> int:
    """Return `value` as an int, or refuse it under the name that the user knows it by."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise InputError(f"{name} must be a whole number, not {value!r}")
    number = operator.index(value)
    if number < least:
        raise InputError(f"{name} must be {least} or more")
    if number > most:
        raise LimitError(f"{name} is past the limit: it can be at most {most:,}")
    return number


def require_max_digits(max_digits: SupportsIndex) -> int:
    return whole_number("--max-digits", max_digits, least=1, most=MAX_FRACTION_DIGITS)


def require_digits(digits: SupportsIndex) -> int:
    return whole_number("--digits", digits, most=MAX_DECIMALS)
