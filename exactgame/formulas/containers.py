"""What the interpreter holds besides numbers: lists, ranges, iterators and constant tables."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any

from exactgame.expressions import CONSTANT_KINDS, Expr, Kind, Op
from exactgame.formulas.arithmetic import Number, compare, node
from exactgame.formulas.trail import Run, Trail


class LocalList(list[Any]):
    """A list that the function made. No other can be changed.

    A loop's body is read once for all its passes, so it cannot change a list from outside either.
    """

    described_as = "a list"

    def __init__(self, trail: Trail, members: Iterable[Any] = ()) -> None:
        super().__init__(members)
        self.owner = trail.run


class Stream:
    """An iterator. Among its items, a `Loop` stands for all that the loop yields."""

    described_as = "an iterator"

    def __init__(self, trail: Trail, items: Iterator[Any]) -> None:
        self.items, self.owner = items, trail.run


@dataclass(frozen=True)
class LongList:
    """A list whose length depends on the state, because a `Loop` is among its items."""

    described_as = "a list whose length depends on the state"
    items: tuple[Any, ...]
    owner: Run


@dataclass(frozen=True)
class Span:
    """A `range` that depends on the state."""

    described_as = "a range"
    start: Number
    stop: Number
    step: int


SEQUENCES = (tuple, list, LocalList, str, range)


def is_array(value: object) -> bool:
    """A NumPy array of Python's own numbers. One of `int64` could overflow."""
    cls = type(value)
    return (cls.__module__, cls.__name__) == ("numpy", "ndarray") and _holds_objects(value)


def _holds_objects(array: Any) -> bool:
    return bool(array.dtype == object and array.ndim)


def is_sequence(value: object) -> bool:
    return type(value) in SEQUENCES or is_array(value)


class _Numbers(tuple[Any, ...]):
    def __hash__(self) -> int:
        return hash((len(self), self[:8]))  # a table may be long, and is hashed at each use


class Table:
    """Options to pick from by a whole number, and the tables that were derived from them."""

    def __init__(self, options: Iterable[Any]) -> None:
        self.options = _Numbers(options)
        self._derived: dict[Hashable, Table] = {}

    def derived(self, key: Hashable, make: Callable[[Sequence[Any]], Iterable[Any]]) -> "Table":
        if key not in self._derived:
            self._derived[key] = Table(make(self.options))
        return self._derived[key]

    @cached_property
    def types(self) -> set[type]:
        return set(map(type, self.options))

    @cached_property
    def kind(self) -> Kind | None:
        if self.types <= CONSTANT_KINDS.keys():
            return reduce(or_, (CONSTANT_KINDS[cls] for cls in self.types))
        return None

    @cached_property
    def is_uniform(self) -> bool:
        return len(self.types) == 1 and all(option == self.options[0] for option in self.options)

    @cached_property
    def is_constant(self) -> bool:
        return all(map(is_constant, self.options))


def is_constant(value: Any) -> bool:
    """Whether it neither depends on the state nor can be changed by the function."""
    if type(value) is tuple:
        return all(map(is_constant, value))
    if type(value) is dict:
        return all(map(is_constant, value.values()))
    return type(value) in (list, str, range, type(None), *CONSTANT_KINDS) or is_array(value)


@dataclass(frozen=True)
class Picked:
    """`table.options[index]`, where the options are constants but not all numbers."""

    described_as = "an entry of a table that holds more than numbers"
    table: Table
    index: Expr

    def mapped(self, trail: Trail, key: Hashable, function: Callable[[Any], Any]) -> Any:
        """`function` of whichever option it is. `key` names the function."""
        return pick(trail, self.table.derived(key, lambda all_: map(function, all_)), self.index)


def pick(trail: Trail, table: Table, index: Expr) -> Any:
    """The option at an index that is known to be in range."""
    if table.kind is not None:
        if table.is_uniform:
            return table.options[0]
        return node(trail, Op.ENTRY, (index,), table.kind, table.options)
    picked = Picked(table, index)
    return picked if table.is_constant else settled(trail, picked)


def settled(trail: Trail, value: Any) -> Any:
    """The value itself, with a path for each option if it is picked from a table."""
    if type(value) is not Picked:
        return value
    *others, last = value.table.options
    for position, option in enumerate(others):
        if trail.decide(compare(trail, Op.AT_MOST, value.index, position)):
            return option
    return last
