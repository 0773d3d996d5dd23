"""Sort keys under which any two states compare, whatever their coordinates are."""

from fractions import Fraction
from typing import Any

from exactgame.states.state import Coordinate, State

_NUMBER, _NONE, _STRING, _TUPLE, _SET, _OTHER = range(6)


def state_order(state: State) -> tuple[Any, ...]:
    """The key behind "the smallest state": by the sum of the coordinates' sizes, then by each."""
    return sum(map(size_of, state)), *listing_order(state)


def listing_order(state: State) -> tuple[Any, ...]:
    """The order of a table: by each coordinate in turn, so that the last changes fastest."""
    key: list[Any] = []
    for coordinate in state:
        key += (_NUMBER, coordinate) if type(coordinate) is int else _rank_and_key(coordinate)
    return tuple(key)


def size_of(coordinate: Coordinate) -> Any:
    """A number's distance from 0, a string's length, or the count and sizes of members."""
    if isinstance(coordinate, int | Fraction):
        return abs(coordinate)
    if isinstance(coordinate, tuple | frozenset):
        return len(coordinate) + sum(map(size_of, coordinate))
    return len(coordinate) if isinstance(coordinate, str) else 0


def in_order(members: frozenset[Coordinate]) -> list[Coordinate]:
    return sorted(members, key=_rank_and_key)


def _rank_and_key(coordinate: Coordinate) -> tuple[int, Any]:
    if isinstance(coordinate, int | Fraction):
        return _NUMBER, coordinate
    if isinstance(coordinate, str):
        return _STRING, coordinate
    if isinstance(coordinate, tuple):
        return _TUPLE, listing_order(coordinate)
    if isinstance(coordinate, frozenset):
        return _SET, sorted(map(_rank_and_key, coordinate))
    return (_NONE, 0) if coordinate is None else (_OTHER, repr(coordinate))
