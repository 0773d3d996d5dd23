"""Coordinates as files spell them, and the list of states that `--states` names. No NumPy."""

import re
from contextlib import suppress
from functools import cache

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.delimiters import is_several_numbers
from exactgame.formats.source import name_of, read_text
from exactgame.numbers.text import parse_number, quoted
from exactgame.states import State

LARGEST_IN_FILE = 10**15  # a coordinate must be exact as a binary64 float too
NOT_WHOLE = -1

_COMMENT = re.compile(r"#|//")
_CELL = re.compile(r"""[^\s,;|"'()\[\]{}]+""")


def coordinate_in(cell: str) -> int:
    """The coordinate, however it is spelled (`3`, `3.0`, `3e0`), or `NOT_WHOLE`."""
    with suppress(InputError):
        number = parse_number(cell)
        if number.denominator == 1 and 0 <= number <= LARGEST_IN_FILE and "%" not in cell:
            return number.numerator
    return NOT_WHOLE


def bad_coordinate(place: str, name: str, cell: str) -> InputError:
    hint = "; separate all cells in one way" if is_several_numbers(cell) else ""
    return InputError(
        f"{place}: {name} is {quoted(cell) if cell else 'blank'}, but must be a whole number from"
        f" 0 to 10^15{hint}"
    )


def read_states(path: PathLike, coordinates: tuple[str, ...]) -> list[State]:
    """A state a line, in the file's order. A header may name the coordinates in any order."""
    name, names, parse = name_of(path), list(coordinates), cache(coordinate_in)
    states: list[State] = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        cells = _CELL.findall(_COMMENT.split(line)[0])
        # numpy.savetxt writes the header as a comment.
        if not states and (header := _as_header(cells or _CELL.findall(line), coordinates)):
            names = header
        elif cells:
            if len(cells) != len(names):
                raise InputError(
                    f"{name}, line {number}: {quoted(line.strip())} is no state; write"
                    f" {' '.join(names)} on each line, and start any other line with #"
                )
            state = dict(zip(names, map(parse, cells), strict=True))
            for coordinate, cell in zip(names, cells, strict=True):
                if state[coordinate] == NOT_WHOLE:
                    raise bad_coordinate(f"{name}, line {number}", coordinate, cell)
            states.append(tuple(state[coordinate] for coordinate in coordinates))
    if not states:
        raise InputError(f"{name} lists no states; write {' '.join(coordinates)} on each line")
    return states


def _as_header(cells: list[str], coordinates: tuple[str, ...]) -> list[str] | None:
    """The coordinates in the cells' order, if the cells name each once."""
    spelled = {name.casefold(): name for name in coordinates}
    words = filter(None, (cell.lstrip("#/") for cell in cells))
    names = [word if word in coordinates else spelled.get(word.casefold(), "") for word in words]
    return names if sorted(names) == sorted(coordinates) else None
