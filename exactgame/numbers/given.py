"""Numbers and strategies as callers give them: Python objects, arrays, or JSON's text."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, NamedTuple

from exactgame.errors import InputError, placed
from exactgame.numbers.text import as_spelled, is_number, parse_number, quoted


class ClaimedStrategy(NamedTuple):
    chances: list[Fraction | str]  # text for nan and the infinities, which float solvers return
    rounded: bool  # whether it is written in floats or decimals, so that a slip may be rounding


def as_list(values: Any, name: str) -> list[Any]:
    """The members of a sequence or an array, in their order."""
    if hasattr(values, "__array__"):
        import numpy as np

        # A plain array, since the rows of a np.matrix are matrices again.
        if np.ma.is_masked(values):
            raise InputError(f"{name} has masked entries; fill them in")
        if (array := np.asarray(values)).ndim:
            return list(array)
    elif isinstance(values, Sequence) and not isinstance(values, str | bytes):
        return list(values)
    raise InputError(f"{name} must be a list")


def number_or_text(value: object) -> Fraction | str:
    """A Python float means what it spells, as in a text file: 0.1 is 1/10.

    A NumPy float means the binary number that it stores, as in an .npy file.
    """
    if isinstance(value, Rational) and not isinstance(value, bool):
        return as_spelled(value)  # type: ignore[arg-type]
    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal):
        raise InputError(f"expected a number, not {type(value).__name__}")
    if hasattr(value, "dtype") and hasattr(value, "as_integer_ratio"):
        with suppress(ValueError, OverflowError):  # nan and the infinities go on as text
            return Fraction(*value.as_integer_ratio())
    text = str(value).strip()
    return parse_number(text) if is_number(text) else text


def claimed_strategy(listed: object, name: str, *, exact: bool = False) -> ClaimedStrategy:
    """A list of chances. `exact` says that even decimals in it were not rounded."""
    entries = as_list(listed, name)
    chances = [claimed_number(entry, f"entry {k} of {name}") for k, entry in enumerate(entries, 1)]
    decimals = (not isinstance(e, Rational) and re.search("[.eEdD]", str(e)) for e in entries)
    return ClaimedStrategy(chances, rounded=not exact and any(decimals))


def claimed_number(entry: object, place: str) -> Fraction | str:
    """The number, or the text of a nan or an infinity, which is a false claim and no bad input."""
    if entry is None:
        raise InputError(f"{place} is missing; it must be a number")
    with placed(place):
        number = number_or_text(entry)
    if not isinstance(number, str):
        return number
    with suppress(ValueError):
        if not math.isfinite(float(number)):
            return number
    raise InputError(f"{place}: {quoted(number)} is not a number; write it like 0.25 or 5/9")
