"""Floats as the simple numbers that they stand for: 0.33333333333333337 is 1/3."""

import copy
import math
from collections import deque
from collections.abc import Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from flint import fmpq

from exactgame.errors import InputError
from exactgame.numbers.rational import simplest_between, to_fmpq, to_fraction


class _Format(NamedTuple):
    """A binary format, and the digits of the longest number that one of its floats stands for.

    They leave so many digits spare that a random binary64 float passes about once in 500 times.
    """

    bits: int
    digits: int


_BINARY64, _BINARY32 = _Format(53, 12), _Format(24, 4)
_ROUNDINGS = 8  # how many of them a float may have been through


class _NoFractionError(Exception):
    def __init__(self, cause: str) -> None:
        self.cause, self.place = cause, ""


def exact(x: Any) -> Any:
    """A float, or an array or nested container of them, as the simple fractions they stand for.

    Containers keep their kind and their keys, and an array its shape. Whole numbers, bools,
    infinities and text stay as they are. A float that stands for no fraction raises `InputError`.
    """
    try:
        return _converted(x)
    except _NoFractionError as error:
        place = f", at {error.place}" if error.place else ""
        raise InputError(f"exactgame.exact{place}: {error.cause}") from None


def _converted(x: Any) -> Any:
    if hasattr(x, "dtype") and type(x).__module__.startswith("numpy"):
        return _from_numpy(x)
    if isinstance(x, float):
        return _from_float(x, _BINARY64)
    if isinstance(x, Decimal):
        return Fraction(x) if x.is_finite() else _converted(float(x))
    if isinstance(x, Mapping):
        mapping = copy.copy(x) if isinstance(x, dict) else {}  # a defaultdict stays one
        for key, member in x.items():
            mapping[key] = _member(member, key)
        return mapping
    if isinstance(x, list | tuple | set | frozenset | deque):
        members = [_member(member, index) for index, member in enumerate(x)]
        return getattr(x, "_make", type(x))(members)  # a named tuple has `_make`
    if isinstance(x, Hashable):
        return x
    raise _NoFractionError(f"cannot look into a {type(x).__name__}; give lists or a NumPy array")


def _member(member: Any, key: object) -> Any:
    try:
        return _converted(member)
    except _NoFractionError as error:
        error.place = f"[{key!r}]{error.place}"
        raise


def _from_numpy(x: Any) -> Any:
    """Whole numbers become Python's own, which do not overflow."""
    import numpy as np

    if np.ma.is_masked(x):
        raise _NoFractionError("the array has masked entries; fill them in")
    if x.ndim == 0:
        if x.dtype.kind != "f":
            return _converted(x.item())
        return _from_float(float(x), _BINARY32 if x.itemsize <= 4 else _BINARY64)
    array = np.asarray(x)
    if array.dtype.kind not in "fO":
        return array.astype(object) if array.dtype.kind in "iu" else array
    # A large array of chances holds few different floats, so each is converted once.
    entries, which = array.ravel(), np.arange(array.size)
    if array.dtype.kind == "f":
        entries, which = np.unique(entries, return_inverse=True)
    found = np.empty(len(entries), object)
    for number, entry in enumerate(entries):
        try:
            found[number] = _converted(entry)
        except _NoFractionError as error:
            first = np.unravel_index((which == number).argmax(), array.shape)
            error.place = f"{list(map(int, first))}{error.place}"
            raise
    return found[which].reshape(array.shape)


@lru_cache(maxsize=4096)
def _from_float(x: float, kind: _Format) -> Fraction | float:
    if math.isinf(x):
        return x
    if math.isnan(x):
        raise _NoFractionError("nan is no number")
    if x.is_integer() and abs(x) <= 2**kind.bits:
        return Fraction(x)
    if (size := _shortest_near(abs(x), kind)) is None:
        raise _NoFractionError(
            f"the float {x} stands for no simple fraction. Calculate it with Fraction, or "
            f"round it to at most {kind.digits} significant digits"
        )
    return to_fraction(size if x > 0 else -size)


def _shortest_near(x: float, kind: _Format) -> fmpq | None:
    """For x > 0. A decimal is as long as its digits, and p/q is as long as the product p · q."""
    binary, most = to_fmpq(Fraction(x)), 10**kind.digits
    slip = fmpq(_ROUNDINGS, 2**kind.bits)
    decimal = Decimal(f"{x:.{kind.digits}g}")
    figures = int("".join(map(str, decimal.as_tuple().digits)).rstrip("0"))
    fraction = simplest_between(binary * (1 - slip), binary * (1 + slip))
    candidates = [(figures, to_fmpq(Fraction(decimal))), (int(fraction.p * fraction.q), fraction)]
    near = [pair for pair in candidates if pair[0] <= most and abs(pair[1] / binary - 1) <= slip]
    # A small difference, such as 1 - 0.9999, has the rounding errors of numbers near 1.
    if (
        slip < binary < 1
        and (rest := simplest_between(binary - slip, binary + slip)).q ** 2 <= most
    ):
        near.append((int(rest.p * rest.q), rest))
    return min(near)[1] if near else None
