"""Arrays of balls, at the speed of NumPy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.numbers.ball import (
    GROW,
    ROUNDING,
    SHRINK,
    UNDERFLOW,
    Ball,
    enclosure_of,
    parts_around,
)
from exactgame.numbers.enclosure import Enclosure

Floats: TypeAlias = NDArray[np.float64]


class Balls(Ball):
    __slots__ = ()
    high: Floats
    low: Floats
    radius: Floats

    @staticmethod
    def of_floats(values: NDArray[np.floating[Any]]) -> Balls:
        """Take floats of any precision as the numbers that they store."""
        high = values.astype(np.float64)
        if values.dtype.itemsize <= 8:
            return Balls(high, np.zeros_like(high), np.zeros_like(high))
        low = (values - high).astype(np.float64)
        return Balls(high, low, ROUNDING * abs(high) + UNDERFLOW)

    @staticmethod
    def of_enclosures(values: Iterable[Enclosure]) -> Balls:
        parts = np.array([parts_around(value) for value in values], np.float64).reshape(-1, 3)
        return Balls(*parts.T)

    @staticmethod
    def join(parts: Sequence[Balls]) -> Balls:
        return Balls(
            np.concatenate([part.high for part in parts]),
            np.concatenate([part.low for part in parts]),
            np.concatenate([part.radius for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.high)

    def __getitem__(self, index: slice | NDArray[Any]) -> Balls:
        return Balls(self.high[index], self.low[index], self.radius[index])

    def __setitem__(self, index: slice | NDArray[Any], other: Balls) -> None:
        self.high[index], self.low[index], self.radius[index] = other.high, other.low, other.radius

    def enclosure(self, index: int) -> Enclosure:
        return enclosure_of(*(float(part[index]) for part in self.parts))

    def size_bounds(self) -> tuple[Floats, Floats]:
        """Lower and upper bounds on the absolute value; (0, inf) where nothing is known."""
        size, slack = abs(self.high), self.radius + UNDERFLOW
        lower, upper = (size * SHRINK - slack) * SHRINK, (size + slack) * GROW
        known = np.isfinite(upper) & np.isfinite(self.low)
        return np.where(known & (lower > 0), lower, 0.0), np.where(known, upper, np.inf)


def as_balls(value: Balls | int | Fraction) -> Balls:
    found: Balls = Balls.of(value)
    return found
