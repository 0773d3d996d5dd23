"""A matrix game whose entries are formulas: the strategies that are optimal at one point."""

from exactgame.checkers.parametric import Matrix, Play, Sign, Values, proven_value
from exactgame.errors import UndecidedError
from exactgame.numbers.algebraic import Algebraic
from exactgame.numbers.rational_function import ONE, ZERO, RationalFunction
from exactgame.theorems.parametric.probe import Probe


def stage_value(matrix: Matrix, probe: Probe) -> RationalFunction:
    """Only the checker's signs bound the piece: how two losing moves compare does not matter."""
    if (value := proven_value(matrix, best_play(matrix, probe.point), probe.sign)) is None:
        raise UndecidedError("the checker rejected the strategies for this stage")
    return value


def best_play(matrix: Matrix, point: Algebraic) -> Play:
    def sign(function: RationalFunction) -> int:
        return function.sign_at(point)

    if len(matrix[0]) == 1:
        return Play({_least([-row[0] for row in matrix], sign): ONE}, {0: ONE})
    if len(matrix) == 1:
        return Play({0: ONE}, {_least(list(matrix[0]), sign): ONE})
    return _simplex(matrix, sign)


def _least(options: list[RationalFunction], sign: Sign) -> int:
    """The first place with the least of them."""
    best = 0
    for place in range(1, len(options)):
        if sign(options[place] - options[best]) < 0:
            best = place
    return best


def _simplex(matrix: Matrix, sign: Sign) -> Play:
    """Maximise the sum of y >= 0 under Ay <= 1, where A is the matrix made positive."""
    entries, height, width = [e for row in matrix for e in row], len(matrix), len(matrix[0])
    shift = 1 - entries[_least(entries, sign)]
    rows = [
        [*(entry + shift for entry in row), *(ONE if k == i else ZERO for k in range(height)), ONE]
        for i, row in enumerate(matrix)
    ]
    costs = [-ONE] * width + [ZERO] * (height + 1)
    basis = list(range(width, width + height))
    # Bland's rule, which cannot circle: the first variable that may enter, and that may leave.
    while (enters := next((j for j, c in enumerate(costs) if sign(c) < 0), None)) is not None:
        limiting = [i for i in range(height) if sign(rows[i][enters]) > 0]
        limiting.sort(key=basis.__getitem__)
        leaves = limiting[_least([rows[i][-1] / rows[i][enters] for i in limiting], sign)]
        pivot = [entry / rows[leaves][enters] for entry in rows[leaves]]
        *rows, costs = (
            [a - row[enters] * b for a, b in zip(row, pivot, strict=True)] for row in (*rows, costs)
        )
        rows[leaves], basis[leaves] = pivot, enters
    column = {j: row[-1] for j, row in zip(basis, rows, strict=True) if j < width}
    return Play(*(_scaled(odds, costs[-1]) for odds in (dict(enumerate(costs[width:-1])), column)))


def _scaled(odds: Values, total: RationalFunction) -> Values:
    return {place: share / total for place, share in odds.items() if share}
