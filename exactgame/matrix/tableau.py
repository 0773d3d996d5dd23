"""The game as a linear programme: minimise v where Aq + slack = (v, …, v), sum(q) = 1, q ≥ 0.

With m rows and n columns, variable i < m is the slack of row i, and m + j the chance of column j.
A tableau writes the m basic variables in terms of the n others, as integers over one denominator:

    basic[i] = cells[i, n] − Σ cells[i, j] · nonbasic[j]
    −v       = cells[m, n] − Σ cells[m, j] · nonbasic[j]

It is optimal when neither column n (the levels) nor line m (the costs) has a negative entry.
Column n + 1 and line m + 1 hold the slopes that the self-dual rule adds to them.
"""

from abc import ABC, abstractmethod

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from exactgame.checkers.matrix import Payoffs
from exactgame.lp.program import Basis
from exactgame.matrix.scaling import in_whole_units

_ZERO = fmpz(0)


class DenseTableau(ABC):
    noise = _ZERO  # a cell no larger than this counts as zero
    ratio = fmpq

    def __init__(self, payoffs: list[list[fmpz]], denominator: fmpz, start: Basis) -> None:
        """Begin at `start`. If that is singular, leave out the columns that make it so."""
        self.denominator = denominator
        self.height, self.width = len(payoffs), len(payoffs[0])
        self.basic = list(range(self.height))
        self.nonbasic = [self.height + j for j in range(self.width)]
        self.cells = _at_pure_strategies(payoffs, denominator, start.rows[0], start.columns[0])
        self._exchange(start.rows[0], start.columns[0])
        leaving = set(start.rows[1:])
        for j in start.columns[1:]:
            size, i = max((abs(self.cells[i, j]), i) for i in leaving)
            if size > self.noise:
                self.pivot(i, j)
                leaving.remove(i)

    @property
    def basis(self) -> Basis:
        return Basis.of(self.basic, self.nonbasic)

    def levels(self) -> list[tuple[fmpz, fmpz]]:
        cells, n = self.cells, self.width
        return [(cells[i, n], cells[i, n + 1]) for i in range(self.height)]

    def costs(self) -> list[tuple[fmpz, fmpz]]:
        cells, m = self.cells, self.height
        return [(cells[m, j], cells[m + 1, j]) for j in range(self.width)]

    def set_slopes(self, slopes: list[int]) -> None:
        m, n = self.height, self.width
        places = [(i, n + 1) for i in range(m)] + [(m + 1, j) for j in range(n)]
        for place, slope in zip(places, slopes, strict=True):
            self.cells[place] = self.denominator * slope

    def line(self, i: int) -> list[fmpz]:
        return [self.cells[i, j] for j in range(self.width + 2)]

    def column(self, j: int) -> list[fmpz]:
        return [self.cells[i, j] for i in range(self.height + 2)]

    def pivot(self, i: int, j: int) -> None:
        """Exchange basic[i] and nonbasic[j]."""
        line, column = self.line(i), self.column(j)
        pivot = line[j]
        # With these changes, the one elimination step also fills in line i and column j.
        for k in range(len(column)):
            self.cells[k, j] = _ZERO
        for k in range(len(line)):
            self.cells[i, k] = _ZERO
        line[j], column[i] = self.denominator, -self.denominator
        self._eliminate(line, column, pivot)
        self._exchange(i, j)

    def _exchange(self, i: int, j: int) -> None:
        self.basic[i], self.nonbasic[j] = self.nonbasic[j], self.basic[i]

    @abstractmethod
    def _eliminate(self, line: list[fmpz], column: list[fmpz], pivot: fmpz) -> None:
        """Subtract column · line / pivot from the cells."""


class ExactTableau(DenseTableau):
    """Integer pivoting: each cell is a minor of the first tableau, so each division is exact."""

    def __init__(self, rows: Payoffs, start: Basis) -> None:
        payoffs, _ = fmpq_mat(rows).numer_denom()  # a positive factor changes no strategy
        super().__init__(payoffs.tolist(), fmpz(1), start)

    def _eliminate(self, line: list[fmpz], column: list[fmpz], pivot: fmpz) -> None:
        if pivot < 0:  # the denominator stays positive
            line, pivot = [-cell for cell in line], -pivot
        self.cells = (self.cells * pivot - _outer(column, line)) / self.denominator
        self.denominator = pivot


class RoundedTableau(DenseTableau):
    """Fixed-point pivoting, whose cells stay short. Like a float solver, it only guesses.

    Cells have twice `bits` binary places, so that a product of two rounded factors needs no
    shift, and a pivot is two matrix operations inside FLINT.
    """

    def __init__(self, rows: Payoffs, start: Basis, bits: int) -> None:
        self._bits = bits
        self.noise = fmpz(1) << (2 * bits - bits // 2)
        scaled = in_whole_units(rows, bits=2 * bits, headroom=bits // 4)
        payoffs = [[*map(fmpz, line)] for line in scaled]
        super().__init__(payoffs, fmpz(1) << 2 * bits, start)

    def _eliminate(self, line: list[fmpz], column: list[fmpz], pivot: fmpz) -> None:
        bits = self._bits
        self.cells -= _outer([c >> bits for c in column], [(c << bits) // pivot for c in line])


def _outer(column: list[fmpz], line: list[fmpz]) -> fmpz_mat:
    return fmpz_mat(len(column), 1, column) * fmpz_mat(1, len(line), line)


def _at_pure_strategies(payoffs: list[list[fmpz]], one: fmpz, row: int, column: int) -> fmpz_mat:
    """The first tableau, at the basis of one row and one column.

    It comes from substituting q[column] = 1 − the other chances, and v = (Aq)[row] + slack.
    """
    corner = payoffs[row][column]
    costs = [entry - corner for entry in payoffs[row]]
    lines = []
    for entries in payoffs:
        own = entries[column]
        line = [entry - own - cost for entry, cost in zip(entries, costs, strict=True)]
        line[column] = -one
        lines.append([*line, corner - own, _ZERO])
    lines[row] = [one] * (len(costs) + 1) + [_ZERO]
    lines[row][column], costs[column] = _ZERO, one
    return fmpz_mat([*lines, [*costs, -corner, _ZERO], [_ZERO] * (len(costs) + 2)])
