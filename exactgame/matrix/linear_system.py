"""A dense linear system, solved exactly without keeping Ctrl-C waiting.

Python handles no signal during a call to FLINT, and one call can take seconds. So a large system is
solved by the method that FLINT itself would use, Dixon's p-adic lifting, but in many short calls.
"""

from collections.abc import Sequence
from itertools import count

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat, nmod_mat

_ALWAYS_QUICK = 8  # equations
_QUICK_WORK = 5 * 10**8  # equations³ · bits of an entry: about a fifth of a second
_SAMPLE_STEP = 8  # the entries' length is estimated from every eighth line
_PRIME = 2**61 - 1
_SPARE_BITS = 64


def solve_system(lines: Sequence[Sequence[fmpq]], right: Sequence[int]) -> list[fmpq] | None:
    """The x with lines · x = right, or None if the square matrix is singular."""
    size = len(lines)
    if size > _ALWAYS_QUICK:
        bits = max(entry.height_bits() for line in lines[::_SAMPLE_STEP] for entry in line)
        if size**3 * bits > _QUICK_WORK and (lifted := _lift(lines, right)):
            return lifted
    try:
        solution: list[fmpq] = fmpq_mat(lines).solve(fmpq_mat(size, 1, right)).entries()
    except ZeroDivisionError:
        return None
    return solution


def _lift(lines: Sequence[Sequence[fmpq]], right: Sequence[int]) -> list[fmpq] | None:
    """Find x digit by digit in base _PRIME. None if the matrix is singular modulo that prime."""
    size, whole = len(lines), [fmpq_mat([line]).numer_denom() for line in lines]
    matrix = fmpz_mat([line.entries() for line, _ in whole])
    target = fmpz_mat([[scale * entry] for (_, scale), entry in zip(whole, right, strict=True)])
    try:
        inverse = nmod_mat(matrix, _PRIME).inv()
    except ZeroDivisionError:
        return None
    rest, residues, modulus, next_try = target, fmpz_mat(size, 1), fmpz(1), 2
    for steps in count(1):
        digits = fmpz_mat(size, 1, [*map(int, (inverse * nmod_mat(rest, _PRIME)).entries())])
        residues += digits * modulus
        rest, modulus = (rest - matrix * digits) / _PRIME, modulus * _PRIME
        if steps == next_try:
            next_try += 1 + steps // 8
            if fractions := _reconstruct(residues.entries(), modulus):
                numerators, denominator = fractions
                if matrix * fmpz_mat(size, 1, numerators) == target * denominator:
                    break
    return [fmpq(numerator, denominator) for numerator in numerators]


def _reconstruct(residues: list[fmpz], modulus: fmpz) -> tuple[list[fmpz], fmpz] | None:
    """Short fractions with these residues, over one denominator, if there are any."""
    bound, denominator = (modulus >> _SPARE_BITS).isqrt(), fmpz(1)
    for residue in residues:
        # Euclid's algorithm, stopped halfway. Once the denominator is complete, it ends at once.
        before, rest = modulus, residue * denominator % modulus
        factor_before, factor = fmpz(0), fmpz(1)
        while rest > bound:
            quotient, remainder = divmod(before, rest)
            before, rest = rest, remainder
            factor_before, factor = factor, factor_before - quotient * factor
        if (denominator := denominator * abs(factor)) > bound:
            return None
    half = modulus // 2
    return [(residue * denominator + half) % modulus - half for residue in residues], denominator
