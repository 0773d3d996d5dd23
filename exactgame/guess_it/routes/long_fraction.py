"""One state's exact fraction, with a single large gcd where the plain recursion has thousands.

Write f = n/d and U(x, y) = d + (x+1)·n. The closed form is then 1 - f = U_A·n_B / (d_A·U_B), and
its only large cancellation is U(y-1, x-2), which up to a small factor divides both n_B and d_A.
That is a hint, not an assumption: whatever is divided out has been shown to divide both sides, and
the final gcd makes lowest terms certain. A wrong hint could cost time, never the answer.
"""

import math
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from flint import fmpz

from exactgame.guess_it.routes.exact_values import edge_value
from exactgame.numbers.rational import bits_for, coprime_fraction, fits
from exactgame.progress import Progress, silent

_SMALL_PRIMES = math.prod(p for p in range(300) if fmpz(p).is_prime())
_CHEAP_GCD_BITS = 3000


class Parts(NamedTuple):
    """A value n/d in nearly lowest terms, and its U."""

    n: fmpz
    d: fmpz
    u: fmpz


class Cell(NamedTuple):
    """A state that the target needs. `held` counts the cards of the target's mover."""

    held: int
    x: int
    y: int
    a: int  # `held` at A and at B, one turn later
    b: int
    hint: int  # `held` at (y-1, x-2), three turns later


def layers_below(x: int, y: int) -> Iterator[list[Cell]]:
    """The states that (x, y) needs, by rising x + y, and last (x, y) itself."""
    for total in range(x + y + 1):
        hands = range(max(0, total - y), min(x, total) + 1)
        if (x + y - total) % 2 == 0:
            yield [Cell(held, held, total - held, held, held - 1, held - 2) for held in hands]
        else:
            yield [Cell(held, total - held, held, held - 1, held, held - 1) for held in hands]


def exact_parts(x: int, y: int) -> Iterator[tuple[Cell, Parts]]:
    recent: deque[dict[int, Parts]] = deque([{}, {}, {}], maxlen=3)
    for cells in layers_below(x, y):
        layer = {}
        for cell in cells:
            if cell.x == 0 or cell.y == 0:
                edge = edge_value(cell.x, cell.y)
                n, d = edge.p, edge.q
            else:
                n, d = _step(recent[-1][cell.a], recent[-1][cell.b], recent[0].get(cell.hint), cell)
            layer[cell.held] = Parts(n, d, d + (cell.x + 1) * n)
            yield cell, layer[cell.held]
        recent.append(layer)


def long_fraction(x: int, y: int, max_digits: int, progress: Progress = silent) -> Fraction | None:
    """f(x, y) in lowest terms, or None as soon as it is clearly longer than `max_digits`."""
    hopeless_bits = 2 * bits_for(max_digits) + _CHEAP_GCD_BITS
    for cell, parts in exact_parts(x, y):
        if parts.d.bit_length() > hopeless_bits:
            return None
        progress("computing the fraction", cell.x + cell.y, x + y + 1)
    common = parts.n.gcd(parts.d)
    value = coprime_fraction(parts.n // common, parts.d // common)
    return value if fits(value, max_digits) else None


def _step(A: Parts, B: Parts, hint: Parts | None, cell: Cell) -> tuple[fmpz, fmpz]:
    n_b, d_a = _cancel(B.n, A.d, hint.u) if hint else (B.n, A.d)
    d = d_a * B.u
    n = d - A.u * n_b
    if d.bit_length() <= _CHEAP_GCD_BITS:
        common = n.gcd(d)
        return n // common, d // common
    suspects = _SMALL_PRIMES * fmpz(cell.x - 1 or 1).rising(4) * fmpz(cell.y - 1 or 1).rising(4)
    while (suspects := suspects.gcd(n).gcd(d)) > 1:
        n, d = n // suspects, d // suspects
    return n, d


def _cancel(left: fmpz, right: fmpz, hint: fmpz) -> tuple[fmpz, fmpz]:
    """Divide both by gcd(left, right, hint), which is quick when that is nearly all of `hint`."""
    (left_times, left_rest), (right_times, right_rest) = divmod(left, hint), divmod(right, hint)
    common = hint.gcd(left_rest).gcd(right_rest)
    spare = hint // common
    return left_times * spare + left_rest // common, right_times * spare + right_rest // common
