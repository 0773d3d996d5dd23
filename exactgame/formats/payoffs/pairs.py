"""A game given as a line for each pair of strategies: row, column, payoff."""

import re
from collections.abc import Sequence

from exactgame.errors import InputError, LimitError
from exactgame.formats.cell_table import Rows
from exactgame.formats.payoffs.game import CellPlace
from exactgame.numbers.text import is_not_finite, is_number, parse_number, quoted

MAX_PAIRS = 25_000_000  # as many cells as the largest file could hold in a table

_ROLES = [  # the names of the row, the column and the payoff
    re.compile(name, re.IGNORECASE)
    for name in ("rows?(?![a-z])", "col(?:umn)?s?(?![a-z])", ".*(?:payoff|utility)")
]


def looks_like_pairs(rows: Rows) -> bool:
    """Whether two columns name each pair at most once, and half of all pairs at least."""
    for start in {3: [0], 4: [0, 1]}.get(len(rows[0]), []):  # with an index, or a second payoff
        pairs = {(str(row[start]), str(row[start + 1])) for row in rows}
        height, width = (len(set(names)) for names in zip(*pairs, strict=True))
        if max(height, width) < len(pairs) == len(rows) and height * width <= 2 * len(rows):
            return True
    return False


def order_of(header: Sequence[str]) -> list[int]:
    """Where the row, the column and the payoff are. Unknown names fill the open roles in order."""
    named: dict[int, int] = {}
    for role in 2, 0, 1:  # `row payoff` is the payoff
        found = [j for j, name in enumerate(header) if _ROLES[role].match(name)]
        if len(found := [j for j in found if j not in named.values()]) == 1:
            named[role] = found[0]
    others = (j for j in range(3) if j not in named.values())
    return [named[role] if role in named else next(others) for role in range(3)]


def table_of_pairs(
    lines: Rows, order: list[int], place: CellPlace, may_miss: bool
) -> tuple[Rows, CellPlace, tuple[str, ...], tuple[str, ...]]:
    if len(lines[0]) != 3:
        raise InputError(f"{place(0, 0)}: --pairs needs three cells a line: row, column, payoff")
    lines = [[line[j] for j in order] for line in lines]
    line_of: dict[tuple[str, str], int] = {}  # where each pair first occurs
    for k, (row, column, payoff) in enumerate(lines):
        pair = str(row), str(column)
        for j, name in zip(order, pair, strict=False):
            if not name or (name[0] == "#" and is_not_finite(name)):  # a spreadsheet's error
                found = f", only {quoted(name)}" if name else ""
                raise InputError(f"{place(k, j)}: the strategy has no name{found}")
        if str(lines[line_of.setdefault(pair, k)][2]) != str(payoff):
            raise InputError(f"{place(k, order[2])}: {_pair(*pair)} had another payoff; keep one")
    left, top = map(_in_order, zip(*line_of, strict=True))
    top = left if set(top) == set(left) else top
    if len(left) * len(top) > MAX_PAIRS:
        raise LimitError(f"{place(0, 0)}: the game has more than {MAX_PAIRS:,} pairs")
    if not may_miss and len(line_of) < len(left) * len(top):
        missing = next(_pair(r, c) for r in left for c in top if (r, c) not in line_of)
        raise InputError(
            f"{missing} has no payoff; add it as row, column, payoff, or give --blank NUMBER"
        )
    table: Rows = [
        [lines[line_of[r, c]][2] if (r, c) in line_of else "" for c in top] for r in left
    ]
    return table, lambda i, j: place(line_of[left[i], top[j]], order[2]), left, top


def _pair(row: str, column: str) -> str:
    return f"the pair of row {quoted(row)} and column {quoted(column)}"


def _in_order(names: Sequence[str]) -> tuple[str, ...]:
    """Each name once: numbers rising, and others as they first occur."""
    once = tuple(dict.fromkeys(names))
    return tuple(sorted(once, key=parse_number)) if all(map(is_number, once)) else once
