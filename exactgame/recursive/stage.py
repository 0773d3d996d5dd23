"""What a stage function returns: checking its shape, and solving it over enclosures."""

from typing import NamedTuple

from flint import fmpq

from exactgame.errors import InputError
from exactgame.matrix.solver import solve_matrix
from exactgame.numbers.enclosure import Enclosure
from exactgame.recursive.values import Stage


class StageSolution(NamedTuple):
    """`row` guarantees at least `value.lower`, and `column` concedes at most `value.upper`."""

    value: Enclosure
    row: tuple[fmpq, ...]
    column: tuple[fmpq, ...]


def as_stage(result: object) -> Stage:
    """Coerce a number or a list of rows; refuse anything else with the place of the fault."""
    if hasattr(result, "tolist"):  # a NumPy array or a sympy matrix
        result = result.tolist()
    if result is None:
        raise InputError("nothing was returned; return a value or a list of rows")
    if not isinstance(result, list | tuple):
        return Enclosure.of(result)
    if not result or not all(isinstance(row, list | tuple) and row for row in result):
        raise InputError("a matrix is a list of rows with at least one entry, such as [[a, b]]")
    for number, row in enumerate(result, 1):
        if len(row) != len(result[0]):
            raise InputError(
                f"the matrix is ragged: row {number} has length {len(row)}, "
                f"but row 1 has length {len(result[0])}"
            )
    return [[_entry(cell, i, j) for j, cell in enumerate(row)] for i, row in enumerate(result)]


def _entry(cell: object, i: int, j: int) -> Enclosure:
    try:
        return Enclosure.of(cell)
    except InputError as error:
        raise InputError(f"row {i + 1}, column {j + 1}: {error}") from None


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
