"""A sample of a range of states that is the same on every machine and in every run."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice, product
from math import isqrt

from exactgame.states import State, state_order

_FRACTION_BITS = 192  # finer than any coordinate


def sample_of(axes: Sequence[range], size: int) -> tuple[State, ...]:
    """`size` states, smallest first, of a range that has more. A larger sample holds a smaller.

    Corners, small states, edges and an even spread take turns: a solver's table is too short at
    the far corner, its formula is wrong on small states, and its base cases are on the edges.
    """
    corners = product(*((axis[-1], axis[0]) for axis in axes))
    streams = [corners, _smallest_first(axes), _edges(axes), _spread(axes)]
    chosen: set[State] = set()
    for stream in cycle(streams):
        chosen.update(islice(stream, 1))
        if len(chosen) == size:
            break
    return tuple(sorted(chosen, key=state_order))


def _smallest_first(axes: Sequence[range]) -> Iterator[State]:
    """Every state, so that a sample of any size is filled at last."""
    for total in range(sum(axis[0] for axis in axes), sum(axis[-1] for axis in axes) + 1):
        yield from _with_sum(axes, total)


def _with_sum(axes: Sequence[range], total: int) -> Iterator[State]:
    if not axes:
        yield ()
        return
    first, *rest = axes
    least = max(first[0], total - sum(axis[-1] for axis in rest))
    most = min(first[-1], total - sum(axis[0] for axis in rest))
    for coordinate in range(least, most + 1):
        yield from ((coordinate, *others) for others in _with_sum(rest, total - coordinate))


def _spread(axes: Sequence[range]) -> Iterator[State]:
    """The multiples of irrational steps, taken modulo 1, cover a cube evenly."""
    primes = (n for n in count(2) if all(n % factor for factor in range(2, n)))
    steps = [isqrt(prime << 2 * _FRACTION_BITS) for prime in islice(primes, len(axes))]
    for turn in count(1):
        shares = (turn * step % (1 << _FRACTION_BITS) for step in steps)
        yield tuple(
            axis[share * (axis.stop - axis.start) >> _FRACTION_BITS]
            for axis, share in zip(axes, shares, strict=True)
        )


def _edges(axes: Sequence[range]) -> Iterator[State]:
    """Points of the spread, with each coordinate in turn pushed to each of its ends."""
    ends = [(place, end) for place, axis in enumerate(axes) for end in (axis[0], axis[-1])]
    for state, (place, end) in zip(_spread(axes), cycle(ends), strict=False):
        yield (*state[:place], end, *state[place + 1 :])
