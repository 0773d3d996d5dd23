"""A basis names the strategies in play; one exact linear solve a player gives their chances."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from exactgame.checkers.matrix import Payoffs

_ZERO, _ONE = fmpq(0), fmpq(1)


class Basis(NamedTuple):
    """As many rows as columns, in rising order. Every game has an optimal basis."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]


class Candidate(NamedTuple):
    """What a solver claims; it is an answer only once the checker has accepted it."""

    value: fmpq
    row: tuple[fmpq, ...]
    column: tuple[fmpq, ...]


def equalise(rows: Payoffs, basis: Basis) -> Candidate | None:
    """The strategies on the basis that leave the other player indifferent there, if any do."""
    square = [[rows[i][j] for j in basis.columns] for i in basis.rows]
    column = _equaliser(square)
    row = column and _equaliser(list(zip(*square, strict=True)))
    if not (row and column):
        return None
    return Candidate(
        row[-1], _spread(row, basis.rows, len(rows)), _spread(column, basis.columns, len(rows[0]))
    )


def _equaliser(square: Payoffs) -> list[fmpq] | None:
    """Solve square · q = (v, …, v) with sum(q) = 1, and return q followed by v."""
    size = len(square)
    system = fmpq_mat([*([*line, -_ONE] for line in square), [_ONE] * size + [_ZERO]])
    try:
        solution: list[fmpq] = system.solve(fmpq_mat(size + 1, 1, [0] * size + [1])).entries()
    except ZeroDivisionError:
        return None
    return solution if min(solution[:-1]) >= 0 else None


def _spread(chances: Sequence[fmpq], places: Sequence[int], length: int) -> tuple[fmpq, ...]:
    chance_at = dict(zip(places, chances, strict=False))
    return tuple(chance_at.get(place, _ZERO) for place in range(length))
