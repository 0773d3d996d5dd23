"""Claimed numbers as they came: spelled in text, or stored in an array."""

import math
import numbers
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.json_text import JsonNumber, cell_text
from exactgame.limits import MAX_FRACTION_DIGITS
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import MAX_EXPONENT, format_fraction, parse_number

Cells = NDArray[Any]  # strings as objects, or stored numbers
Values = Sequence[Any] | NDArray[Any]

_BATCH = 4096
_LONG_EXPONENT = re.compile(rf"e[-+]?[0-9]{{{len(str(MAX_EXPONENT))}}}")
_SHORT_FRACTION = re.compile(r"(-?[0-9]{1,300})/([1-9][0-9]{0,300})")


class Column:
    """One claimed number a row: the rational that a text spells, or exactly what is stored."""

    def __init__(self, cells: Sequence[str] | Cells) -> None:
        self._cells = cells if isinstance(cells, np.ndarray) else np.array(cells, object)
        self.is_text = self._cells.dtype == object

    def text(self, row: int) -> str:
        """The cell as written, with a decimal comma made a point; empty if it was blank."""
        # `item` widens a float32, whose own shortest digits would hide its error.
        return str(self._cells.item(row)).strip()

    def exact(self, row: int) -> Fraction | None:
        """None if the cell is blank or no finite number."""
        cell = self._cells.item(row)
        if not self.is_text:
            return Fraction(*cell.as_integer_ratio()) if np.isfinite(cell) else None
        try:
            return parse_number(cell)
        except InputError:
            return None

    def nearest_floats(self) -> NDArray[np.float64]:
        """Each cell's correctly rounded binary64 value; not finite where `exact` is None."""
        if not self.is_text:
            with np.errstate(all="ignore"):
                return self._cells.astype(np.float64)
        floats = np.empty(len(self._cells))
        for start in range(0, len(floats), _BATCH):
            batch = slice(start, start + _BATCH)
            floats[batch] = _nearest_floats(self._cells[batch].tolist())
        return floats

    def at(self, rows: NDArray[np.intp]) -> "Column":
        return Column(self._cells[rows])


def cells_of(values: Values) -> Cells:
    """Python or NumPy values as cells that mean exactly the same numbers."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "fiu":
        return values
    kinds = set(map(type, values))
    if kinds == {float} or (kinds == {int} and max(map(abs, values)) < 2**63):
        return np.array(list(values))
    if kinds == {JsonNumber}:
        return np.fromiter(values, object)
    return np.fromiter(map(str.strip if kinds <= {str, JsonNumber} else exact_text, values), object)


def exact_text(value: object) -> str:
    """Text that spells exactly this number: a float is the rational that it stores.

    A `Quantity`, or its JSON, gives its decimal. What is no number gives text that is none.
    """
    if isinstance(value, dict):
        return cell_text(value.get("decimal", value))
    if value is None or isinstance(value, (str, list, bool)):
        return cell_text(value)
    if isinstance(value, Quantity):
        return value.decimal
    if isinstance(value, numbers.Rational):
        return format_fraction(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, np.longdouble) and np.isfinite(value):
        return format_fraction(Fraction(*value.as_integer_ratio()))
    if isinstance(value, float | np.floating):
        return str(Decimal.from_float(float(value)))
    return str(value)


def _nearest_floats(cells: Sequence[str]) -> list[float]:
    # Beyond our grammar, float() takes only nan, inf, underscores, other scripts' digits and
    # sizes past our limits. The first two are not finite anyway, and the rest are ruled out here.
    text = " ".join(cells).lower()
    if (
        not text.isascii()
        or "_" in text
        or len(text) > MAX_FRACTION_DIGITS
        or _LONG_EXPONENT.search(text)
    ):
        return [_rounded(cell) for cell in cells]
    with suppress(ValueError):
        return list(map(float, cells))
    return [_float_or_rounded(cell) if cell else math.nan for cell in cells]


def _float_or_rounded(cell: str) -> float:
    if fraction := _SHORT_FRACTION.fullmatch(cell):
        return int(fraction[1]) / int(fraction[2])  # correctly rounded, like float(Fraction)
    try:
        return float(cell)
    except ValueError:
        return _rounded(cell)


def _rounded(cell: str) -> float:
    try:
        return float(parse_number(cell))
    except InputError:
        return math.nan
    except OverflowError:
        return -math.inf if parse_number(cell) < 0 else math.inf
