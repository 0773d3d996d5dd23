"""The states that one state needs, in layers, and a walk over a band of them.

Each turn takes one card out of play. A layer holds the states with the same number of cards in
play, each known by `held`: the cards of the player who moves first. The walk encloses a state
outside the band by [0, 1], which is always true. So the band's shape decides how tight the bounds
are, never whether they hold.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from exactgame.numbers.rational import Scalar
from exactgame.states import State

Span: TypeAlias = tuple[int, int]
"""The least and the most `held` in one layer of a band."""


class Layer(NamedTuple):
    total: int  # the cards in play
    first_moves: bool
    start: int
    stop: int  # `held` runs over range(start, stop)

    def state(self, held: int) -> State:
        return (held, self.total - held) if self.first_moves else (self.total - held, held)

    def successors(self, held: int) -> tuple[int, int]:
        """`held` at A and at B, in the layer with one card fewer."""
        return (held, held - 1) if self.first_moves else (held - 1, held)


def layers(x: int, y: int, band: Sequence[Span] | None = None) -> Iterator[Layer]:
    """From the deepest layer up to that of A and B. With no `band`, all that (x, y) needs.

    `band` has a span for each turn from (x, y) on, for as many turns as are to be walked.
    """
    spans = [(0, x)] * (x + y) if band is None else band
    for total, (least, most) in enumerate(reversed(spans), x + y - len(spans)):
        start = max(0, total - y, least)
        yield Layer(total, (x + y - total) % 2 == 0, start, max(start, min(x, total, most) + 1))


def walk(
    band: Iterable[Layer],
    unknown: Scalar,
    edge: Callable[[int], Scalar],
    step: Callable[[Scalar, Scalar, range], Scalar],
) -> tuple[Scalar, Scalar]:
    """The bounds on A and B at (x, y), from its `layers`.

    `unknown` is a list or an array of x + 1 times the bounds [0, 1]. `step` takes a slice of such
    bounds for A, one for B, and each state's y, and gives the bounds at those states.
    """
    cells, filled = unknown.copy(), slice(0, 0)
    for total, first_moves, start, stop in band:
        low = start or 1  # both hands hold a card in range(low, high)
        high = max(low, min(stop, total))
        same, fewer = cells[low:high], cells[low - 1 : high - 1]
        if first_moves:
            values = step(same, fewer, range(total - low, total - high, -1))
        else:
            values = step(fewer, same, range(low, high))
        cells[filled] = unknown[filled]
        cells[low:high] = values
        if start == 0 < stop:
            cells[0] = edge(total if first_moves else 0)
        if start <= total < stop:
            cells[total] = edge(0 if first_moves else total)
        filled = slice(start, stop)
    return cells[-1], cells[-2]
