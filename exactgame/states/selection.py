"""The states that a command covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from math import prod
from operator import contains
from typing import NamedTuple

from exactgame.states.spelling import as_label, as_word, format_state, state_words
from exactgame.states.state import Coordinate, State, as_stored, is_natural


class Fixed(NamedTuple):
    """A coordinate that is held at one value."""

    place: int
    name: str
    value: Coordinate


@dataclass(frozen=True)
class Selection:
    """Which states: every one of a range, a sample of a range, or a list with no range.

    In a range, each coordinate runs from `least` to its entry in `bounds`. The fields after
    `is_default` only say how a list came about.
    """

    bounds: State | None
    least: int = 0
    listed: tuple[State, ...] | None = None  # None for every state of the range
    is_default: bool = False  # the user did not say how far to go
    start: State | None = None  # play reaches the states from this one
    fixed: tuple[Fixed, ...] = ()
    free: "Selection | None" = None  # the range of the other coordinates, if they have one
    sampled_from: int | None = None  # the number of states, if the list is a sample of them

    @property
    def is_sample(self) -> bool:
        is_of_range = self.bounds is not None and self.listed is not None
        return is_of_range or self.sampled_from is not None

    @property
    def free_axes(self) -> tuple[range, ...]:
        """Those of the coordinates that are not fixed, if the states fill a range of them."""
        box = self.free or self
        return box.axes if box.listed is None else ()

    @property
    def is_natural(self) -> bool:
        return self.listed is None or all(map(is_natural, self.listed))

    @property
    def has_strings(self) -> bool:
        return str in set(map(type, chain.from_iterable(self.listed or ())))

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

    @property
    def settings(self) -> dict[str, str]:
        """The options that choose these states, by name, apart from a list and `--fix`."""
        found, box = {}, self.free or self
        if self.start is not None:
            found["from"] = state_words(self.start)
        if box.max is not None and not box.is_default:
            found["max"] = format_max(box.max)
        if self.is_sample:
            found["sample"] = str(self.count)
        return found

    @property
    def fixed_settings(self) -> list[str]:
        return [f"{name}={as_word(value)}" for _, name, value in self.fixed]

    @property
    def extent(self) -> str:
        """How far the states go, as the end of a phrase: `up to 30, with turn = 0`."""
        most = (self.free or self).max
        if self.start is not None:
            extent = f"reached from {format_state(self.start)}"
        elif most is not None:
            extent = f"up to {most if isinstance(most, int) else format_state(most)}"
        else:
            extent = "for the listed states"
        return f"{extent}, with {self.held}" if self.fixed else extent

    @property
    def held(self) -> str:
        return ", ".join(f"{name} = {as_label(value)}" for _, name, value in self.fixed)

    def unfixed(self, parts: State) -> State:
        """A state, or the names of its coordinates, without those that are fixed."""
        places = {fixed.place for fixed in self.fixed}
        return tuple(p for k, p in enumerate(parts) if k not in places) if places else parts

    def own(self, stored: State) -> State:
        """The listed state that a file holds in this form; the form itself if there is none."""
        return self._by_stored_form.get(stored, stored)

    @cached_property
    def _by_stored_form(self) -> dict[State, State]:
        return {as_stored(state): state for state in self.listed or () if not is_natural(state)}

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
