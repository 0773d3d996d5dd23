"""All states of a range, a diagonal x + y = total at a time, as arrays.

Moving swaps the hands. So a diagonal of the range up to (X, Y) needs only the diagonal before it
in the range up to (Y, X), and the two ranges are swept together. For a square they are the same.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, SupportsInt

import numpy as np
from numpy.typing import NDArray

from exactgame.guess_it import definition
from exactgame.numbers.balls import Balls
from exactgame.numbers.rational import Scalar
from exactgame.progress import Progress, silent
from exactgame.states import State


class Diagonal(NamedTuple):
    """`values` is f at the states with x + y = `total`, from `first_x` up.

    A, B and y belong to `values[interior]`, the states where both hands hold a card.
    """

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
    bounds: State,
    counts: Scalar,
    edge: Callable[[Scalar], Scalar],
    step: Callable[[Scalar, Scalar, Scalar], Scalar],
    join: Callable[[Sequence[Scalar]], Scalar],
) -> Iterator[tuple[Diagonal, Diagonal]]:
    """Run a recursion: each diagonal of the range, with that of the range with the hands swapped.

    `counts` is the array 0, 1, ..., max(bounds) in the recursion's own kind of number.
    """
    guesses, one, none = edge(counts), counts[:1] + 1, counts[:0]

    def following(before: Diagonal, most_x: int, most_y: int) -> Diagonal:
        total, backwards = before.total + 1, before.values[::-1]
        A, B = backwards[1:], backwards[:-1]
        y = counts[max(1, total - most_x) : min(total, most_y + 1)][::-1]
        with np.errstate(all="ignore"):  # a nan or inf is the caller's finding, not a warning
            values = step(A, B, y)
        first = [guesses[total : total + 1]] if total <= most_y else []
        last = [one] if total <= most_x else []
        if first or last:
            values = join([*first, values, *last])
        interior = slice(len(first), len(first) + len(y))
        return Diagonal(total, max(0, total - most_y), values, interior, A, B, y)

    X, Y = bounds
    diagonal = swapped = Diagonal(0, 0, one, slice(0, 0), none, none, none)
    yield diagonal, swapped
    for _ in range(X + Y):
        before, diagonal = diagonal, following(swapped, X, Y)
        swapped = diagonal if X == Y else following(before, Y, X)
        yield diagonal, swapped


def true_diagonals(bounds: State) -> Iterator[Diagonal]:
    """Proven enclosures of f, by the closed form itself in ball arithmetic."""
    return (diagonal for diagonal, _ in _true_sweep(bounds))


def balls_at(
    states: NDArray[np.int64], bounds: State, of: str, progress: Progress = silent
) -> Balls:
    """The quantity at each state, if it or its swap is within `bounds`; else an infinite ball."""
    result = Balls(np.zeros(len(states)), np.zeros(len(states)), np.full(len(states), np.inf))
    (X, Y), (x, y) = bounds, states.T
    # Number the diagonals in the order of the sweep: twice the total, and 1 more if swapped.
    numbers = np.select([(x <= X) & (y <= Y), (x <= Y) & (y <= X)], [0, 1], -1)
    numbers = np.where(numbers < 0, -1, numbers + 2 * (x + y))
    order = np.argsort(numbers)
    starts = np.searchsorted(numbers[order], np.arange(2 * (X + Y) + 3)).tolist()
    for number, diagonal in enumerate(chain.from_iterable(_true_sweep(bounds))):
        rows = order[starts[number] : starts[number + 1]]
        if len(rows):
            result[rows] = _quantities(diagonal, x[rows] - diagonal.first_x, of)
        progress("enclosing the true values", diagonal.total, X + Y)
    return result


def _quantities(diagonal: Diagonal, places: NDArray[np.int64], of: str) -> Scalar:
    if of == "value":
        return diagonal.values[places]
    places = places - diagonal.interior.start
    return definition.formula_for(of)(diagonal.A[places], diagonal.B[places], diagonal.y[places])


def _true_sweep(bounds: State) -> Iterator[tuple[Diagonal, Diagonal]]:
    counts = Balls.of_floats(np.arange(max(bounds) + 1, dtype=np.float64))
    return sweep(bounds, counts, definition.guess_chance, definition.closed_value, Balls.join)
