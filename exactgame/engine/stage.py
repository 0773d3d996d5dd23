"""What a stage function returns: checking its shape, and solving it over enclosures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from flint import fmpq

from exactgame.checkers.fixed_point import Mix
from exactgame.checkers.matrix import guarantees
from exactgame.errors import InputError
from exactgame.matrix.solver import solve_matrix
from exactgame.numbers.enclosure import Enclosure

_Number = TypeVar("_Number")


class StageSolution(NamedTuple):
    """`row` guarantees at least `value.lower`, and `column` concedes at most `value.upper`."""

    value: Enclosure
    row: tuple[fmpq, ...]
    column: tuple[fmpq, ...]


def as_stage(result: object, coerce: Callable[[object], _Number]) -> _Number | list[list[_Number]]:
    """Coerce a number or a list of rows; refuse anything else with the place of the fault."""
    if hasattr(result, "tolist"):  # a NumPy array or a sympy matrix
        result = result.tolist()
    if result is None:
        raise InputError("nothing was returned; return a value or a list of rows")
    if not isinstance(result, (list, tuple)):
        return coerce(result)
    if not result or not all(isinstance(row, (list, tuple)) and row for row in result):
        raise InputError("a matrix is a list of rows with at least one entry, such as [[a, b]]")
    for number, row in enumerate(result, 1):
        if len(row) != len(result[0]):
            raise InputError(
                f"the matrix is ragged: row {number} has length {len(row)}, "
                f"but row 1 has length {len(result[0])}"
            )
    matrix: list[list[_Number]] = []
    try:
        for row in result:
            matrix.append(entries := [])
            for cell in row:
                entries.append(coerce(cell))
    except InputError as error:
        raise type(error)(f"row {len(matrix)}, column {len(entries) + 1}: {error}") from None
    return matrix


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
