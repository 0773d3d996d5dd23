"""Matrix games on whole numbers, given row after row; quick where they are small."""

import math
from collections.abc import Sequence

from flint import fmpq

from exactgame.checkers.fixed_point import Mix
from exactgame.matrix.pure import maximin, minimax
from exactgame.matrix.solver import solve_matrix
from exactgame.matrix.two_by_two import mixed_odds


def solve_integers(entries: Sequence[int], columns: int) -> tuple[int, int, int | Mix]:
    """The value's numerator and positive denominator, and a saddle point or else both odds."""
    if len(entries) == 4 and columns == 2:
        a, b, c, d = entries
        if a > b < d > c < a or a < b > d < c > a:  # no saddle point
            # Negating the entries keeps the odds' ratio, and makes them positive.
            odds = mixed_odds(a, b, c, d) if a > b else mixed_odds(-a, -b, -c, -d)
            top, bottom = odds[0]
            return a * top + c * bottom, top + bottom, odds
    rows = [entries[start : start + columns] for start in range(0, len(entries), columns)]
    (i, floor), (j, ceiling) = maximin(rows), minimax(rows)
    if floor == ceiling:
        return floor, 1, i * columns + j
    found = solve_matrix([list(map(fmpq, row)) for row in rows])
    return int(found.value.p), int(found.value.q), (as_odds(found.row), as_odds(found.column))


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


def as_odds(chances: Sequence[fmpq]) -> list[int]:
    common = math.lcm(*(int(chance.q) for chance in chances))
    return [int((chance * common).p) for chance in chances]
