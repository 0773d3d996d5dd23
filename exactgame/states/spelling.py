"""Writing a state as text. `parsing` reads every spelling here back, but that for people."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from exactgame.errors import InputError
from exactgame.states.order import in_order
from exactgame.states.parsing import is_plain_text
from exactgame.states.state import Coordinate, State, as_stored

_BRIEF = 100  # characters
_NO_WORD = re.compile(r"""[\s,'"()\[\]{}]""")
_RESERVED = re.compile("(?i)true|false|none|null|na|nan|inf|infinity")


def format_state(state: Iterable[Coordinate]) -> str:
    """For people, as the arguments of a call: `(3, 'deuce')`."""
    return f"({', '.join(map(format_coordinate, state))})"


def brief_state(state: Iterable[Coordinate]) -> str:
    """For an error's message: a long coordinate loses its middle."""
    texts = map(format_coordinate, state)
    return f"({', '.join(t if len(t) <= _BRIEF else f'{t[:50]} ... {t[-20:]}' for t in texts)})"


def unlike_types(first: Iterable[Coordinate], second: Iterable[Coordinate]) -> InputError:
    return InputError(
        f"the states {brief_state(first)} and {brief_state(second)} are equal in Python, but hold "
        "different types; write each state in one way"
    )


def require_alike(first: State, second: State) -> None:
    """Two equal states in a list count as one only if they are written alike."""
    if format_state(first) != format_state(second):
        raise unlike_types(first, second)


def format_coordinate(coordinate: Coordinate, comma: str = ", ") -> str:
    """As Python writes it, but a set's members are in the same order in every run."""
    if isinstance(coordinate, Fraction):
        return f"Fraction({coordinate.numerator}{comma}{coordinate.denominator})"
    if not isinstance(coordinate, tuple | frozenset):
        # `repr` refuses an integer of over 4,300 digits.
        return str(Decimal(coordinate)) if type(coordinate) is int else repr(coordinate)
    members = coordinate if isinstance(coordinate, tuple) else in_order(coordinate)
    inner = comma.join([format_coordinate(member, comma) for member in members])
    if isinstance(coordinate, tuple):
        return f"({inner},)" if len(members) == 1 else f"({inner})"
    return f"frozenset({{{inner}}})" if members else "frozenset()"


def state_words(state: Iterable[Coordinate]) -> str:
    """As it is typed, and as a program gets it: `3 deuce (1,2)`."""
    return " ".join(map(as_word, state))


def as_label(coordinate: Coordinate) -> str:
    """For a table's margin or a picture's axis: a string goes bare if it can."""
    return as_word(coordinate) if type(coordinate) is str else format_coordinate(coordinate)


def as_word(coordinate: Coordinate) -> str:
    """A literal with no space outside its strings. A string goes bare if it is safe to."""
    if type(coordinate) is int or (type(coordinate) is str and _is_word(coordinate)):
        return str(coordinate)
    return format_coordinate(as_stored(coordinate), ",")


def as_cell(coordinate: Coordinate) -> str:
    """A word that no spreadsheet takes for a formula or a date, and no command for an option."""
    if type(coordinate) is str and (is_reserved(coordinate) or not _is_name(coordinate)):
        return repr(coordinate)
    return as_word(coordinate)


def csv_cells(state: Iterable[Coordinate]) -> str:
    """Each coordinate, and a comma after it. All but a name or an integer is in CSV's quotes."""
    cells = [str(part) if type(part) is int else _quoted(as_cell(part)) for part in state]
    return ",".join(cells) + "," * bool(cells)


def is_reserved(word: str) -> bool:
    """Whether spreadsheets or pandas read the word as something other than text."""
    return _RESERVED.fullmatch(word) is not None


def _quoted(cell: str) -> str:
    return cell if cell.isidentifier() else '"' + cell.replace('"', '""') + '"'


def _is_word(text: str) -> bool:
    return bool(text) and text.isprintable() and not _NO_WORD.search(text) and is_plain_text(text)


def _is_name(text: str) -> bool:
    return text.isidentifier() and text[0].isalpha()
