"""What `f` takes as a state. Python holds 1, 1.0 and True equal, so each needs a rule."""

import dis
import numbers
import operator
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from typing import Any

from exactgame.errors import InputError, LimitError
from exactgame.numbers.choice import GameNumber
from exactgame.rules.places import code_of
from exactgame.states import Coordinate, State
from exactgame.states.spelling import unlike_types
from exactgame.states.state import MAX_NESTING, StoredObject

COORDINATE_CEILING = 2**128  # every number in a state is nearer to 0 than this
MAX_MEMBERS = 100_000  # of the tuples and frozensets of one state together

_FLOOR = -COORDINATE_CEILING
_PLAIN = frozenset({bool, str, type(None)})


class RunawayError(LimitError):
    """A limit that a game meets if its play has no end. The engine adds where play was going."""


def as_state(coordinates: tuple[Any, ...], arity: int) -> State:
    """The same tuple, if it holds only `int`s."""
    if len(coordinates) != arity:
        raise InputError(f"f takes {arity} coordinate(s), but got {len(coordinates)}")
    for coordinate in coordinates:
        if type(coordinate) is not int or not _FLOOR < coordinate < COORDINATE_CEILING:
            return tuple(map(_Cleaner().coordinate, coordinates))
    return coordinates


def warn_of_tests_for_true(function: object, coordinates: Sequence[str]) -> None:
    """`mine is True` never holds, since `f(True)` gives `stage` a 1."""
    if (code := code_of(function)) is None:
        return
    steps = list(dis.get_instructions(code))
    assigned = {step.argval for step in steps if step.opname.startswith("STORE")}
    for name, constant, test in zip(steps, steps[1:], steps[2:], strict=False):
        is_coordinate = (
            name.opname.startswith(("LOAD_FAST", "LOAD_DEREF")) and name.argval in coordinates
        )
        is_test = test.opname == "IS_OP" and type(constant.argval) is bool
        if is_coordinate and is_test and name.argval not in assigned:
            warnings.warn(
                f"{code.co_filename}: {name.argval} is never {constant.argval}, as True and False "
                f"arrive as 1 and 0; write `if {name.argval}` or `if not {name.argval}`",
                stacklevel=1,
            )
            return


class Spellings:
    """`as_state` for one walk through a game, which refuses equal states of unlike types.

    They would share one value, though `stage` can tell `(1,)` from `(True,)`.
    """

    def __init__(self, arity: int) -> None:
        self._arity = arity
        self._first: dict[State, State] = {}

    def state(self, coordinates: tuple[Any, ...]) -> State:
        if (state := as_state(coordinates, self._arity)) is coordinates:
            return state
        if not _are_alike(first := self._first.setdefault(state, state), state):
            raise unlike_types(first, state)
        return first


def _are_alike(first: Any, second: Any) -> bool:
    """Whether two equal values have the same types throughout."""
    if first is second or not isinstance(first, tuple | frozenset):
        return type(first) is type(second)
    if type(first) is not type(second):
        return False
    if isinstance(first, frozenset):
        equal_member = {member: member for member in second}
        second = [equal_member[member] for member in first]
    return all(map(operator.is_, first, second)) or all(map(_are_alike, first, second))


class _Cleaner:
    """Gives each whole number in a state as an `int`, and refuses what can be no coordinate."""

    __slots__ = ("_members",)

    def __init__(self) -> None:
        self._members = 0

    def coordinate(self, given: Any) -> Coordinate:
        """On its own, True is 1, so that a range covers it. Within a tuple it stays True."""
        cleaned = self._cleaned(given, 0)
        return int(cleaned) if isinstance(cleaned, int) else cleaned

    def _cleaned(self, given: Any, depth: int) -> Coordinate:
        if type(given) in _PLAIN:
            return given
        if not isinstance(given, tuple | frozenset):
            return _scalar(given)
        self._members += len(given)
        if depth >= MAX_NESTING or self._members > MAX_MEMBERS:
            size = f"{MAX_NESTING} levels" if depth >= MAX_NESTING else f"{MAX_MEMBERS:,} members"
            raise RunawayError(f"past the limit of {size} in a state")
        kinds = set(map(type, given))
        if kinds <= _PLAIN or (kinds == {int} and max(map(abs, given)) < COORDINATE_CEILING):
            return given
        members = [self._cleaned(member, depth + 1) for member in given]
        if all(map(operator.is_, members, given)):
            return given
        return getattr(given, "_make", type(given))(members)  # a named tuple stays one


def _scalar(given: Any) -> Coordinate:
    if type(given) is int:
        return _bounded(given)
    if type(given).__module__ == "numpy" and getattr(given, "ndim", 1) == 0:
        given = given.item()
    if type(given) is bool or isinstance(given, Enum):
        return given
    with suppress(TypeError):
        return _bounded(int(operator.index(given)))
    if isinstance(given, numbers.Rational):
        top, bottom = _bounded(int(given.numerator)), _bounded(int(given.denominator))
        return top if bottom == 1 else Fraction(top, bottom)
    if fault := _fault(given):
        raise InputError(fault)
    return given


def _bounded(number: int) -> int:
    if not _FLOOR < number < COORDINATE_CEILING:
        raise RunawayError("past the limit of 2^128 for a number in a state")
    return number


def _fault(given: object) -> str | None:
    kind = type(given).__name__
    if isinstance(given, GameNumber):
        return "what f returns cannot be a coordinate"
    if isinstance(given, numbers.Number):
        return f"a coordinate cannot be the {kind} {given}; divide with //, or as Fraction(a, b)"
    if isinstance(given, StoredObject):
        return f"{given.text} cannot be rebuilt from text; choose the states with start= or states="
    with suppress(TypeError):
        hash(given)
        if not isinstance(given, Iterator):
            return None
    return f"a coordinate cannot be or hold a {kind}; make it a tuple or a frozenset"
