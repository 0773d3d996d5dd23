"""What a stage function may return: a number, a choice or a matrix."""

from collections.abc import Callable
from typing import TypeVar

from exactgame.errors import InputError
from exactgame.numbers.choice import choice_of, winner_of

_Number = TypeVar("_Number")


def as_stage(result: object, coerce: Callable[[object], _Number]) -> _Number | list[list[_Number]]:
    """Coerce a number or a list of rows; refuse anything else with the place of the fault."""
    if (choice := choice_of(result)) is not None and choice.allowed:
        return [[coerce(option) for option in row] for row in choice.matrix]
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
                entries.append(coerce(winner_of(cell)))
    except InputError as error:
        raise type(error)(f"row {len(matrix)}, column {len(entries) + 1}: {error}") from None
    return matrix
