"""What a state is, and what a file can hold of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

Coordinate: TypeAlias = Any  # any hashable value; `rules.coordinates` has the exceptions
State: TypeAlias = tuple[Coordinate, ...]

MAX_NESTING = 100  # of tuples and frozensets within one coordinate

_SCALARS = frozenset({int, bool, Fraction, str, type(None)})


@dataclass(frozen=True)
class StoredObject:
    """What a file holds of a value that has no literal, such as a member of an `Enum`."""

    text: str  # the value's repr

    def __repr__(self) -> str:
        return f"python({self.text!r})"


def is_natural(state: State) -> bool:
    """Whether the state is one or more integers from 0 up, as a range has them."""
    return bool(state) and all(type(part) is int and part >= 0 for part in state)


def are_lone(given: Sequence[object], arity: int) -> bool:
    """Whether tuples given for states of one coordinate are that coordinate itself.

    `(5,)` is the state 5, unless it comes with such as `(5, 6)`, which cannot be a state.
    """
    return arity == 1 and any(isinstance(g, tuple | list) and len(g) != 1 for g in given)


def as_stored(coordinate: Coordinate) -> Coordinate:
    """The coordinate, or the state, as it comes back from a file."""
    if type(coordinate) in _SCALARS or isinstance(coordinate, StoredObject):
        return coordinate
    if isinstance(coordinate, tuple):
        return tuple(map(as_stored, coordinate))
    if isinstance(coordinate, frozenset):
        return frozenset(map(as_stored, coordinate))
    return StoredObject(repr(coordinate))
