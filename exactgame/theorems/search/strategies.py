"""Optimal strategies for a matrix of formulas, from the supports that are optimal at samples."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import prod

from flint import fmpq, fmpq_mat

from exactgame.checkers.closed_form.terms import ONE, ZERO, Polynomial, Term
from exactgame.matrix.solver import solve_matrix
from exactgame.theorems.search.samples import Point, at

_MOST_KERNELS = 300

Kernel = tuple[tuple[int, ...], tuple[int, ...]]


def strategies(matrix: list[list[Term]], points: Sequence[Point]) -> list[list[Polynomial]]:
    """Some square part of the matrix has equalising strategies that are optimal (Shapley, Snow)."""
    defined = [p for p in points if all(e.denominator(*p) for row in matrix for e in row)]
    numbers = [[[at(entry, point) for entry in row] for row in matrix] for point in defined[-12:]]
    kernels = list(islice(_kernels(numbers[-1]), _MOST_KERNELS)) if numbers else [((0,), (0,))]
    return on_kernel(matrix, max(kernels, key=lambda k: sum(_is_optimal(m, k) for m in numbers)))


def on_kernel(matrix: list[list[Term]], kernel: Kernel) -> list[list[Polynomial]]:
    """Each player's odds on these rows and columns, such that the other's earn the same."""
    rows, columns = kernel
    square = [[matrix[i][j] for j in columns] for i in rows]
    odds = []
    for part, support, size in (
        ([list(column) for column in zip(*square, strict=True)], rows, len(matrix)),
        (square, columns, len(matrix[0])),
    ):
        shares = dict(zip(support, _equalising(part), strict=True))
        odds.append([shares.get(move, ZERO) for move in range(size)])
    return odds


def _kernels(matrix: list[list[fmpq]]) -> Iterator[Kernel]:
    """Only best replies to an optimal strategy can be played."""
    found = solve_matrix(matrix)
    earned = (fmpq_mat(matrix) * fmpq_mat([[q] for q in found.column])).entries()
    paid = (fmpq_mat([list(found.row)]) * fmpq_mat(matrix)).entries()
    rows, columns = ([k for k, x in enumerate(xs) if x == found.value] for xs in (earned, paid))
    least = max(sum(map(bool, mix)) for mix in (found.row, found.column))
    for size in sorted(range(1, min(len(rows), len(columns)) + 1), key=lambda n: abs(n - least)):
        yield from ((r, c) for r in combinations(rows, size) for c in combinations(columns, size))


def _is_optimal(matrix: list[list[fmpq]], kernel: Kernel) -> bool:
    transposed = [[-entry for entry in column] for column in zip(*matrix, strict=True)]
    for payoffs, (lines, mixed) in ((matrix, kernel), (transposed, kernel[::-1])):
        first, *others = ([payoffs[i][j] for j in mixed] for i in lines)
        system = [[a - b for a, b in zip(line, first, strict=True)] for line in others]
        try:
            mix = fmpq_mat([*system, [1] * len(mixed)]).solve(fmpq_mat([[0]] * len(others) + [[1]]))
        except ZeroDivisionError:
            return False
        earned = (fmpq_mat([[line[j] for j in mixed] for line in payoffs]) * mix).entries()
        if min(mix.entries()) < 0 or max(earned) > earned[lines[0]]:
            return False
    return True


def _equalising(square: list[list[Term]]) -> list[Polynomial]:
    """Odds for the columns that make all rows earn the same."""
    system = [[a - b for a, b in zip(row, square[0], strict=True)] for row in square[1:]]
    shares = solve_linear(
        [*([*row, Term(ZERO)] for row in system), [Term(ONE)] * (len(square[0]) + 1)]
    )
    if shares is None:
        return [ONE] * len(square[0])
    common = prod({str(s.denominator): s.denominator for s in shares}.values(), start=ONE)
    return [share.numerator * (common / share.denominator) for share in shares]


def solve_linear(rows: list[list[Term]]) -> list[Term] | None:
    """A solution, where the last column is the right side. Free unknowns are 0."""
    width, pivots = len(rows[0]) - 1, dict[int, list[Term]]()
    for column in range(width):
        usable = [row for row in rows if not row[column].is_zero]
        if usable:
            pivot = min(usable, key=lambda row: len(row[column].numerator))
            inverse = Term(pivot[column].denominator, pivot[column].numerator)
            unit = [entry * inverse for entry in pivot]

            def cleared(
                row: list[Term], column: int = column, unit: list[Term] = unit
            ) -> list[Term]:
                if row[column].is_zero:
                    return row
                return [a - b * row[column] for a, b in zip(row, unit, strict=True)]

            rows = [cleared(row) for row in rows if row is not pivot]
            pivots = {k: cleared(row) for k, row in pivots.items()} | {column: unit}
    if any(not row[-1].is_zero for row in rows):
        return None
    return [pivots[k][-1] if k in pivots else Term(ZERO) for k in range(width)]
