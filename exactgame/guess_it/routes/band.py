"""The band of states that one state's value really depends on.

Each turn takes one card out of play, nearly always the opponent's, so play keeps close to the
path on which the hands shrink by turns. States outside a band around that path are enclosed by
[0, 1], which is always true. The band's shape is thus only a guess at what suffices: it decides
how tight the bounds are, never whether they hold.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple


class Layer(NamedTuple):
    """The band's states with `total` cards in play, known by how many the first mover holds."""

    total: int
    first_moves: bool
    start: int
    end: int  # inclusive
    inner: range  # where both hands hold a card

    @property
    def opposing(self) -> range:
        """y at each of the `inner` states."""
        if self.first_moves:
            return range(self.total - self.inner.start, self.total - self.inner.stop, -1)
        return self.inner

    def edges(self) -> Iterator[tuple[int, int]]:
        """The place and the y of each state with an empty hand."""
        if self.start == 0:
            yield 0, self.total if self.first_moves else 0
        if self.end == self.total > 0:
            yield self.total, 0 if self.first_moves else self.total


def layers(x: int, y: int, aim: int | None) -> Iterator[Layer]:
    """From the deepest to that of A and B: a band for `aim` bits, or all that (x, y) needs."""
    for total in range(x + y):
        turns = x + y - total
        centre, reach = x - turns // 2, x + y if aim is None else likely_reach(aim, x + y, total)
        start, end = max(0, total - y, centre - reach), min(x, total, centre + reach)
        if start <= end:
            yield Layer(total, turns % 2 == 0, start, end, range(start or 1, min(end + 1, total)))
        else:
            yield Layer(total, turns % 2 == 0, 1, 0, range(1, 1))


def likely_reach(bits: int, start: int, total: int) -> int:
    """How far play strays, but for a chance of 2^-bits, while `start` cards dwindle to `total`.

    With balanced hands the bluffs are a Poisson count, and each is a step to either side. The
    outermost cells are lost to the unknown beside them.
    """
    bluffs, surprise = 4 * math.log((start + 1) / (total + 1)), bits * math.log(2)
    return int(math.sqrt(2 * bluffs * surprise) + surprise / 6) + 2 + start.bit_length() * 2 // 3
