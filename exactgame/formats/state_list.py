"""Coordinates as files spell them, and the list of states that `--states` names. No NumPy."""

from contextlib import suppress
from functools import cache

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.cell_kinds import is_several_numbers
from exactgame.formats.cell_table import Row, filled
from exactgame.formats.content import Decoded, text_or_binary
from exactgame.formats.source import name_of, read_bytes
from exactgame.formats.text_rows import split_table
from exactgame.formats.workbooks.sheet import RECALCULATE, UNCALCULATED
from exactgame.numbers.text import parse_number, quoted
from exactgame.states import State

LARGEST_IN_FILE = 10**15  # a coordinate must be exact as a binary64 float too
NOT_WHOLE = -1

_NO_BRACKETS = str.maketrans("", "", "()[]{}")


def coordinate_in(cell: str) -> int:
    """The coordinate, however it is spelled (`3`, `3.0`, `3e0`), or `NOT_WHOLE`."""
    with suppress(InputError):
        number = parse_number(cell)
        if number.denominator == 1 and 0 <= number <= LARGEST_IN_FILE and "%" not in cell:
            return number.numerator
    return NOT_WHOLE


def bad_coordinate(place: str, name: str, cell: str) -> InputError:
    if cell == UNCALCULATED:
        return InputError(f"{place}: {name} is a formula that was never calculated; {RECALCULATE}")
    hint = "; separate all cells in one way" if is_several_numbers(cell) else ""
    return InputError(
        f"{place}: {name} is {quoted(cell) if cell else 'blank'}, but must be a whole number from"
        f" 0 to 10^15{hint}"
    )


def read_states(path: PathLike, coordinates: tuple[str, ...]) -> list[State]:
    """A state a line, in the file's order. Under a header, other columns are left alone."""
    table = text_or_binary(read_bytes(path), name_of(path), strict=True)
    if isinstance(table, Decoded):
        raise InputError(f"{name_of(path)} is a NumPy array, but text or a workbook is needed here")
    if isinstance(table, str):
        table = split_table(table.translate(_NO_BRACKETS), name_of(path))
    rows = list(map(filled, table.rows))
    positions = _positions(rows[0], coordinates)
    first, width = (0, len(coordinates)) if positions is None else (1, len(rows[0]))
    for line, cells in table.comments.items():  # numpy.savetxt writes the header as a comment
        if not first and line < table.lines[0] and len(cells) == width:
            positions = _positions(cells, coordinates) or positions
    positions, states, parse = positions or list(range(width)), [], cache(coordinate_in)
    for index, cells in enumerate(rows[first:], first):
        if not max(positions) < len(cells) <= width:
            raise InputError(
                f"{table.place(index)}: {quoted(table.delimiter.join(cells))} is no state; write"
                f" {table.delimiter.join(coordinates)} on each line, and start other lines with #"
            )
        states.append(state := tuple(parse(cells[position]) for position in positions))
        if NOT_WHOLE in state:
            axis = state.index(NOT_WHOLE)
            raise bad_coordinate(table.place(index), coordinates[axis], cells[positions[axis]])
    if not states:
        raise InputError(
            f"{table.name} lists no states; write {' '.join(coordinates)} on each line"
        )
    return states


def _positions(cells: Row, coordinates: tuple[str, ...]) -> list[int] | None:
    """Where each coordinate is, if the cells name each once."""
    spelled = {name.casefold(): name for name in coordinates}
    names = [cell if cell in coordinates else spelled.get(cell.casefold()) for cell in cells]
    is_header = all(names.count(name) == 1 for name in coordinates)
    return [names.index(name) for name in coordinates] if is_header else None
