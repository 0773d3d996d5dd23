"""A state of a recursive game, and the states that a command covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from operator import contains
from typing import TypeAlias

State: TypeAlias = tuple[int, ...]


def state_order(state: State) -> tuple[int, State]:
    """The sort key behind "the smallest state": by the sum of the coordinates, then by each."""
    return sum(state), state


def format_state(state: State) -> str:
    return f"({', '.join(map(str, state))})"


@dataclass(frozen=True)
class Selection:
    """Which states: every one of a range, a sample of a range, or a list with no range.

    In a range, each coordinate runs from `least` to its entry in `bounds`.
    """

    bounds: State | None
    least: int = 0
    listed: tuple[State, ...] | None = None  # None for every state of the range
    is_default: bool = False  # the user did not say how far to go

    @property
    def is_sample(self) -> bool:
        return self.bounds is not None and self.listed is not None

    @property
    def axes(self) -> tuple[range, ...]:
        return tuple(range(self.least, bound + 1) for bound in self.bounds or ())

    @property
    def count(self) -> int:
        if self.listed is not None:
            return len(self.listed)
        return prod(axis.stop - axis.start for axis in self.axes)

    @property
    def max(self) -> int | State | None:
        """The bounds as `--max` takes them: one number where they are all the same."""
        return self.bounds[0] if self.bounds and len(set(self.bounds)) == 1 else self.bounds

    def __contains__(self, state: tuple[object, ...]) -> bool:
        if self.listed is not None:
            return state in self._listed_set
        axes = self.axes
        return len(state) == len(axes) and all(map(contains, axes, state))

    @cached_property
    def _listed_set(self) -> frozenset[State]:
        return frozenset(self.listed or ())

    def __iter__(self) -> Iterator[State]:
        """A list in its own order; a range with the last coordinate fastest."""
        return product(*self.axes) if self.listed is None else iter(self.listed)


def format_max(max: int | State) -> str:
    """As it is typed after `--max`."""
    return str(max) if isinstance(max, int) else ",".join(map(str, max))
