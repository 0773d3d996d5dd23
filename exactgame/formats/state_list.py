"""Coordinates as files spell them, and the list of states that `--states` names. No NumPy."""

import re
from contextlib import suppress
from functools import cache
from itertools import islice

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.cell_kinds import is_several_numbers, stands_for_number
from exactgame.formats.cell_table import SPACES, CellTable, Row, filled
from exactgame.formats.content import Decoded, text_or_binary
from exactgame.formats.source import name_of, read_bytes
from exactgame.formats.text_rows import split_table
from exactgame.formats.workbooks.sheet import RECALCULATE, UNCALCULATED
from exactgame.numbers.text import parse_number, quoted
from exactgame.states import Coordinate, State
from exactgame.states.parsing import parse_coordinate, split_state, without_remark
from exactgame.states.spelling import is_reserved

LARGEST_IN_FILE = 10**15  # a coordinate must be exact as a binary64 float too
NOT_WHOLE = -1

_NO_BRACKETS = str.maketrans("", "", "()[]{}")
_PLAIN_INTEGER = re.compile("-?[0-9]+")
# A word in single quotes, in brackets, or with a bracket within double quotes.
_LITERAL = re.compile(r"""'.*'|"'.*'"|\w*[(\[{].*[)\]}]|".*[][(){}].*\"""")
_WRAPPED_NUMBER = re.compile(r"[(\[{]+\s*[^\s,()\[\]{}]+\s*,?\s*[)\]}]+")


def coordinate_in(cell: str) -> int:
    """The coordinate, however it is spelled (`3`, `3.0`, `3e0`), or `NOT_WHOLE`."""
    number = integer_in(cell)
    return number if number is not None and 0 <= number <= LARGEST_IN_FILE else NOT_WHOLE


def integer_in(cell: str) -> int | None:
    """Past `LARGEST_IN_FILE`, only plain digits are sure not to be a rounded float."""
    with suppress(InputError):
        number = parse_number(cell)
        is_exact = abs(number) <= LARGEST_IN_FILE or _PLAIN_INTEGER.fullmatch(cell)
        if number.denominator == 1 and is_exact and "%" not in cell:
            return number.numerator
    return None


def any_coordinate_in(cell: str) -> Coordinate:
    """As it is typed for `value`; but what may be a spoilt number is not taken for a string."""
    if (number := integer_in(cell)) is not None:
        return number
    if cell == UNCALCULATED:
        raise InputError(f"the formula was never calculated; {RECALCULATE}")
    if cell in ("None", "True", "False"):
        return parse_coordinate(cell)
    is_spoilt = is_reserved(cell) if cell.isidentifier() else stands_for_number(cell)
    if not cell or cell[0] == "#" or is_spoilt or is_several_numbers(cell):
        raise InputError(
            f"{quoted(cell) if cell else 'a blank'} is not a whole number; if it is a string, put"
            " it in single quotes"
        )
    return parse_coordinate(cell)


def bad_coordinate(
    place: str, name: str, cell: str, rule: str = "a whole number from 0 to 10^15"
) -> InputError:
    if cell == UNCALCULATED:
        return InputError(f"{place}: {name} is a formula that was never calculated; {RECALCULATE}")
    hint = "; separate all cells in one way" if is_several_numbers(cell) else ""
    shown = quoted(cell) if cell else "blank"
    return InputError(f"{place}: {name} is {shown}, but must be {rule}{hint}")


def read_states(
    path: PathLike, coordinates: tuple[str, ...], *, any_states: bool = False
) -> list[State]:
    """A state a line, in the file's order. Under a header, other columns are left alone."""
    table = text_or_binary(read_bytes(path), name_of(path), strict=True)
    if isinstance(table, Decoded):
        raise InputError(f"{name_of(path)} is a NumPy array, but text or a workbook is needed here")
    if isinstance(table, str):
        literals = _literal_table(table, name_of(path), coordinates) if any_states else None
        table = literals or split_table(table.translate(_NO_BRACKETS), name_of(path))
    rows = list(map(filled, table.rows))
    positions = _positions(rows[0], coordinates)
    first, width = (0, len(coordinates)) if positions is None else (1, len(rows[0]))
    for line, cells in table.comments.items():  # numpy.savetxt writes the header as a comment
        if not first and line < table.lines[0] and len(cells) == width:
            positions = _positions(cells, coordinates) or positions
    positions, states = positions or list(range(width)), []
    parse = cache(any_coordinate_in if any_states else coordinate_in)
    for index, cells in enumerate(rows[first:], first):
        if not max(positions, default=-1) < len(cells) <= width:
            raise InputError(
                f"{table.place(index)}: {quoted(table.delimiter.join(cells))} is no state; write"
                f" {table.delimiter.join(coordinates)} on each line, and start other lines with #"
            )
        try:
            states.append(state := tuple(parse(cells[position]) for position in positions))
        except InputError as error:
            raise type(error)(f"{table.place(index)}: {error}") from None
        if not any_states and NOT_WHOLE in state:
            axis = state.index(NOT_WHOLE)
            raise bad_coordinate(table.place(index), coordinates[axis], cells[positions[axis]])
    if not states:
        raise InputError(
            f"{table.name} lists no states; write {' '.join(coordinates)} on each line"
        )
    return states


def _literal_table(text: str, name: str, coordinates: tuple[str, ...]) -> CellTable | None:
    """The table with its brackets kept, if some of them or a quote are part of a coordinate.

    Elsewhere they only surround states, as in `(3, 4)`, or `(3,)` for one coordinate.
    """
    if not any(mark in text for mark in "([{'"):
        return None
    arity, numbered = len(coordinates), enumerate(map(without_remark, text.split("\n")), 1)
    lines = {number: line for number, line in numbered if line}
    if not any(_has_literal(line, arity) for line in lines.values()):
        return None
    for line in islice(lines.values(), 2):  # a line such as Excel's `sep=;` may come first
        names = [cell.strip(' "') for cell in re.split("[,;\t|]", line)]
        if names[1:] and _positions(names, coordinates):
            return split_table(text, name)
    return CellTable(name, [split_state(line, arity) for line in lines.values()], [*lines], SPACES)


def _has_literal(line: str, arity: int) -> bool:
    words = split_state(line.replace(";", " "), arity)
    literals = filter(_LITERAL.fullmatch, words if len(words) >= arity else ())
    return any(arity > 1 or not _WRAPPED_NUMBER.fullmatch(word) for word in literals)


def _positions(cells: Row, coordinates: tuple[str, ...]) -> list[int] | None:
    """Where each coordinate is, if the cells name each once."""
    spelled = {name.casefold(): name for name in coordinates}
    names = [cell if cell in coordinates else spelled.get(cell.casefold()) for cell in cells]
    is_header = all(names.count(name) == 1 for name in coordinates)
    return [names.index(name) for name in coordinates] if is_header else None
