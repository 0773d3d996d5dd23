"""Enclosures for one state, from the band below it, widened until they are tight enough."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat
from typing import TypeAlias

from flint import fmpq

from exactgame.guess_it.routes import scaled_integers
from exactgame.guess_it.routes.band import Layer, layers, walk
from exactgame.guess_it.routes.scaled_integers import UnitBounds, as_enclosure, unit_count
from exactgame.guess_it.routes.weight import likely_band
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import Scalar
from exactgame.progress import Progress, silent

Successors: TypeAlias = tuple[Enclosure, Enclosure]

_FLOAT_BITS = 40  # the most that is worth asking of binary64
FLOATS_WIN_FROM = 1500  # with fewer cards in play, importing NumPy costs more than it saves


def successor_enclosures(x: int, y: int, bits: int, progress: Progress = silent) -> Successors:
    """A and B at the interior state (x, y), each about 2^-bits wide."""
    rounding_bits = (x + y).bit_length() + 2  # rounding adds a few units a layer
    enclose: Callable[[int, int, Iterable[Layer]], Successors]
    if bits <= _FLOAT_BITS and x + y >= FLOATS_WIN_FROM:
        bits, enclose = min(bits, 51 - rounding_bits), float_successors
    else:
        enclose = partial(integer_successors, one=unit_count(2, bits + rounding_bits))

    def reported(band: list[Layer]) -> Iterator[Layer]:
        for done, layer in enumerate(band):
            progress("narrowing the bounds", done, len(band))
            yield layer

    aim = bits
    while True:
        band = list(layers(x, y, likely_band(x, y, aim)))
        if 4 * sum(layer.stop - layer.start for layer in band) > 3 * x * y:
            # The band saves too little to risk a second walk.
            return enclose(x, y, reported(list(layers(x, y))))
        A, B = enclose(x, y, reported(band))
        width = max(A.width, B.width)
        reached = width.q.bit_length() - width.p.bit_length()
        if reached >= bits:
            return A, B
        # Widen in proportion to the shortfall, and by another half.
        aim = 3 * aim * bits // max(2 * reached, 1) + 1


def integer_successors(x: int, y: int, band: Iterable[Layer], one: int) -> Successors:
    """To any precision; scaled_integers.py has the rounding argument."""

    def step(A: list[UnitBounds], B: list[UnitBounds], opposing: range) -> list[UnitBounds]:
        return list(map(scaled_integers.value_bounds, A, B, opposing, repeat(one)))

    A, B = walk(band, [(0, one)] * (x + 1), partial(scaled_integers.edge_bounds, one=one), step)
    return as_enclosure(A, one), as_enclosure(B, one)


def float_successors(x: int, y: int, band: Iterable[Layer]) -> Successors:
    """The same in binary64, with the lower and the upper bounds as the columns of an array.

    Rounding argument, with u = 2^-53. g = (1 + yA) / (y + 1 + 1/B) rises in A and B, so f = 1 - g
    takes its lower bound from their upper bounds. All operands are non-negative. Let w be the share
    of 1/B in the divisor, so that g ≤ 1 - w. To first order, rounding moves the dividend by a
    relative 2u and the divisor by (1 + w)u, and so g by (3 + w)gu ≤ 3u. Dividing adds u/2.
    Subtracting g is exact if g ≥ 1/2; otherwise it adds u, but g has moved by 2u at most. So a step
    loses less than 4u, and starting from 1 ∓ 8u covers that twice.

    B = 0 gives 1/B = inf and g = 0, the true limit. Lower bounds stay above 1/(y+2) - 24u > 0, and
    an edge, with its two roundings, gets the same margin.
    """
    import numpy as np

    margin = np.array([-1.0, 1.0]) * 2.0**-50
    # NumPy is fastest on slices of one shape that run forward, so these are laid out in advance.
    most = max(x, y) + 1
    rising = np.arange(most + 1.0).repeat(2).reshape(-1, 2)
    falling, ones = rising[::-1].copy(), np.tile(1 + margin, (most, 1))

    def step(A: Scalar, B: Scalar, opposing: range) -> Scalar:
        if opposing.step > 0:
            y = rising[opposing.start : opposing.stop]
        else:
            y = falling[most - opposing.start : most - opposing.stop]
        g = (1.0 + y * A) / (y + 1.0 + 1.0 / B)
        return ones[: len(A)] - g[:, ::-1]

    with np.errstate(divide="ignore"):
        found = walk(band, np.tile([0.0, 1.0], (x + 1, 1)), lambda y: 1 / (y + 1) + margin, step)
    A, B = (Enclosure(*(fmpq(*end.as_integer_ratio()) for end in cell.tolist())) for cell in found)
    return A, B
