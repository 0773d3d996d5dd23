"""A table for people, in any markup: its title, its legend, and blocks that fit a page.

Fixed coordinates are in the title. Of the others, the last runs across and the rest down.
Short fractions appear as they are, and long ones as decimals marked as rounded. Listed states and
strategies get a line each.
"""

from collections.abc import Callable
from itertools import groupby, pairwise
from typing import Any, NamedTuple, TypeAlias

from exactgame.errors import LimitError
from exactgame.formats.strategy_table import GAPS_ADD_UP
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound
from exactgame.states import State
from exactgame.states.spelling import as_label
from exactgame.values.state_value import Strategy
from exactgame.values.table import Table

MAX_PAGE_STATES = 1_100_000  # a page is laid out in memory

Block: TypeAlias = list[list[str]]
"""A header row, then rows that each start with their label."""


class Markup(NamedTuple):
    name: Callable[[str], str]  # escapes a user's text
    number: Callable[[str], str]  # sets `5/9`, `0.556`, or `~0.556` for a rounded one
    width: Callable[[str], int] = len  # of a cell, in characters
    page_width: int = 100


def title(table: Table[Any]) -> str:
    what = f"{table.of} player's strategy" if table.holds_strategies else table.of
    modulo = f" modulo {table.mod}" if table.mod else ""
    where = f" at ({', '.join(table.coordinates)}), {table.selection.extent}"
    return f"{table.game}: the {what}{modulo}{where if table.coordinates else ''}"


def legend(table: Table[Any], mark: str) -> str:
    if table.mod:
        return "every entry is exact"
    if table.decimals:
        text = f"every entry is correctly rounded to {table.digits} decimals"
    else:
        text = f"a decimal marked {mark} is correctly rounded; every other entry is exact"
    if table.holds_strategies:
        text += "; a strategy is optimal where its gap is 0, and else within the gap in payoff"
        if any(strategy.gap_adds_up for _, strategy in table):
            text += f". {GAPS_ADD_UP}"
        if any(strategy.has_no_optimum for _, strategy in table):
            text = f"{text.removesuffix('.')}. At some states no optimal strategy exists."
    return text


def blocks(table: Table[Any], markup: Markup) -> list[Block]:
    if len(table) > MAX_PAGE_STATES:
        raise LimitError(
            f"a page holds at most {MAX_PAGE_STATES:,} states; use --format csv or json"
        )

    def number(cell: Quantity | int) -> str:
        return markup.number(str(cell).removeprefix("~") if table.decimals else str(cell))

    def label(coordinates: State) -> str:
        return markup.name(", ".join(map(as_label, coordinates)))

    shown, axes = table.selection.unfixed, table.selection.free_axes
    free = shown(table.coordinates)
    names = markup.name(", ".join(free))
    if table.holds_strategies:
        lines = [
            [label(shown(state)), *line]
            for state, strategy in table
            for line in _actions(strategy, markup, number)
        ]
        return [[[names, "action", "chance", "gap"], *lines]]
    if len(axes) < 2:
        lines = [[label(shown(state)), number(cell)] for state, cell in table]
        return [[[names, table.of], *lines]]
    *down, across = free
    grid = [[markup.name(f"{', '.join(down)} \\ {across}"), *map(str, axes[-1])]]
    for start, entries in groupby(table, key=lambda entry: shown(entry[0])[:-1]):
        grid.append([label(start), *(number(cell) for _, cell in entries)])
    return cut_to_page(grid, markup)


def _actions(
    strategy: Strategy, markup: Markup, number: Callable[[Quantity], str]
) -> list[list[str]]:
    labels = strategy.labels or [str(n) for n in range(1, len(strategy.chances) + 1)]
    gap = format_bound(strategy.gap)
    return [
        [markup.name(label), number(chance), gap]
        for label, chance in zip(labels, strategy.chances, strict=True)
    ]


def cut_to_page(grid: Block, markup: Markup) -> list[Block]:
    """Blocks of as many columns as fit the page, each with the rows' labels again."""
    widths = [max(map(markup.width, column)) + 2 for column in zip(*grid, strict=True)]
    starts = [1]
    for end in range(2, len(widths)):
        if widths[0] + sum(widths[starts[-1] : end + 1]) > markup.page_width:
            starts.append(end)
    spans = pairwise([*starts, len(widths)])
    return [[[row[0], *row[start:end]] for row in grid] for start, end in spans]
