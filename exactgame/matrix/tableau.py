"""The game as a linear programme: minimise v where Aq + slack = (v, …, v), sum(q) = 1, q ≥ 0.

With m rows and n columns, variable i < m is the slack of row i, and m + j the chance of column j.
A tableau writes the m basic variables in terms of the n others, as integers over one denominator:

    basic[i] = cells[i][n] − Σ cells[i][j] · nonbasic[j]
    −v       = cells[m][n] − Σ cells[m][j] · nonbasic[j]

It is optimal when neither column n (the levels) nor line m (the costs) has a negative entry.
"""

from abc import ABC, abstractmethod

from flint import fmpq, fmpq_mat, fmpz

from exactgame.matrix.basis import Basis
from exactgame.matrix.certificate import Payoffs


class Tableau(ABC):
    noise = fmpz(0)  # a cell no larger than this counts as zero

    def __init__(self, payoffs: list[list[fmpz]], denominator: fmpz, start: Basis) -> None:
        """Begin at `start`, or as near to it as its rank allows."""
        self.denominator = denominator
        self.height, self.width = len(payoffs), len(payoffs[0])
        self._begin_at_cell(payoffs, start.rows[0], start.columns[0])
        self._move_to(start)

    def _begin_at_cell(self, payoffs: list[list[fmpz]], row: int, column: int) -> None:
        one, corner = self.denominator, payoffs[row][column]
        costs = [entry - corner for entry in payoffs[row]]
        self.cells = []
        for line in payoffs:
            cells = [entry - line[column] - cost for entry, cost in zip(line, costs, strict=True)]
            cells[column] = -one
            self.cells.append([*cells, corner - line[column]])
        self.cells[row] = [one] * (self.width + 1)
        self.cells[row][column], costs[column] = fmpz(0), one
        self.cells.append([*costs, -corner])
        self.basic = list(range(self.height))
        self.nonbasic = [self.height + j for j in range(self.width)]
        self._exchange(row, column)

    def _move_to(self, basis: Basis) -> None:
        leaving = set(basis.rows[1:])
        for j in basis.columns[1:]:
            size, i = max((abs(self.cells[i][j]), i) for i in leaving)
            if size > self.noise:
                self.pivot(i, j)
                leaving.remove(i)

    def _exchange(self, i: int, j: int) -> None:
        self.basic[i], self.nonbasic[j] = self.nonbasic[j], self.basic[i]

    @property
    def basis(self) -> Basis:
        rows = (variable for variable in self.nonbasic if variable < self.height)
        columns = (variable - self.height for variable in self.basic if variable >= self.height)
        return Basis(tuple(sorted(rows)), tuple(sorted(columns)))

    def pivot(self, i: int, j: int) -> None:
        """Exchange basic[i] and nonbasic[j]."""
        self._eliminate(i, j)
        self._exchange(i, j)

    @abstractmethod
    def _eliminate(self, i: int, j: int) -> None: ...


class ExactTableau(Tableau):
    """Integer pivoting: each cell is a minor of the first tableau, so each division is exact."""

    def __init__(self, rows: Payoffs, start: Basis) -> None:
        payoffs, _ = fmpq_mat(rows).numer_denom()  # a positive factor changes no strategy
        super().__init__(payoffs.tolist(), fmpz(1), start)

    def _eliminate(self, i: int, j: int) -> None:
        old, sign = self.denominator, 1 if self.cells[i][j] > 0 else -1
        source = [sign * cell for cell in self.cells[i]]
        new = self.denominator = source[j]
        for line in self.cells:
            factor = line[j]
            line[:] = [(a * new - factor * b) // old for a, b in zip(line, source, strict=True)]
            line[j] = -sign * factor
        source[j] = sign * old
        self.cells[i] = source


class RoundedTableau(Tableau):
    """Fixed-point pivoting, whose cells stay short. Like a float solver, it only guesses."""

    def __init__(self, rows: Payoffs, start: Basis, bits: int) -> None:
        self._bits = bits
        self.noise = fmpz(1) << bits // 2
        low, high = min(map(min, rows)), max(map(max, rows))
        unit = fmpq(2) ** (bits - _magnitude(high - low))
        origin = (low * unit).floor()
        payoffs = [[entry.p * unit.p // (entry.q * unit.q) - origin for entry in r] for r in rows]
        super().__init__(payoffs, fmpz(1) << bits, start)

    def _eliminate(self, i: int, j: int) -> None:
        bits, pivot = self._bits, self.cells[i][j]
        self.cells[i][j] = self.denominator
        source = [(cell << bits) // pivot for cell in self.cells[i]]
        for line in self.cells:
            if factor := line[j]:
                line[:] = [a - (factor * b >> bits) for a, b in zip(line, source, strict=True)]
                line[j] = -(factor << bits) // pivot
        self.cells[i] = source


def _magnitude(number: fmpq) -> int:
    return number.p.bit_length() - number.q.bit_length()
