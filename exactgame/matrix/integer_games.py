"""Matrix games on whole numbers, given row after row; quick where they are small."""

import math
from collections.abc import Sequence

from flint import fmpq

from exactgame.checkers.fixed_point import Mix
from exactgame.matrix.solver import solve_matrix


def saddle_point(entries: Sequence[int], columns: int) -> int | None:
    """The place of an entry that is least in its row and greatest in its column."""
    floors = [min(entries[start : start + columns]) for start in range(0, len(entries), columns)]
    ceilings = [max(entries[j::columns]) for j in range(columns)]
    floor, ceiling = max(floors), min(ceilings)
    return floors.index(floor) * columns + ceilings.index(ceiling) if floor == ceiling else None


def solve_integers(entries: Sequence[int], columns: int) -> tuple[int, int, int | Mix]:
    """The value's numerator and positive denominator, and a saddle point or else both odds."""
    if len(entries) == 4 and columns == 2:
        a, b, c, d = entries
        if a > b < d > c < a:
            return a * d - b * c, a - b + d - c, ((d - c, a - b), (d - b, a - c))
        if a < b > d < c > a:
            return b * c - a * d, b - a + c - d, ((c - d, b - a), (b - d, c - a))
    if (place := saddle_point(entries, columns)) is not None:
        return entries[place], 1, place
    starts = range(0, len(entries), columns)
    found = solve_matrix([list(map(fmpq, entries[i : i + columns])) for i in starts])
    return int(found.value.p), int(found.value.q), (_odds(found.row), _odds(found.column))


def as_mix(play: int | Mix, entries: int, columns: int) -> Mix:
    if not isinstance(play, int):
        return play
    row, column = [0] * (entries // columns), [0] * columns
    row[play // columns] = column[play % columns] = 1
    return row, column


def cells_in_play(play: int | Mix) -> list[tuple[int, int]]:
    """The place of each cell that is played, with its odds."""
    if isinstance(play, int):
        return [(play, 1)]
    row, column = play
    odds = (p * q for p in row for q in column)
    return [(place, weight) for place, weight in enumerate(odds) if weight]


def _odds(chances: Sequence[fmpq]) -> list[int]:
    common = math.lcm(*(int(chance.q) for chance in chances))
    return [int((chance * common).p) for chance in chances]
