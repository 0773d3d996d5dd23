"""What `f` takes as a state."""

import operator
from typing import Any

from exactgame.errors import InputError, LimitError
from exactgame.states import State, format_state

COORDINATE_CEILING = 2**128  # every coordinate is below it


def as_state(coordinates: tuple[Any, ...], arity: int) -> State:
    if len(coordinates) != arity:
        raise InputError(f"f takes {arity} coordinate(s), but got {len(coordinates)}")
    for coordinate in coordinates:
        if type(coordinate) is not int or not 0 <= coordinate < COORDINATE_CEILING:
            return _in_range(_whole(coordinates))
    return coordinates


def _whole(coordinates: tuple[Any, ...]) -> State:
    try:
        return tuple(map(operator.index, coordinates))
    except TypeError:
        kinds = ", ".join(type(coordinate).__name__ for coordinate in coordinates)
        raise InputError(f"f takes integers, but got {kinds}") from None


def _in_range(state: State) -> State:
    if max(map(abs, state)) >= COORDINATE_CEILING:
        raise LimitError("the state space runs away, past 2^128; is a base case missing?")
    if min(state) < 0:
        raise InputError(f"f{format_state(state)} is negative; is a base case missing?")
    return state
