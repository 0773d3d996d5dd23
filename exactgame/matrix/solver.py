"""Any matrix game, exactly: ever more careful attempts, until the checker accepts one."""

from collections.abc import Iterator

from flint import fmpq

from exactgame.checkers.matrix import Payoffs, RejectedError, guarantees
from exactgame.errors import InputError
from exactgame.lp.pivoting import criss_cross, self_dual
from exactgame.lp.program import Basis
from exactgame.matrix.basis import MixedStrategies, equalise
from exactgame.matrix.pure import PureBounds, maximin, minimax
from exactgame.matrix.tableau import ExactTableau, RoundedTableau
from exactgame.matrix.two_by_two import mixed_equilibrium
from exactgame.progress import Progress, silent

_WORTH_HIGHS = 50**3  # a smaller game is solved in the time that importing HiGHS takes
_FIRST_BITS = 256


def solve_matrix(rows: Payoffs, progress: Progress = silent) -> MixedStrategies:
    """The value and optimal strategies of a game whose row player maximises."""
    if not rows or not rows[0] or any(len(line) != len(rows[0]) for line in rows):
        raise InputError("a game needs one or more rows, all of the same length and not empty")
    for candidate in _candidates(rows, progress):
        if candidate and _is_accepted(rows, candidate):
            return candidate
    raise RejectedError


def _is_accepted(rows: Payoffs, candidate: MixedStrategies) -> bool:
    try:
        lower, upper = guarantees(rows, candidate.row, candidate.column)
    except InputError:
        return False
    return lower == candidate.value == upper


def _candidates(rows: Payoffs, progress: Progress) -> Iterator[MixedStrategies | None]:
    (i, floor), (j, ceiling) = maximin(rows), minimax(rows)
    if floor == ceiling:
        yield MixedStrategies(floor, _pure(i, len(rows)), _pure(j, len(rows[0])))
    elif len(rows) == len(rows[0]) == 2:
        _, value, row, column = mixed_equilibrium(rows)
        yield MixedStrategies(value, row, column)
    else:
        for basis in _bases(rows, Basis((i,), (j,)), (floor, ceiling), progress):
            yield equalise(rows, basis)


def _pure(choice: int, length: int) -> tuple[fmpq, ...]:
    return tuple(fmpq(int(k == choice)) for k in range(length))


def _bases(rows: Payoffs, basis: Basis, bounds: PureBounds, progress: Progress) -> Iterator[Basis]:
    """Bases to try, each found by starting from the one before. The last is always optimal."""
    m, n = len(rows), len(rows[0])
    if m * n * min(m, n) > _WORTH_HIGHS:
        from exactgame.matrix.highs import guess_basis

        if guess := guess_basis(rows, bounds):
            yield (basis := guess)
    bits, exact_bits = _FIRST_BITS, _exact_bits(rows)
    while 2 * bits < exact_bits:
        rounded = RoundedTableau(rows, basis, bits)
        if self_dual(rounded, progress) and rounded.basis.rows:
            yield (basis := rounded.basis)
        bits *= 4
    exact = ExactTableau(rows, basis)
    if not self_dual(exact, progress):
        criss_cross(exact, progress)
    yield exact.basis


def _exact_bits(rows: Payoffs) -> int:
    """About how long the cells of an exact tableau can grow."""
    numerator = max(entry.p.bit_length() for line in rows for entry in line)
    denominator = sum(q.bit_length() for q in {entry.q for line in rows for entry in line})
    return (numerator + denominator) * min(len(rows), len(rows[0]))
