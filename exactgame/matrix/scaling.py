"""A game brought to a size that approximate solvers can handle, whatever its entries.

All of this serves guesses only: a poor choice here costs time, never correctness.
"""

from collections.abc import Sequence
from statistics import median_low

from flint import fmpq, fmpq_mat, fmpz

from exactgame.checkers.matrix import Payoffs
from exactgame.matrix.pure import maximin, minimax

_SAMPLE = 20


def fixed_point(rows: Payoffs, *, bits: int, headroom: int) -> list[list[fmpz]]:
    """A game without a saddle point in units of 2^-bits, with no entry beyond ±2^headroom."""
    centre, size = _centre_and_size(rows)
    unit = fmpq(2) ** (bits - size.p.bit_length() + size.q.bit_length())
    origin = (centre * unit).floor()
    cells = [[c.floor() - origin for c in line] for line in (fmpq_mat(rows) * unit).tolist()]
    top = fmpz(1) << (bits + headroom)
    if -top <= min(map(min, cells)) and max(map(max, cells)) <= top:
        return cells
    # Shrink huge rows, columns and entries: just how huge they are seldom changes the basis.
    cells = [_shrunk(line, top) for line in cells]
    columns = [_shrunk(line, top) for line in zip(*cells, strict=True)]
    return [[max(-top, min(c, top)) for c in line] for line in zip(*columns, strict=True)]


def _centre_and_size(rows: Payoffs) -> tuple[fmpq, fmpq]:
    """Roughly where the value lies and how much payoffs differ, whatever a few huge ones do."""
    (_, low), (_, high) = maximin(rows), minimax(rows)
    row_range, column_range = (
        _typical_range(lines) or high - low for lines in (rows, list(zip(*rows, strict=True)))
    )
    return low if row_range <= column_range else high, min(high - low, row_range, column_range)


def _typical_range(lines: Payoffs) -> fmpq:
    sample = lines[:: len(lines) // _SAMPLE + 1]
    return median_low(max(line) - min(line) for line in sample)


def _shrunk(line: Sequence[fmpz], top: fmpz) -> list[fmpz]:
    """The line scaled down until its typical entry is well below `top`."""
    excess = median_low(cell.bit_length() for cell in line) - (top >> 4).bit_length()
    return [cell >> max(excess, 0) for cell in line]
