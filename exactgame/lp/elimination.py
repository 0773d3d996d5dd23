"""Gaussian elimination that keeps a sparse matrix sparse, on rationals or on long decimals."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from exactgame.lp.program import Sparse, subtract
from exactgame.numbers.rational import Scalar


class _Step(NamedTuple):
    row: int
    column: int
    pivot: Scalar
    below: Sparse  # the pivot's column, in the rows eliminated later
    above: Sparse  # the pivot's column, in the rows eliminated earlier


class Factors:
    """A matrix in triangular factors. They solve the system, and its transpose too.

    A singular matrix loses some rows and columns: `rows` and `columns` name a regular part.
    """

    def __init__(self, matrix: dict[int, Sparse], noise: Scalar) -> None:
        """Takes the matrix by rows, without zeros, and uses it up. Up to `noise`, all is zero."""
        self._noise, pivots = noise, list(_eliminate(matrix, noise))
        self.rows = {i for i, *_ in pivots}
        self.columns = {j for _, j, *_ in pivots}
        above: defaultdict[int, Sparse] = defaultdict(dict)
        left: defaultdict[int, Sparse] = defaultdict(dict)
        self._steps, self._transposed = [], []
        for i, j, pivot, below, right in pivots:
            self._steps.append(_Step(i, j, pivot, below, above[j]))
            self._transposed.append(_Step(j, i, pivot, right, left[i]))
            for k, entry in right.items():
                above[k][i] = entry
            for k, entry in below.items():
                left[k][j] = entry

    def solve(self, vector: Sparse) -> Sparse:
        return _substitute(self._steps, dict(vector), self._noise)

    def solve_transposed(self, vector: Sparse) -> Sparse:
        return _substitute(self._transposed, dict(vector), self._noise)


def _substitute(steps: list[_Step], vector: Sparse, noise: Scalar) -> Sparse:
    for row, _, pivot, below, _ in steps:
        if below and row in vector and abs(entry := vector[row]) > noise:
            subtract(vector, entry / pivot, below)
    solution = {}
    for row, column, pivot, _, above in reversed(steps):
        if row in vector and abs(entry := vector[row]) > noise:
            solution[column] = entry / pivot
            subtract(vector, solution[column], above)
    return solution


def _eliminate(
    rows: dict[int, Sparse], noise: Scalar
) -> Iterator[tuple[int, int, Scalar, Sparse, Sparse]]:
    """Each pivot's row, column and value, and what is then left below it and to its right."""
    holders: defaultdict[int, set[int]] = defaultdict(set)  # the rows with an entry in a column
    for i, row in rows.items():
        for j in row:
            holders[j].add(i)
    for i, j in _sparse_pivots(rows, holders):
        right = rows.pop(i)
        for k in right:
            holders[k].remove(i)
        pivot = right.pop(j)
        below = {other: rows[other].pop(j) for other in holders.pop(j)}
        for other, lead in below.items() if right else ():
            row, factor = rows[other], lead / pivot
            for k, entry in right.items():
                if k not in row:
                    row[k] = -factor * entry
                    holders[k].add(other)
                elif abs(rest := row[k] - factor * entry) > noise:
                    row[k] = rest
                else:
                    del row[k]
                    holders[k].remove(other)
        yield i, j, pivot, below, right


def _sparse_pivots(
    rows: dict[int, Sparse], holders: dict[int, set[int]]
) -> Iterator[tuple[int, int]]:
    """A row of one entry, which fills nothing in, or else the shortest column's shortest row.

    The caller eliminates each pivot from `rows` and `holders` before it asks for the next.
    """
    single = [i for i, row in rows.items() if len(row) == 1]
    by_length = [(len(holding), j) for j, holding in holders.items()]
    heapify(by_length)
    while single or by_length:
        if single:
            if len(rows.get(i := single.pop(), ())) != 1:
                continue
            (j,) = rows[i]
        else:
            length, j = heappop(by_length)
            if not length or length != len(holders.get(j, ())):  # the entry is out of date
                continue
            i = min(holders[j], key=lambda i: len(rows[i]))
        changed_rows, changed_columns = holders[j], rows[i]
        yield i, j
        single += [k for k in changed_rows if len(rows[k]) == 1]
        for k in changed_columns:
            heappush(by_length, (len(holders[k]), k))
