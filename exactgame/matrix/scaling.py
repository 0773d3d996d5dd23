"""A game brought to a size that approximate solvers can handle, whatever its entries.

All of this serves guesses only: a poor choice here costs time, never correctness.
"""

from collections.abc import Sequence
from statistics import median_low

from flint import fmpq

from exactgame.checkers.matrix import Payoffs
from exactgame.matrix.pure import PureBounds, maximin, minimax

_SAMPLE = 20


def in_whole_units(
    rows: Payoffs, bounds: PureBounds | None = None, *, bits: int, headroom: int
) -> list[list[int]]:
    """A game without a saddle point in units of 2^-bits, with no entry beyond ±2^headroom.

    A caller who knows the maximin and the minimax gives them as `bounds`, to save time.
    """
    centre, size = _centre_and_size(rows, *(bounds or (maximin(rows)[1], minimax(rows)[1])))
    unit = fmpq(2) ** (bits - size.p.bit_length() + size.q.bit_length())
    origin = (centre * unit).floor()
    # A reader gives equal entries one object, so most games have few to scale.
    distinct = {id(entry): entry for line in rows for entry in line}
    scaled = {key: int((entry * unit).floor() - origin) for key, entry in distinct.items()}
    cells = [[scaled[id(entry)] for entry in line] for line in rows]
    top = 1 << (bits + headroom)
    if -top <= min(scaled.values()) and max(scaled.values()) <= top:
        return cells
    # Shrink huge rows, columns and entries: just how huge they are seldom changes the basis.
    cells = [_shrunk(line, top) for line in cells]
    columns = [_shrunk(line, top) for line in zip(*cells, strict=True)]
    return [[max(-top, min(c, top)) for c in line] for line in zip(*columns, strict=True)]


def _centre_and_size(rows: Payoffs, low: fmpq, high: fmpq) -> tuple[fmpq, fmpq]:
    """Roughly where the value lies and how much payoffs differ, whatever a few huge ones do."""
    some_columns = [[line[j] for line in rows] for j in _sample(len(rows[0]))]
    row_range, column_range = (
        median_low(max(line) - min(line) for line in lines) or high - low
        for lines in ([rows[i] for i in _sample(len(rows))], some_columns)
    )
    return low if row_range <= column_range else high, min(high - low, row_range, column_range)


def _sample(count: int) -> range:
    return range(0, count, count // _SAMPLE + 1)


def _shrunk(line: Sequence[int], top: int) -> list[int]:
    """The line scaled down until its typical entry is well below `top`."""
    excess = median_low(cell.bit_length() for cell in line) - (top >> 4).bit_length()
    return [cell >> max(excess, 0) for cell in line]
