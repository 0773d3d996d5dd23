"""The value, the bluff and the call modulo a prime P, without their fractions.

A number is carried as (n, d, m): it equals N/D for some integers with N ≡ n and D ≡ d modulo m, a
power of P, and P does not divide both n and d. A step only multiplies and adds, so it keeps the
first property. If P divides both results it divides N and D, and can be cancelled; that leaves
them known modulo m/P. At m = 1 nothing is known, here or at any state that needs this one.

Nothing is divided before the end. So a fraction on the way may have P in its denominator, and at
the end P divides d exactly if it divides the denominator in lowest terms.
"""

from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from exactgame.guess_it.routes.rows import RowArithmetic, at_states, in_range
from exactgame.guess_it.routes.scaled_integers import unit_count
from exactgame.progress import Progress
from exactgame.states import Selection, State

Ratio: TypeAlias = tuple[int, int, int]

_FIRST_BITS = 60  # up to here, a longer modulus costs next to nothing
_MOST_WORK = 10**10  # in one attempt, the steps times the bits of the modulus: about a minute
_MOST_BITS = 2**15


def modular_ratios(prime: int, power: int) -> RowArithmetic[Ratio]:
    """The closed form with its denominators cleared, modulo `prime` to this power."""
    modulus = unit_count(prime, power)

    def edge(y: int, prime: int) -> Ratio:
        return 1, (y + 1) % modulus, modulus

    steps = {"value": value_ratio, "bluff": bluff_ratio, "call": call_ratio}
    return RowArithmetic("computing residues", prime, edge, steps)


def value_ratio(A: Ratio, B: Ratio, y: int, prime: int) -> Ratio:
    (n_a, d_a, m_a), (n_b, d_b, m_b) = A, B
    d = d_a * (d_b + (y + 1) * n_b)
    return _cancelled(d - (d_a + y * n_a) * n_b, d, m_a if m_a < m_b else m_b, prime)


def bluff_ratio(A: Ratio, B: Ratio, y: int, prime: int) -> Ratio:
    n_b, d_b, m_b = B
    return _cancelled(d_b, d_b + (y + 1) * n_b, m_b, prime)


def call_ratio(A: Ratio, B: Ratio, y: int, prime: int) -> Ratio:
    (n_a, d_a, m_a), (n_b, d_b, m_b) = A, B
    d = d_a * (d_b + (y + 1) * n_b)
    return _cancelled(d - (d_a + y * n_a) * d_b, d, min(m_a, m_b), prime)


def _cancelled(n: int, d: int, modulus: int, prime: int) -> Ratio:
    n, d = n % modulus, d % modulus
    while d % prime == 0 and n % prime == 0:
        if n == d == 0:
            return 0, 0, 1
        n, d, modulus = n // prime, d // prime, modulus // prime
    return n, d, modulus


def ratios(
    selection: Selection, of: str, prime: int, progress: Progress
) -> Iterator[tuple[State, tuple[int, int] | None]]:
    """Each selected state in turn, with n and d modulo `prime`; None if they stay unknown.

    Where too much has been cancelled, the work starts again with a higher power of the prime.
    """
    done, powers = 0, list(_powers(selection, prime))
    for power in powers:
        walk = _walk(selection, of, modular_ratios(prime, power), progress)
        for state, (n, d, modulus) in islice(walk, done, None):
            if modulus == 1 and power != powers[-1]:
                break
            done += 1
            yield state, None if modulus == 1 else (int(n % prime), int(d % prime))
        else:
            return


def _walk(
    selection: Selection, of: str, arithmetic: RowArithmetic[Ratio], progress: Progress
) -> Iterator[tuple[State, Ratio]]:
    if selection.listed is None:
        return in_range(selection.bounds or (), of, arithmetic, progress)
    found = dict(at_states(selection.listed, of, arithmetic, progress))
    return ((state, found[state]) for state in selection.listed)


def _powers(selection: Selection, prime: int) -> Iterator[int]:
    corners = [selection.bounds or ()] if selection.listed is None else selection.listed
    steps = max((2 * (x + 1) * (y + 1) for x, y in corners), default=1)
    bits = (prime - 1).bit_length()
    power = max(1, _FIRST_BITS // bits)
    yield power
    while (power := 4 * power) * bits <= min(_MOST_BITS, _MOST_WORK // steps):
        yield power
