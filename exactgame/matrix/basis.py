"""From a basis, which names the rows and columns in play, to their exact chances."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from exactgame.checkers.matrix import Payoffs
from exactgame.lp.program import Basis
from exactgame.matrix.linear_system import solve_system

_MINUS_ONE, _ZERO, _ONE = fmpq(-1), fmpq(0), fmpq(1)


class MixedStrategies(NamedTuple):
    """A mixed strategy for each player, and what the row player earns when both are played."""

    value: fmpq
    row: tuple[fmpq, ...]
    column: tuple[fmpq, ...]


def equalise(rows: Payoffs, basis: Basis) -> MixedStrategies | None:
    """The strategies on the basis that leave the other player indifferent there, if any do."""
    square = [[rows[i][j] for j in basis.columns] for i in basis.rows]
    column = _equaliser(square)
    row = column and _equaliser(list(zip(*square, strict=True)))
    if not (row and column):
        return None
    return MixedStrategies(
        row[-1], _spread(row, basis.rows, len(rows)), _spread(column, basis.columns, len(rows[0]))
    )


def _equaliser(square: Payoffs) -> list[fmpq] | None:
    """The chances q with square · q = (v, …, v), followed by v, if there are any."""
    size = len(square)
    lines = [*([*line, _MINUS_ONE] for line in square), [_ONE] * size + [_ZERO]]
    solution = solve_system(lines, [0] * size + [1])
    return solution if solution and min(solution[:-1]) >= 0 else None


def _spread(chances: Sequence[fmpq], places: Sequence[int], length: int) -> tuple[fmpq, ...]:
    chance_at = dict(zip(places, chances, strict=False))
    return tuple(chance_at.get(place, _ZERO) for place in range(length))
