"""Many states at once, a row at a time, in any arithmetic and in the memory of four rows.

Row x holds f(x, 0), f(x, 1), ... and column x holds f(0, x), f(1, x), .... They need only each
other, row x - 1 and column x - 1. So the states up to (X, Y) take 2·X·Y steps, whatever the shape.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, TypeVar

from exactgame.progress import Progress, silent
from exactgame.states import State

Cell = TypeVar("Cell")


@dataclass(frozen=True)
class RowArithmetic(Generic[Cell]):
    """The closed form on one kind of number. Each function takes `scale` as its last argument."""

    task: str  # for the progress bar
    scale: int
    edge: Callable[[int, int], Cell]  # f where a hand is empty, from y
    steps: Mapping[str, Callable[[Cell, Cell, int, int], Cell]]  # each quantity, from A, B and y


@dataclass(frozen=True)
class _Cross(Generic[Cell]):
    """Row x and column x, and the two before them."""

    x: int
    row: list[Cell]
    column: list[Cell]
    last_row: list[Cell]
    last_column: list[Cell]

    def at(self, state: State, of: str, arithmetic: RowArithmetic[Cell]) -> Cell:
        x, y = state
        if of == "value":
            return self.row[y] if x == self.x else self.column[x]
        if x == self.x:
            A, B = self.column[y - 1], self.last_column[y]
        else:
            A, B = self.last_row[x], self.row[x - 1]
        return arithmetic.steps[of](A, B, y, arithmetic.scale)


def in_range(
    bounds: State, of: str, arithmetic: RowArithmetic[Cell], progress: Progress = silent
) -> Iterator[tuple[State, Cell]]:
    """Every state up to `bounds` that has an `of`, y fastest."""
    most_x, most_y = bounds
    for cross in _crosses([most_y] * (most_x + 1), arithmetic, progress):
        x = cross.x
        if of == "value":
            yield from (((x, y), cell) for y, cell in enumerate(cross.row))
        elif x > 0:
            yield from (((x, y), cross.at((x, y), of, arithmetic)) for y in range(1, most_y + 1))


def at_states(
    states: Iterable[State], of: str, arithmetic: RowArithmetic[Cell], progress: Progress = silent
) -> Iterator[tuple[State, Cell]]:
    """Each of the states, by its larger hand. No row is longer than these states need."""
    by_larger: dict[int, list[State]] = defaultdict(list)
    for state in states:
        by_larger[max(state)].append(state)
    for cross in _crosses(_row_ends(by_larger), arithmetic, progress):
        for state in by_larger.get(cross.x, ()):
            yield state, cross.at(state, of, arithmetic)


def _row_ends(by_larger: Mapping[int, list[State]]) -> list[int]:
    """A row has to reach as far as any later one."""
    ends = [0] * (max(by_larger, default=-1) + 1)
    for larger, states in by_larger.items():
        ends[larger] = max(map(min, states))
    return list(accumulate(reversed(ends), max))[::-1]


def _crosses(
    ends: Sequence[int], arithmetic: RowArithmetic[Cell], progress: Progress
) -> Iterator[_Cross[Cell]]:
    """Row x and column x go up to `ends[x]`, which never rises."""
    edge, step, scale = arithmetic.edge, arithmetic.steps["value"], arithmetic.scale
    win = edge(0, scale)
    row: list[Cell] = []
    column: list[Cell] = []
    for x, end in enumerate(ends):
        progress(arithmetic.task, x, len(ends))
        last_row, last_column = row, column
        if x == 0:
            row, column = [edge(y, scale) for y in range(end + 1)], [win] * (end + 1)
        else:
            row, column = [win], [edge(x, scale)]
            for other in range(1, end + 1):
                row.append(step(column[other - 1], last_column[other], other, scale))
                column.append(step(last_row[other], row[other - 1], x, scale))
        yield _Cross(x, row, column, last_row, last_column)
