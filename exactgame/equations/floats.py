"""x = Jx + b in floats. It only serves guesses."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from exactgame.equations.elimination import CoreSolver, Elimination, Field, PivotError, SparseRows

LinearSolver: TypeAlias = Callable[[Mapping[int, Any]], dict[int, Any]]
"""From b to x."""

_LEAST_PIVOT = 2.0**-44  # with a smaller one, a step would gain too few of a float's 53 bits
_WORTH_SCIPY = 1500  # fewer unknowns are solved in less time than importing SciPy takes
_WIDEST_BAND = 750  # LU may fill the band, which for a random graph is most of the matrix
_MOST_ITERATIONS = 2000


def float_solver(rows: SparseRows) -> LinearSolver:
    """Raises `PivotError` if I - J is singular, or too nearly so."""
    if len(rows) < _WORTH_SCIPY:
        return Elimination(rows, FLOATS).solve
    import numpy as np
    from scipy import sparse

    places = {unknown: place for place, unknown in enumerate(rows)}
    starts = np.cumsum([0, *map(len, rows.values())])
    ends = [places[other] for row in rows.values() for other in row]
    weights = [weight for row in rows.values() for weight in row.values()]
    slopes = sparse.csr_array((weights, ends, starts), shape=(len(rows), len(rows)), dtype=float)
    matrix = sparse.eye_array(len(rows), format="csr") - slopes
    trial = np.random.default_rng(0).random(len(rows))
    solve = _iteration(matrix, trial) or _factors(matrix)
    if not abs(solve(trial)).max() * _LEAST_PIVOT < 1:
        raise PivotError

    def solver(constants: Mapping[int, Any]) -> dict[int, Any]:
        found = solve(np.array([constants[unknown] for unknown in places], float))
        return dict(zip(places, found.tolist(), strict=True))

    return solver


def _iteration(matrix: Any, trial: Any) -> Callable[[Any], Any] | None:
    """None if the matrix is better factored, or if iteration fails on the trial vector."""
    import numpy as np
    from scipy.sparse import csgraph, linalg

    def solve(constants: Any) -> tuple[Any, int]:
        with np.errstate(all="ignore"):
            return linalg.bicgstab(matrix, constants, rtol=1e-12, maxiter=_MOST_ITERATIONS)  # type: ignore[no-any-return]

    places, (rows, columns) = np.argsort(csgraph.reverse_cuthill_mckee(matrix)), matrix.nonzero()
    # The median, since a few states that all others lead to do not make LU slow.
    band = np.median(abs(places[rows] - places[columns])[rows != columns].tolist() or [0])
    if band < _WIDEST_BAND or solve(trial)[1] != 0:
        return None
    return lambda constants: solve(constants)[0]


def _factors(matrix: Any) -> Callable[[Any], Any]:
    from scipy.sparse import linalg

    try:
        return linalg.splu(matrix.tocsc()).solve  # type: ignore[no-any-return]
    except RuntimeError:
        raise PivotError from None


def _dense(rows: list[dict[int, float]]) -> CoreSolver:
    import numpy as np

    matrix = np.identity(len(rows))
    for i, row in enumerate(rows):
        matrix[i, list(row)] -= list(row.values())
    try:
        inverse = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        raise PivotError from None
    if not abs(inverse).max() * _LEAST_PIVOT < 1:
        raise PivotError
    return lambda constants: list((inverse @ np.array(constants)).tolist())


FLOATS = Field(lambda pivot: abs(pivot) > _LEAST_PIVOT, _dense)
