"""Proven bounds on the errors of a whole column at once. They settle nearly every row."""

import math
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np

from exactgame.formats.columns import Column
from exactgame.judge.states import Mask, RowNumbers
from exactgame.numbers.balls import Balls, Floats
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.tolerance import Tolerance

_SHORT_CELL = 100
_HUGE = 1e300


class ErrorBounds:
    """For each row with a number, `lower` ≤ |that number - its true value| ≤ `upper`."""

    def __init__(self, name: str, column: Column, values: Balls) -> None:
        self.name, self.column = name, column
        self.floats = column.nearest_floats()
        self.has_number = ~np.isnan(self.floats)
        for row in np.flatnonzero(np.isinf(self.floats)).tolist():
            self.has_number[row] = column.exact(row) is not None  # 1e400 is a number, inf is not
        self._values = values
        self._sharp = ~np.isfinite(self.floats)
        self.lower, self.upper = self._bounds(slice(None), np.zeros_like(self.floats), self.floats)

    def true_number(self, value: Enclosure) -> Enclosure:
        """What this column should hold at a state with this value."""
        return 1 - value if self.name == "complement" else value

    def true_balls(self, rows: RowNumbers | slice) -> Balls:
        with np.errstate(all="ignore"):
            return 1 - self._values[rows] if self.name == "complement" else self._values[rows]

    def sides(self, tolerance: Tolerance) -> tuple[Mask, Mask]:
        """The rows proven within the tolerance, and the rows proven beyond it."""
        least, most = self._allowed(tolerance)
        return self.has_number & (self.upper <= least), self.has_number & (self.lower > most)

    def in_units_of(self, tolerance: Tolerance | None) -> tuple[Floats, Floats]:
        """Bounds on each error's share of what the tolerance allows; with None, on the error."""
        if tolerance is None:
            return self.lower, self.upper
        least, most = self._allowed(tolerance)
        with np.errstate(all="ignore"):
            lower, upper = self.lower / most, np.where(least > 0, self.upper / least, np.inf)
            return np.nextafter(lower, 0), np.nextafter(upper, np.inf)

    def _allowed(self, tolerance: Tolerance) -> tuple[Floats, Floats]:
        """Bounds on the largest error that passes. Each product is rounded outward."""
        least, most = _floats_around(tolerance.absolute)
        if not tolerance.relative:
            return least, most
        below, above = _floats_around(tolerance.relative)
        with np.errstate(all="ignore"):
            small, large = self.true_balls(slice(None)).size_bounds()
            small, large = np.nextafter(small * below, -np.inf), np.nextafter(large * above, np.inf)
        return np.maximum(least, small), np.maximum(most, large)

    def sharpen(self, among: Mask) -> None:
        """Narrow these rows' bounds from 16 digits to about 30, at a microsecond or two a row."""
        rows = np.flatnonzero(among & ~self._sharp)
        remainders = np.fromiter(self._remainders(rows), np.float64, len(rows))
        self.lower[rows], self.upper[rows] = self._bounds(rows, remainders, remainders)
        self._sharp[rows] = True

    def _bounds(
        self, rows: RowNumbers | slice, low: Floats, rounded: Floats
    ) -> tuple[Floats, Floats]:
        """Bound the errors of claims that equal `floats + low`, up to the rounding of `rounded`."""
        # A correctly rounded float is within half a gap of its number, and `spacing` is the
        # wider gap beside it. Halving is exact, except among the subnormals, where adding the
        # least float makes up for it. From here on, ball arithmetic accounts for every rounding;
        # overflow gives the bounds (0, inf), which settle nothing.
        with np.errstate(all="ignore"):
            radius = np.spacing(abs(rounded)) / 2 + math.ulp(0.0)
            return (Balls(self.floats[rows], low, radius) - self.true_balls(rows)).size_bounds()

    def _remainders(self, rows: RowNumbers) -> Iterator[float]:
        """What rounding to a float took from each number; int / int is correctly rounded."""
        for row, nearest in zip(map(int, rows), map(float, self.floats[rows]), strict=True):
            numerator, denominator = self._ratio(row)
            top, bottom = nearest.as_integer_ratio()
            yield (numerator * bottom - top * denominator) / (denominator * bottom)

    def _ratio(self, row: int) -> tuple[int, int]:
        if self.column.is_text and len(text := self.column.text(row)) < _SHORT_CELL:
            # The cell is known to be a number, and Decimal reads most spellings much faster.
            with suppress(ArithmeticError, ValueError):
                return Decimal(text).as_integer_ratio()
        return self.exact(row).as_integer_ratio()

    def exact(self, row: int) -> Fraction:
        number = self.column.exact(row)
        if number is None:
            raise LookupError(f"row {row} holds no number")
        return number


def _floats_around(number: Fraction) -> tuple[Floats, Floats]:
    """float() rounds to nearest, so the number lies between the neighbours of its result."""
    nearest = float(min(number, Fraction(_HUGE)))
    above = math.nextafter(nearest, math.inf) if nearest < _HUGE else math.inf
    return np.array(math.nextafter(nearest, -math.inf)), np.array(above)
