"""What a solver or a stored file claims about a game's states, before anything is judged."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.formats.columns import Column
from exactgame.states import State

States: TypeAlias = NDArray[Any]
"""A row a state, a column a coordinate: `int64` if that holds them all, and else objects."""

_LARGEST = 2**63 - 1


def state_array(states: Sequence[State], arity: int) -> States:
    parts = list(chain.from_iterable(states))
    fits = set(map(type, parts)) == {int} and max(map(abs, parts)) <= _LARGEST
    return np.fromiter(parts, np.int64 if fits else object).reshape(len(states), arity)


def each_state(states: States) -> Iterator[State]:
    return zip(*states.T.tolist(), strict=True) if states.shape[1] else iter([()] * len(states))


@dataclass(frozen=True)
class Claims:
    """Rows of a state and the numbers claimed for it. No state occurs twice."""

    states: States
    value: Column  # the numbers for the quantity that was asked for
    complement: Column | None = None  # 1 - value; blank where not given
    fraction: Column | None = None  # the value once more, as `table` writes it; blank likewise
    of: str | None = None  # the quantity in `value`, if the results name it
    notes: tuple[str, ...] = ()  # what the reader assumed or left out
    others: Mapping[str, Column] = field(default_factory=dict)  # the other quantities, by name
