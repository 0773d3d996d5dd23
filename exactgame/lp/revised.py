"""The revised simplex method's tableau: a line or a column is computed only when it is needed."""

from exactgame.lp.elimination import Factors
from exactgame.lp.program import Basis, LinearProgram, Sparse, subtract, without_zeros
from exactgame.numbers.rational import Scalar

_PIVOTS_PER_FACTORING = 30


class Vertex:
    """A basis of a programme, factored. A singular basis is cut down to a regular one."""

    def __init__(self, program: LinearProgram, basis: Basis) -> None:
        self._program, self._height, used = program, len(program.rows), set(basis.columns)
        square = {i: {j: a for j, a in program.rows[i].items() if j in used} for i in basis.rows}
        self._factors = Factors(square, program.noise)
        self.basis = Basis(tuple(sorted(self._factors.rows)), tuple(sorted(self._factors.columns)))

    def primal(self) -> Sparse:
        """z, by column."""
        return self._factors.solve(self._program.limits)

    def dual(self) -> Sparse:
        """The price of each row."""
        return self._factors.solve_transposed(self._program.objective)

    def in_basic_variables(self, vector: Sparse) -> Sparse:
        """How much of each basic variable's column makes up the vector."""
        used, amounts = self._factors.solve(vector), dict(vector)
        for j, amount in used.items():
            subtract(amounts, amount, self._program.columns[j])
        slacks = {i: slack for i, slack in amounts.items() if i not in self._factors.rows}
        return slacks | {self._height + j: amount for j, amount in used.items()}

    def worth_of_variables(self, weights: Sparse) -> Sparse:
        """Price the rows so that each basic variable is worth its weight, and value every one."""
        m, rows = self._height, self._program.rows
        prices = {i: weight for i, weight in weights.items() if i < m and weight}
        from_slacks: Sparse = {}
        for i, price in prices.items():
            subtract(from_slacks, -price, rows[i])
        missing = {variable - m: weight for variable, weight in weights.items() if variable >= m}
        subtract(missing, 1, from_slacks)
        worth = from_slacks
        for i, price in self._factors.solve_transposed(missing).items():
            prices[i] = price
            subtract(worth, -price, rows[i])
        return prices | {m + j: amount for j, amount in worth.items()}


class SparseTableau:
    """A factored vertex and the pivots made since, in the programme's own kind of number."""

    def __init__(self, program: LinearProgram, start: Vertex) -> None:
        self._program, self._vertex = program, start
        self.noise, self._zero = program.noise, 0 * program.noise
        m, n = len(program.rows), program.width
        basic = set(range(m)).difference(start.basis.rows) | {m + j for j in start.basis.columns}
        self.basic, self.nonbasic = sorted(basic), sorted(set(range(m + n)) - basic)
        # Each pivot: the variables that entered and left, the pivot, and the rest of its column.
        self._pivots: list[tuple[int, int, Scalar, Sparse]] = []
        self._lines: dict[int, Sparse] = {}  # those computed since the last pivot
        self._columns: dict[int, Sparse] = {}
        objective = {m + j: gain for j, gain in program.objective.items()}
        levels, costs = (
            start.in_basic_variables(program.limits),
            start.worth_of_variables(objective),
        )
        subtract(costs, 1, objective)
        # By variable: its level if it is basic, and its cost if not.
        self._amounts = [(levels if v in basic else costs).get(v, self._zero) for v in range(m + n)]
        self._slopes = [self._zero] * (m + n)

    @property
    def basis(self) -> Basis:
        return Basis.of(self.basic, self.nonbasic)

    def levels(self) -> list[tuple[Scalar, Scalar]]:
        return [(self._amounts[variable], self._slopes[variable]) for variable in self.basic]

    def costs(self) -> list[tuple[Scalar, Scalar]]:
        return [(self._amounts[variable], self._slopes[variable]) for variable in self.nonbasic]

    def set_slopes(self, slopes: list[int]) -> None:
        for variable, slope in zip(self.basic + self.nonbasic, slopes, strict=True):
            self._slopes[variable] = self._zero + slope

    @staticmethod
    def ratio(above: Scalar, below: Scalar) -> Scalar:
        return above / below

    def line(self, i: int) -> list[Scalar]:
        line = self._line(i)
        return [line.get(variable, self._zero) for variable in self.nonbasic]

    def column(self, j: int) -> list[Scalar]:
        column = self._column(j)
        return [column.get(variable, self._zero) for variable in self.basic]

    def pivot(self, i: int, j: int) -> None:
        leaving, entering = self.basic[i], self.nonbasic[j]
        line, column = self._line(i), self._column(j)
        pivot = column.pop(leaving, None) or line[entering]  # rounding may have lost one of them
        for amounts in (self._amounts, self._slopes):
            level, cost = amounts[leaving] / pivot, amounts[entering] / pivot
            for step, rates in ((level, column), (cost, line)):
                for variable, rate in rates.items() if step else ():
                    amounts[variable] -= step * rate
            amounts[entering], amounts[leaving] = level, -cost
        self.basic[i], self.nonbasic[j] = entering, leaving
        self._pivots.append((entering, leaving, pivot, column))
        self._lines, self._columns = {}, {}
        if len(self._pivots) % _PIVOTS_PER_FACTORING == 0:
            vertex = Vertex(self._program, basis := self.basis)
            if vertex.basis == basis:  # rounding can make it look singular
                self._vertex, self._pivots = vertex, []

    def _line(self, i: int) -> Sparse:
        if i not in self._lines:
            weights = {self.basic[i]: self._zero + 1}
            for entering, leaving, pivot, column in reversed(self._pivots):
                others = sum(column[v] * w for v, w in weights.items() if v in column)
                if abs(weight := weights.pop(entering, 0) - others) > self.noise:
                    weights[leaving] = weight / pivot
            worth = self._vertex.worth_of_variables(weights)
            self._lines[i] = without_zeros(worth, self.noise)
        return self._lines[i]

    def _column(self, j: int) -> Sparse:
        if j not in self._columns:
            variable, m = self.nonbasic[j], len(self.basic)
            given = (
                {variable: self._zero + 1} if variable < m else self._program.columns[variable - m]
            )
            amounts = self._vertex.in_basic_variables(given)
            for entering, leaving, pivot, column in self._pivots:
                if abs(amount := amounts.pop(leaving, 0)) > self.noise:
                    amounts[entering] = amount / pivot
                    subtract(amounts, amounts[entering], column)
            self._columns[j] = without_zeros(amounts, self.noise)
        return self._columns[j]
