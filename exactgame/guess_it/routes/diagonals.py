"""All states up to a size, an anti-diagonal at a time, as arrays.

Diagonal x + y = s needs only diagonal s - 1, so memory is that of the longest diagonal.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, SupportsInt

import numpy as np

from exactgame.guess_it import definition
from exactgame.numbers.balls import Balls
from exactgame.numbers.rational import Scalar
from exactgame.states import State


class Diagonal(NamedTuple):
    """`values` has the states with x + y = `total`, x rising; the rest, its interior ones."""

    total: int
    first_x: int
    values: Scalar
    interior: slice
    A: Scalar
    B: Scalar
    y: Scalar

    def state(self, index: SupportsInt) -> State:
        x = self.first_x + int(index)
        return x, self.total - x


def sweep(
    counts: Scalar,
    edge: Callable[[Scalar], Scalar],
    step: Callable[[Scalar, Scalar, Scalar], Scalar],
    join: Callable[[Sequence[Scalar]], Scalar],
) -> Iterator[Diagonal]:
    """Run a recursion over `counts`, the array 0, 1, ..., max in its own kind of number."""
    most = len(counts) - 1
    guesses, one, none = edge(counts), counts[:1] + 1, counts[:0]
    values = one
    yield Diagonal(0, 0, values, slice(0, 0), none, none, none)
    for total in range(1, 2 * most + 1):
        # Moving swaps the hands, so the successors are the diagonal before, read backwards.
        backwards = values[::-1]
        A, B = backwards[1:], backwards[:-1]
        y = counts[max(1, total - most) : total][::-1]
        with np.errstate(all="ignore"):  # a nan or inf is the caller's finding, not a warning
            values = step(A, B, y)
        if total <= most:
            values = join([guesses[total : total + 1], values, one])
            yield Diagonal(total, 0, values, slice(1, total), A, B, y)
        else:
            yield Diagonal(total, total - most, values, slice(0, len(values)), A, B, y)


def true_diagonals(max: int) -> Iterator[Diagonal]:
    """Proven enclosures of f, by the closed form itself in ball arithmetic."""
    counts = Balls.of_floats(np.arange(max + 1, dtype=np.float64))
    return sweep(counts, definition.guess_chance, definition.closed_value, Balls.join)
