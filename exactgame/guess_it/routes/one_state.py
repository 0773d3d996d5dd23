"""Enclosures for one state, from the band below it, widened until they are tight enough."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat
from typing import TypeAlias

from flint import fmpq

from exactgame.guess_it.routes.band import Layer, layers, likely_reach
from exactgame.guess_it.routes.fixed_point import (
    Bounds,
    as_enclosure,
    edge_bounds,
    unit_count,
    value_bounds,
)
from exactgame.numbers.enclosure import Enclosure
from exactgame.progress import Progress, silent

Successors: TypeAlias = tuple[Enclosure, Enclosure]

_FLOAT_BITS = 40  # the most that is worth asking of binary64
_FLOATS_WIN_FROM = 1500  # with fewer cards in play, importing NumPy costs more than it saves


def successor_enclosures(x: int, y: int, bits: int, progress: Progress = silent) -> Successors:
    """A and B at the interior state (x, y), each about 2^-bits wide."""
    rounding_bits = (x + y).bit_length() + 2  # rounding adds a few units a layer
    enclose: Callable[[int, Iterable[Layer]], Successors]
    if bits <= _FLOAT_BITS and x + y >= _FLOATS_WIN_FROM:
        bits, enclose = min(bits, 51 - rounding_bits), float_successors
    else:
        enclose = partial(integer_successors, one=unit_count(2, bits + rounding_bits))

    def band(aim: int | None) -> Iterator[Layer]:
        for layer in layers(x, y, aim):
            progress("narrowing the bounds", layer.total, x + y)
            yield layer

    aim = bits
    while 4 * likely_reach(aim, x + y, (x + y) // 2) < min(x, y):
        A, B = enclose(x, band(aim))
        width = max(A.width, B.width)
        reached = width.q.bit_length() - width.p.bit_length()
        if reached >= bits:
            return A, B
        # Lopsided hands drift off the path. Widen in proportion to the shortfall, and then some.
        aim = 2 * aim * bits // max(reached, 1)
    return enclose(x, band(None))


def integer_successors(x: int, band: Iterable[Layer], one: int) -> Successors:
    """To any precision; fixed_point.py has the rounding argument."""
    unknown = (0, one)
    cells: list[Bounds] = [unknown] * (x + 1)
    stale = slice(0, 0)
    for layer in band:
        same = cells[layer.inner.start : layer.inner.stop]
        fewer = cells[layer.inner.start - 1 : max(layer.inner.stop - 1, 0)]
        A, B = (same, fewer) if layer.first_moves else (fewer, same)
        values = list(map(value_bounds, A, B, layer.opposing, repeat(one)))
        cells[stale] = [unknown] * (stale.stop - stale.start)
        cells[layer.inner.start : layer.inner.start + len(values)] = values
        for place, y in layer.edges():
            cells[place] = edge_bounds(y, one)
        stale = slice(layer.start, layer.end + 1)
    return as_enclosure(cells[x], one), as_enclosure(cells[x - 1], one)


def float_successors(x: int, band: Iterable[Layer]) -> Successors:
    """The same in binary64, with the lower and the upper bounds as the rows of one array.

    Rounding argument, with u = 2^-53. g = (1 + yA) / (y + 1 + 1/B) rises in A and B, so opposite
    bounds go in. Its five operations all have non-negative operands, so its relative error is
    below 6u; g < 1, so that bounds the absolute error too. Subtracting it adds at most u. Starting
    from 1 ∓ 8u covers both. B = 0 gives 1/B = inf and g = 0, the true limit. Lower bounds stay
    above 1/(y+2) - 24u > 0, and an edge, with its two roundings, gets the same margin.
    """
    import numpy as np

    margin = np.array([[-1.0], [1.0]]) * 2.0**-50
    ones, unknown = 1 + margin, np.array([[0.0], [1.0]])
    cells = np.repeat(unknown, x + 1, axis=1)
    opposite = cells[::-1]
    stale = slice(0, 0)
    with np.errstate(divide="ignore"):
        for layer in band:
            first, opposing = layer.inner.start, layer.opposing
            y = np.arange(opposing.start, opposing.stop, opposing.step, dtype=np.float64)
            inner = slice(first, first + len(y))
            same, fewer = opposite[:, inner], opposite[:, first - 1 : inner.stop - 1]
            A, B = (same, fewer) if layer.first_moves else (fewer, same)
            values = ones - (1.0 + y * A) / (y + 1.0 + 1.0 / B)
            cells[:, stale] = unknown
            cells[:, inner] = values
            for place, edge_y in layer.edges():
                cells[:, place : place + 1] = 1 / (edge_y + 1) + margin
            stale = slice(layer.start, layer.end + 1)
    shown, doubted = (
        Enclosure(*(fmpq(*bound.as_integer_ratio()) for bound in cells[:, place].tolist()))
        for place in (x, x - 1)
    )
    return shown, doubted
