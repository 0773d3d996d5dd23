"""Enclosures for one state, from a band of the states below it.

Each turn takes one card out of play, nearly always the opponent's, so play keeps close to the
path on which the hands shrink by turns. States outside a band around that path are enclosed by
[0, 1], which is always true. The band's shape is thus only a guess at what suffices: it decides
how tight the bounds are, never whether they hold.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import repeat

from exactgame.games.cards.fixed_point import (
    Bounds,
    as_enclosure,
    edge_bounds,
    unit_count,
    value_bounds,
)
from exactgame.numbers.enclosure import Enclosure
from exactgame.progress import Progress, silent


def successor_enclosures(
    x: int, y: int, bits: int, progress: Progress = silent
) -> tuple[Enclosure, Enclosure]:
    """A and B at the interior state (x, y), each at most 2^-bits wide."""
    guard_bits = (x + y).bit_length() + 2  # rounding adds about a unit a diagonal
    one = unit_count(2, bits + guard_bits)
    aim = bits
    while 4 * _likely_reach(aim, x + y, (x + y) // 2) < min(x, y):
        A, B = band_bounds(x, y, partial(_likely_reach, aim, x + y), one, progress)
        lost_bits = max(A[1] - A[0], B[1] - B[0]).bit_length() - guard_bits
        if lost_bits <= 0:
            return as_enclosure(A, one), as_enclosure(B, one)
        # Lopsided hands drift off the path. Widen in proportion to the shortfall, and then some.
        aim = 2 * aim * bits // max(bits - lost_bits, 1)
    A, B = band_bounds(x, y, lambda total: x + y, one, progress)
    return as_enclosure(A, one), as_enclosure(B, one)


def _likely_reach(bits: int, start: int, total: int) -> int:
    """How far play strays, but for a chance of 2^-bits, while `start` cards dwindle to `total`.

    With balanced hands the bluffs are a Poisson count, and each is a step to either side. The
    last few cells are lost to the unknown beside them.
    """
    bluffs, surprise = 4 * math.log((start + 1) / (total + 1)), bits * math.log(2)
    return int(math.sqrt(2 * bluffs * surprise) + surprise / 6) + 7


def band_bounds(
    x: int, y: int, reach: Callable[[int], int], one: int, progress: Progress = silent
) -> tuple[Bounds, Bounds]:
    """A and B from the states at most `reach(cards in play)` off the path."""
    # Within a layer, a state is known by the cards that the mover at (x, y) still holds.
    layer: list[Bounds] = []
    layer_start = 0
    for total in range(x + y):
        turns, width = x + y - total, reach(total)
        centre, first_moves = x - turns // 2, turns % 2 == 0
        start, end = max(0, total - y, centre - width), min(x, total, centre + width)
        if start > end:
            layer = []
            continue
        first, last = max(start, 1), min(end, total - 1)  # where both hands hold a card
        below = _window(layer, first - 1 - layer_start, last - first + 2, one)
        if first_moves:
            A, B, opposing = below[1:], below, range(total - first, total - last - 1, -1)
        else:
            A, B, opposing = below, below[1:], range(first, last + 1)
        layer, layer_start = list(map(value_bounds, A, B, opposing, repeat(one))), start
        if start == 0:
            layer.insert(0, edge_bounds(total if first_moves else 0, one))
        if end == total > 0:
            layer.append(edge_bounds(0 if first_moves else total, one))
        progress("narrowing the bounds", total, x + y)
    after_bluff, after_showing = _window(layer, x - 1 - layer_start, 2, one)
    return after_showing, after_bluff


def _window(layer: list[Bounds], offset: int, length: int, one: int) -> list[Bounds]:
    """layer[offset : offset + length], with [0, 1] wherever that runs off either end."""
    unknown = [(0, one)]
    cells = unknown * min(-offset, length) + layer[max(offset, 0) : max(offset + length, 0)]
    return cells + unknown * (length - len(cells))
