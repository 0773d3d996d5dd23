"""The numbers and lengths within states, and how they move along a line of play."""

import dataclasses
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from exactgame.states import Coordinate, State
from exactgame.states.order import in_order
from exactgame.states.state import MAX_NESTING

CHARACTERS_A_MEMBER = 10  # about what a string holds in the room of one member of a tuple

_MOST_FOLLOWED = 16  # the members of a longer tuple are not followed one by one
_SAMPLED, _BURST = 150, 4  # states in a row, since a number may swing with every step
_STRETCHES = 6
_SCALARS = frozenset({int, bool, Fraction, type(None)})


class Trend(NamedTuple):
    name: str
    direction: str

    def __str__(self) -> str:
        return f"{self.name} keeps {self.direction}"


def length_of(value: Coordinate) -> float:
    """The members of a state or of a coordinate, at all depths."""
    if isinstance(value, str):
        return len(value) / CHARACTERS_A_MEMBER
    members = value if isinstance(value, tuple | frozenset) else _fields(value).values()
    if _SCALARS.issuperset(map(type, members)):
        return len(members)
    return len(members) + sum(map(length_of, members))


def numbers_in(names: Sequence[str], state: State) -> dict[str, Any]:
    """By names such as `n`, `place[0]` or `score.lead`."""
    return {k: n for pair in zip(names, state, strict=True) for k, n in _numbers(*pair, 0)}


def trends(names: Sequence[str], line: Sequence[State]) -> list[Trend]:
    """What sets a new record in every stretch of the line of play."""
    stride = len(line) // _SAMPLED + _BURST
    sample = [state for k in range(0, len(line), stride) for state in line[k : k + _BURST]]
    found = []
    for place, name in enumerate(names):
        values = [state[place] for state in sample]
        if _keeps_rising(list(map(length_of, values))):
            found.append(Trend(name, "getting longer"))
            continue
        series: dict[str, list[Any]] = {}
        for value in values:
            for part, number in _numbers(name, value, 0):
                series.setdefault(part, []).append(number)
        for part, numbers in series.items():
            rises, falls = _keeps_rising(numbers), _keeps_rising([-n for n in numbers])
            if rises or falls:
                both = "swinging further up and down"
                found.append(Trend(part, both if rises and falls else direction_of(rises)))
    return found


def direction_of(rises: bool) -> str:
    return "rising" if rises else "falling"


def _keeps_rising(numbers: Sequence[Any]) -> bool:
    count = min(_STRETCHES, (len(numbers) + 1) // 2)
    ends = pairwise(len(numbers) * k // count for k in range(count + 1))
    highs = [max(numbers[start:end]) for start, end in ends]
    return count > 1 and all(earlier < later for earlier, later in pairwise(highs))


def _numbers(name: str, value: Coordinate, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, int | Fraction):
        yield name, value
        return
    parts = {f"{name}.{field}": part for field, part in _fields(value).items()}
    if isinstance(value, tuple) and len(value) <= _MOST_FOLLOWED:
        parts = {f"{name}[{place}]": member for place, member in enumerate(value)}
    elif isinstance(value, frozenset) and len(value) <= _MOST_FOLLOWED:
        parts = {f"sorted({name})[{place}]": member for place, member in enumerate(in_order(value))}
    for part_name, part in parts.items() if depth < MAX_NESTING else ():
        yield from _numbers(part_name, part, depth + 1)


def _fields(value: object) -> dict[str, Any]:
    if not dataclasses.is_dataclass(type(value)):
        return {}
    described: Any = value
    return {f.name: getattr(value, f.name) for f in dataclasses.fields(described) if f.compare}
