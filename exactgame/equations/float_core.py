"""The tangled core of x = Jx + b in floats, with NumPy. It only serves guesses."""

from collections.abc import Callable
from typing import Any

from exactgame.equations.elimination import CoreSolver, Field, PivotError

_LEAST_PIVOT = 2.0**-44
_MOST_ITERATIONS = 2000
_RESIDUAL = 1e-12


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


def _iterative(rows: list[dict[int, float]]) -> CoreSolver | None:
    """None if the iteration does not converge on a trial vector."""
    import numpy as np

    starts = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    ends = np.array([j for row in rows for j in row])
    weights = np.array([weight for row in rows for weight in row.values()])

    def solve(constants: Any) -> tuple[Any, bool]:
        with np.errstate(all="ignore"):
            return _bicgstab(
                lambda x: x - np.bincount(starts, weights * x[ends], len(rows)),
                np.array(constants, float),
            )

    _, has_converged = solve(np.random.default_rng(0).random(len(rows)))
    return (lambda constants: list(solve(constants)[0].tolist())) if has_converged else None


def _bicgstab(times: Callable[[Any], Any], b: Any) -> tuple[Any, bool]:
    """Stabilised biconjugate gradients for times(x) = b: the last x, and whether it is close."""
    x, residual, direction, rho = 0 * b, b, b, b @ b
    enough = _RESIDUAL**2 * rho
    for _ in range(_MOST_ITERATIONS):
        if not residual @ residual > enough:
            break
        image = times(direction)
        alpha = rho / (b @ image)
        x, residual = x + alpha * direction, residual - alpha * image
        if not residual @ residual > enough:
            break
        second = times(residual)
        omega = (second @ residual) / (second @ second)
        x, residual = x + omega * residual, residual - omega * second
        before, rho = rho, b @ residual
        direction = residual + rho / before * alpha / omega * (direction - omega * image)
    return x, bool(residual @ residual <= enough)


FLOATS = Field(lambda pivot: abs(pivot) > _LEAST_PIVOT, _dense, _iterative)
