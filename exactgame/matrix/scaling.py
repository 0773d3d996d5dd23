"""A game brought to a size that approximate solvers can handle, whatever its entries.

All of this serves guesses only: a poor choice here costs time, never correctness.
"""

from collections.abc import Sequence
from statistics import median_low

from flint import fmpq, fmpq_mat, fmpz

from exactgame.matrix.certificate import Payoffs


def fixed_point(rows: Payoffs, *, bits: int, headroom: int) -> list[list[fmpz]]:
    """A game without a saddle point in units of 2^-bits, with no entry beyond ±2^headroom."""
    centre, size = _centre_and_size(rows)
    unit = fmpq(2) ** (bits - size.p.bit_length() + size.q.bit_length())
    origin = (centre * unit).floor()
    cells = [[c.floor() - origin for c in line] for line in (fmpq_mat(rows) * unit).tolist()]
    top = fmpz(1) << (bits + headroom)
    if -top <= min(map(min, cells)) and max(map(max, cells)) <= top:
        return cells
    # How far a row, a column or an entry towers over the rest seldom changes the optimal basis.
    cells = [_shrunk(line, top) for line in cells]
    columns = [_shrunk(line, top) for line in zip(*cells, strict=True)]
    return [[max(-top, min(c, top)) for c in line] for line in zip(*columns, strict=True)]


def _centre_and_size(rows: Payoffs) -> tuple[fmpq, fmpq]:
    """Roughly where the value lies and how much payoffs differ, whatever a few huge ones do."""
    by_row = [(min(line), max(line)) for line in rows]
    by_column = [(min(line), max(line)) for line in zip(*rows, strict=True)]
    low, high = max(least for least, _ in by_row), min(most for _, most in by_column)
    row_range, column_range = (
        median_low(most - least for least, most in extremes if least != most)
        for extremes in (by_row, by_column)
    )
    return low if row_range <= column_range else high, min(high - low, row_range, column_range)


def _shrunk(line: Sequence[fmpz], top: fmpz) -> list[fmpz]:
    """The line scaled down until its typical entry is well below `top`."""
    excess = median_low(cell.bit_length() for cell in line) - (top >> 4).bit_length()
    return [cell >> max(excess, 0) for cell in line]
