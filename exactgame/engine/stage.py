"""A state's matrix game, solved over enclosures."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from exactgame.checkers.fixed_point import Mix
from exactgame.checkers.matrix import guarantees
from exactgame.matrix.solver import solve_matrix
from exactgame.numbers.enclosure import Enclosure


class StageSolution(NamedTuple):
    """`row` guarantees at least `value.lower`, and `column` concedes at most `value.upper`."""

    value: Enclosure
    row: tuple[fmpq, ...]
    column: tuple[fmpq, ...]


def solve_stage(matrix: list[list[Enclosure]], bits: int) -> StageSolution:
    """A game's value rises with its entries, so the lower and the upper matrix enclose it."""
    if all(entry.is_exact for row in matrix for entry in row):
        exact = solve_matrix([[entry.lower for entry in row] for row in matrix])
        return StageSolution(Enclosure(exact.value), exact.row, exact.column)
    # Short exact entries stay as they are, so that a saddle point on one keeps its exact value.
    short = [
        [e if e.is_exact and e.lower.height_bits() <= bits else e.rounded(bits) for e in row]
        for row in matrix
    ]
    least = solve_matrix([[entry.lower for entry in row] for row in short])
    most = solve_matrix([[entry.upper for entry in row] for row in short])
    return StageSolution(Enclosure(least.value, most.value), least.row, most.column)


def assess_strategies(matrix: list[list[Enclosure]], mix: Mix) -> StageSolution:
    row, column = (tuple(fmpq(share, sum(odds)) for share in odds) for odds in mix)
    return StageSolution(guaranteed(matrix, row, column), row, column)


def guaranteed(
    matrix: list[list[Enclosure]], row: Sequence[fmpq], column: Sequence[fmpq]
) -> Enclosure:
    """From what `row` is sure of to what `column` concedes at most, by the certificate checker."""
    least, most = guarantees([[entry.lower for entry in line] for line in matrix], row, column)
    if not all(entry.is_exact for line in matrix for entry in line):
        _, most = guarantees([[entry.upper for entry in line] for line in matrix], row, column)
    return Enclosure(least, most)
