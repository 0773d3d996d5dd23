"""Enclosures of any precision on integers: a pair (lower, upper) counts units of 1/`one`.

Rounding argument. 1 - f = (1 + yA)·B / (1 + (y+1)·B) rises in A and in B wherever both are ≥ 0,
so the two upper bounds give a lower bound on f and the two lower bounds an upper bound. The only
inexact operation is one floor division, which is at most the true quotient, and less than one
unit below it. For A and B in [0, 1] the quotient is in [0, 1), so all bounds stay in [0, 1].
"""

from collections.abc import Collection, Iterator
from typing import TypeAlias, cast

from flint import fmpq, fmpz

from exactgame.guess_it.routes.rows import RowArithmetic, at_states
from exactgame.numbers.enclosure import Enclosure
from exactgame.progress import Progress, silent
from exactgame.states import State

UnitBounds: TypeAlias = tuple[int, int]  # lower and upper, counted in units of 1/`one`

_FLINT_WINS_AT_BITS = 600


def unit_count(base: int, places: int) -> int:
    """`one` for so many places, in the type of integer that is faster at that size."""
    one = fmpz(base) ** places
    return cast(int, one) if one.bit_length() > _FLINT_WINS_AT_BITS else int(one)


def as_enclosure(bounds: UnitBounds, one: int) -> Enclosure:
    return Enclosure(fmpq(bounds[0], one), fmpq(bounds[1], one))


def edge_bounds(y: int, one: int) -> UnitBounds:
    """f where either hand is empty."""
    return one // (y + 1), -(-one // (y + 1))


def value_bounds(A: UnitBounds, B: UnitBounds, y: int, one: int) -> UnitBounds:
    low_b, high_b = B
    return (
        one - 1 - (one + y * A[1]) * high_b // (one + (y + 1) * high_b),
        one - (one + y * A[0]) * low_b // (one + (y + 1) * low_b),
    )


def bluff_bounds(A: UnitBounds, B: UnitBounds, y: int, one: int) -> UnitBounds:
    """The chance of a bluff falls in B."""
    return one * one // (one + (y + 1) * B[1]), one * one // (one + (y + 1) * B[0]) + 1


def call_bounds(A: UnitBounds, B: UnitBounds, y: int, one: int) -> UnitBounds:
    """The chance of a call falls in A and rises in B, so it takes the other two corners."""
    return (
        one - 1 - (one + y * A[1]) * one // (one + (y + 1) * B[0]),
        one - (one + y * A[0]) * one // (one + (y + 1) * B[1]),
    )


def integer_bounds(one: int) -> RowArithmetic[UnitBounds]:
    steps = {"value": value_bounds, "bluff": bluff_bounds, "call": call_bounds}
    return RowArithmetic("enclosing the true values", one, edge_bounds, steps)


def row_enclosures(
    states: Collection[State], of: str, bits: int, progress: Progress = silent
) -> Iterator[tuple[State, Enclosure]]:
    """Each state's quantity, about 2^-bits wide, from one sweep over the rows."""
    # Rounding adds a few units a turn, and the call magnifies that by up to the size of a hand.
    one = unit_count(2, bits + 2 * max(map(max, states), default=0).bit_length() + 2)
    for state, bounds in at_states(states, of, integer_bounds(one), progress):
        yield state, as_enclosure(bounds, one)
