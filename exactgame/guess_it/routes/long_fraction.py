"""One state's exact fraction, with a single large gcd where the plain recursion has thousands.

Write f = n/d and U(x, y) = d + (x+1)·n. The closed form is then 1 - f = U_A·n_B / (d_A·U_B), and
its only large cancellation is U(y-1, x-2), which up to a small factor divides both n_B and d_A.
This only hints at where to look. Whatever is divided out is first shown to divide both numbers, and
a final gcd makes lowest terms certain. So a wrong hint could cost time, but not the answer.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain
from typing import NamedTuple, TypeAlias, TypeVar

from flint import fmpz

from exactgame.guess_it.routes.band import Layer, layers
from exactgame.guess_it.routes.exact_values import edge_value
from exactgame.numbers.rational import bits_for, coprime_fraction, fits
from exactgame.progress import Progress, silent
from exactgame.states import State

Cell = TypeVar("Cell")
Earlier: TypeAlias = tuple[Cell, Cell, Cell | None] | None
"""What was found at A, at B and at (y-1, x-2) if that is a state; None where a hand is empty."""

_SMALL_PRIMES = math.prod(p for p in range(300) if fmpz(p).is_prime())
_CHEAP_GCD_BITS = 3000


class Parts(NamedTuple):
    """A value n/d in nearly lowest terms, with u = d + (x+1)·n."""

    n: fmpz
    d: fmpz
    u: fmpz


def with_earlier(
    x: int, y: int, compute: Callable[[State, Earlier[Cell]], Cell]
) -> Iterator[tuple[State, Cell]]:
    """Run `compute` on the states that (x, y) needs, by rising x + y, and last on (x, y) itself."""
    recent: deque[dict[int, Cell]] = deque([{}, {}, {}], maxlen=3)
    for layer in chain(layers(x, y), [Layer(x + y, True, x, x + 1)]):
        found = {}
        for held in range(layer.start, layer.stop):
            state, (at_a, at_b) = layer.state(held), layer.successors(held)
            earlier = None
            if 0 not in state:  # the hint, three turns on, is one card short of B in each hand
                earlier = recent[-1][at_a], recent[-1][at_b], recent[0].get(at_b - 1)
            found[held] = compute(state, earlier)
            yield state, found[held]
        recent.append(found)


def exact_parts(x: int, y: int) -> Iterator[tuple[State, Parts]]:
    return with_earlier(x, y, _parts)


def _parts(state: State, earlier: Earlier[Parts]) -> Parts:
    if earlier is None:
        edge = edge_value(*state)
        n, d = edge.p, edge.q
    else:
        n, d = _step(*earlier, *state)
    return Parts(n, d, d + (state[0] + 1) * n)


def long_fraction(x: int, y: int, max_digits: int, progress: Progress = silent) -> Fraction | None:
    """f(x, y) in lowest terms, or None as soon as it is clearly longer than `max_digits`."""
    hopeless_bits = 2 * bits_for(max_digits) + _CHEAP_GCD_BITS
    for state, parts in exact_parts(x, y):
        if parts.d.bit_length() > hopeless_bits:
            return None
        progress("computing the fraction", sum(state), x + y + 1)
    common = parts.n.gcd(parts.d)
    value = coprime_fraction(parts.n // common, parts.d // common)
    return value if fits(value, max_digits) else None


def _step(A: Parts, B: Parts, hint: Parts | None, x: int, y: int) -> tuple[fmpz, fmpz]:
    n_b, d_a = _cancel(B.n, A.d, hint.u) if hint else (B.n, A.d)
    d = d_a * B.u
    n = d - A.u * n_b
    if d.bit_length() <= _CHEAP_GCD_BITS:
        common = n.gcd(d)
        return n // common, d // common
    # What is left to cancel is nearly always a small prime, or a factor of a number near x or y.
    suspects = _SMALL_PRIMES * fmpz(x - 1 or 1).rising(4) * fmpz(y - 1 or 1).rising(4)
    while (suspects := suspects.gcd(n).gcd(d)) > 1:
        n, d = n // suspects, d // suspects
    return n, d


def _cancel(left: fmpz, right: fmpz, hint: fmpz) -> tuple[fmpz, fmpz]:
    """Divide both by gcd(left, right, hint), which is quick when that is nearly all of `hint`."""
    (left_times, left_rest), (right_times, right_rest) = divmod(left, hint), divmod(right, hint)
    common = hint.gcd(left_rest).gcd(right_rest)
    spare = hint // common
    return left_times * spare + left_rest // common, right_times * spare + right_rest // common
