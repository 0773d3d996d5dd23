"""A state in JSON: a list of its coordinates, in which a tuple is a list too."""

from fractions import Fraction
from typing import Any

from exactgame.errors import InputError, LimitError
from exactgame.formats.json_text import JsonNumber
from exactgame.numbers.text import format_fraction, parse_number, quoted
from exactgame.states import Coordinate, State
from exactgame.states.order import in_order
from exactgame.states.state import MAX_NESTING, StoredObject, as_stored


def state_json(state: State | None) -> list[Any] | None:
    return None if state is None else [c if type(c) is int else _json(as_stored(c)) for c in state]


def _json(stored: Coordinate) -> Any:
    if isinstance(stored, tuple):
        return list(map(_json, stored))
    if isinstance(stored, frozenset):
        return {"frozenset": list(map(_json, in_order(stored)))}
    if isinstance(stored, Fraction):
        return {"fraction": format_fraction(stored)}
    return {"python": stored.text} if isinstance(stored, StoredObject) else stored


def state_from_json(data: object) -> State:
    """From what `parse_json` or `json.loads` gives, or from a state itself.

    Pass the result to the game's `require_state`, after the `own` of any selection.
    """
    if not isinstance(data, list | tuple):
        raise InputError("a state must be a list of its coordinates, such as [0]")
    return tuple(map(coordinate_from_json, data))


def coordinate_from_json(data: object, depth: int = 0) -> Coordinate:
    if depth > MAX_NESTING:
        raise LimitError(f"a coordinate is nested past the limit of {MAX_NESTING} levels")
    match data:
        case JsonNumber():
            if (number := parse_number(data)).denominator != 1:
                raise InputError(f"the coordinate {quoted(data)} is not a whole number")
            return number.numerator
        case list():
            return tuple(coordinate_from_json(member, depth + 1) for member in data)
        case {"frozenset": list(members), **others} if not others:
            return frozenset(coordinate_from_json(members, depth))
        case {"fraction": str(text), **others} if not others:
            return parse_number(text)
        case {"python": str(text), **others} if not others:
            return StoredObject(text)
        case dict():
            raise InputError('an object in a state must be like {"frozenset": [1, 2]}')
    return data
