"""Enclosures of any precision on integers: a pair (lower, upper) counts units of 1/`one`.

Rounding argument. 1 - f = (1 + yA)·B / (1 + (y+1)·B) rises in A and in B wherever both are ≥ 0,
so the two upper bounds give a lower bound on f and the two lower bounds an upper bound. The only
inexact operation is one floor division, which is at most the true quotient, and less than one
unit below it. For A and B in [0, 1] the quotient is in [0, 1), so all bounds stay in [0, 1].
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias, cast

from flint import fmpq, fmpz

from exactgame.numbers.enclosure import Enclosure
from exactgame.progress import Progress, silent
from exactgame.states import State

Bounds: TypeAlias = tuple[int, int]

_FLINT_WINS_AT_BITS = 600


def unit_count(base: int, places: int) -> int:
    """`one` for so many places, in the type of integer that is faster at that size."""
    one = fmpz(base) ** places
    return cast(int, one) if one.bit_length() > _FLINT_WINS_AT_BITS else int(one)


def as_enclosure(bounds: Bounds, one: int) -> Enclosure:
    return Enclosure(fmpq(bounds[0], one), fmpq(bounds[1], one))


def edge_bounds(y: int, one: int) -> Bounds:
    """f where either hand is empty."""
    return one // (y + 1), -(-one // (y + 1))


def value_bounds(A: Bounds, B: Bounds, y: int, one: int) -> Bounds:
    low_b, high_b = B
    return (
        one - 1 - (one + y * A[1]) * high_b // (one + (y + 1) * high_b),
        one - (one + y * A[0]) * low_b // (one + (y + 1) * low_b),
    )


def bluff_bounds(A: Bounds, B: Bounds, y: int, one: int) -> Bounds:
    """The chance of a bluff falls in B."""
    return one * one // (one + (y + 1) * B[1]), one * one // (one + (y + 1) * B[0]) + 1


def call_bounds(A: Bounds, B: Bounds, y: int, one: int) -> Bounds:
    """The chance of a call falls in A and rises in B, so it takes the other two corners."""
    return (
        one - 1 - (one + y * A[1]) * one // (one + (y + 1) * B[0]),
        one - (one + y * A[0]) * one // (one + (y + 1) * B[1]),
    )


_STRATEGY_BOUNDS: dict[str, Callable[[Bounds, Bounds, int, int], Bounds]] = {
    "bluff": bluff_bounds,
    "call": call_bounds,
}


def bounds_by_row(
    max: int, one: int, of: str, progress: Progress = silent
) -> Iterator[tuple[State, Bounds]]:
    """Every state up to `max` that has an `of`, y fastest, in the memory of four rows.

    Row x and column x of f need only each other, row x - 1 and column x - 1. So each value is
    computed twice, once in its row and once in its column, and none is kept for long.
    """
    row, column = [edge_bounds(y, one) for y in range(max + 1)], [(one, one)] * (max + 1)
    if of == "value":
        yield from (((0, y), bounds) for y, bounds in enumerate(row))
    for x in range(1, max + 1):
        progress("enclosing the true values", x, max)
        last_row, last_column = row, column
        row, column = [(one, one)], [edge_bounds(x, one)]
        for other in range(1, max + 1):
            row.append(value_bounds(column[other - 1], last_column[other], other, one))
            column.append(value_bounds(last_row[other], row[other - 1], x, one))
        if of == "value":
            yield from (((x, y), bounds) for y, bounds in enumerate(row))
        else:
            for y in range(1, max + 1):
                yield (x, y), _STRATEGY_BOUNDS[of](column[y - 1], last_column[y], y, one)
