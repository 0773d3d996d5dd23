"""Where the weight lies: a guess, in floats, at the band of states that matter to one state.

The weight of a state is how much an error there moves the target. A state passes its weight on to
B about as often as its mover bluffs, and to A otherwise, so the weight spreads like a random walk.
Each side of the band follows that walk's drift, and moves outward as its variance grows.

With balanced hands bluffs are rare, and the hands shrink by turns. With lopsided hands the longer
one bluffs more and more. Then the weight also fades quickly, and the band ends where it is gone.

Weights describe small errors, but the bounds [0, 1] outside the band are a large one. It spreads
as if nobody bluffed, or as if one player always did. The band allows for both.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from exactgame.guess_it.routes.band import Span

_STRIDES_PER_HAND = 64  # the chance of a bluff changes little while a hand shrinks by a 64th


class _Round(NamedTuple):
    """A turn of each player."""

    loss: float  # the mean number of cards that the first mover loses
    variance: float
    fading: float  # the share of the weight that is not passed on


def likely_band(x: int, y: int, bits: int) -> list[Span]:
    """A span for each turn from (x, y) on, which together leave out a weight of about 2^-bits."""
    surprise = (bits + (x + y).bit_length() / 2) * math.log(2)  # each layer adds to what is lost
    deviations = math.sqrt(2 * surprise)
    tail = surprise / 6  # rare bluffs have longer tails than a normal count has
    paths = zip(*(_path(x, y, side * deviations) for side in (-1, 0, 1)), strict=True)
    band = []
    for turns, ((low, low_faded), (_, faded), (high, high_faded)) in enumerate(paths, 1):
        if faded > surprise and min(low_faded, high_faded) > surprise:
            break
        honest = x - turns // 2
        band.append((min(int(low - tail), honest - 2), max(int(high + tail), honest + 2)))
    return band


def _path(x: int, y: int, deviations: float) -> Iterator[tuple[float, float]]:
    """After each turn: `held`, so many standard deviations from its mean, and -log(weight).

    The first is moved further out by the cells that a side of the band spoils.
    """
    held, variance, faded, total = float(x), 0.0, 0.0, x + y
    while total > 0:
        held = max(min(held, total - 1, x), total - y, 1)
        other = max(total - held, 1)
        rounds = int(min(held, other)) // _STRIDES_PER_HAND + 1
        each = _round(held, other)
        # Where holding more cards means losing more, paths draw together and the variance shrinks.
        pull = max(0.0, _round(held + 0.5, other - 0.5).loss - _round(held - 0.5, other + 0.5).loss)
        grown = variance + rounds * each.variance
        spoiled = _spoiled(held, other) if deviations > 0 else -_spoiled(other, held)
        held += deviations * (math.sqrt(grown) - math.sqrt(variance))
        variance, faded = grown * math.exp(-2 * rounds * pull), faded + rounds * each.fading
        for _ in range(min(2 * rounds, total)):
            held -= each.loss / 2
            yield held + spoiled, faded
        total -= 2 * rounds


def _spoiled(x: float, y: float) -> float:
    """How many cells are of no use at the side of the band where the hand x is at its largest.

    Outside the band the lower bound on f(x, y) is 0. With each cell inward, 1 + x times that bound
    grows by the factor 1 + x/y, until it meets the true value. The band's drift saves some cells.
    """
    chance = _chance(x, y)
    return math.log1p(x * chance) / math.log1p(x / y) - y * chance / (1 + x * chance)


def _round(held: float, other: float) -> _Round:
    (first, first_fading), (second, second_fading) = _turn(held, other), _turn(other, held)
    variance = first * (1 - first) + second * (1 - second)
    return _Round(1 + first - second, variance, first_fading + second_fading)


def _turn(x: float, y: float) -> tuple[float, float]:
    """The chance of a bluff, and about the share of the weight that is not passed on."""
    B = _chance(y, x)
    bluff = 1 / (1 + (y + 1) * B)
    return bluff, B * bluff * (1 + bluff)


def _chance(x: float, y: float) -> float:
    """About f(x, y). For x ≤ y that is x/2y with large hands, but no less than 1/√y."""
    if x > y:
        return 1 - _chance(y, x)
    quarter = x / (4 * y)
    return min(0.5, quarter + math.sqrt(quarter * quarter + 1 / y))
