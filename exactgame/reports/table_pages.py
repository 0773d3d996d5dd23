"""Tables for people: text, Markdown and LaTeX, cut into blocks of columns that fit a page.

The last coordinate runs across and the others down. Short fractions appear as they are, and
long ones as decimals marked as rounded.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from exactgame.errors import LimitError
from exactgame.numbers.quantity import Quantity
from exactgame.recursive.table import Table
from exactgame.reports.latex import latex_document, latex_quantity, latex_text
from exactgame.reports.terminal import printable

MAX_PAGE_CELLS = 1_100_000  # a page is laid out in memory
MAX_LATEX_DECIMALS = 100  # TeX cannot break a number across lines

_PAGE_WIDTH = 100  # in characters
_LEGEND = "a decimal marked {} is correctly rounded; every other entry is exact"

Block: TypeAlias = list[list[str]]
"""A header row, then rows that each start with their label."""


class _Style(NamedTuple):
    name: Callable[[str], str]
    cell: Callable[[Quantity], str]
    width: Callable[[str], int] = len


def table_text(table: Table) -> Iterator[str]:
    blocks = _blocks(table, _Style(printable, str))
    yield f"{printable(_title(table))}\n({_LEGEND.format('~')})\n"
    for block in blocks:
        yield "\n"
        yield from ("  ".join(row) + "\n" for row in _padded(block))


def table_markdown(table: Table) -> Iterator[str]:
    # Two tildes in one line would strike out what lies between them.
    blocks = _blocks(table, _Style(_markdown, lambda quantity: str(quantity).replace("~", "≈")))
    yield f"{_markdown(_title(table))} ({_LEGEND.format('≈')})\n"
    for block in blocks:
        header, *rows = _padded(block)
        rule = ["-" * max(len(name) - 1, 2) + ":" for name in header]
        yield "\n"
        yield from (f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def table_latex(table: Table) -> Iterator[str]:
    if table.digits > MAX_LATEX_DECIMALS:
        raise LimitError(f"a LaTeX table holds at most {MAX_LATEX_DECIMALS} --digits; use CSV")
    style = _Style(
        latex_text,
        lambda quantity: f"${latex_quantity(quantity)}$",
        lambda cell: len(cell.replace("approx", "")),
    )
    return latex_document(_latex_body(_title(table), _blocks(table, style)))


def _latex_body(title: str, blocks: list[Block]) -> Iterator[str]:
    legend = _LEGEND.format(r"$\approx$")
    yield f"\\noindent {latex_text(title)}\\\\\n({legend})\n\\footnotesize\n"
    for header, *rows in blocks:
        yield f"\\begin{{longtable}}[l]{{r|{'r' * (len(header) - 1)}}}\n"
        yield f"{' & '.join(header)} \\\\ \\hline\n\\endhead\n"
        yield from (f"{' & '.join(row)} \\\\\n" for row in rows)
        yield "\\end{longtable}\n"


def _title(table: Table) -> str:
    return f"{table.game}: the {table.of} at ({', '.join(table.coordinates)}), up to {table.max}"


def _blocks(table: Table, style: _Style) -> list[Block]:
    if (table.max + 1) ** len(table.coordinates) > MAX_PAGE_CELLS:
        raise LimitError(
            f"a page holds at most {MAX_PAGE_CELLS:,} states; use --format csv or json"
        )
    *down, across = table.coordinates
    if not down:
        rows = [[str(state[0]), style.cell(quantity)] for state, quantity in table]
        return [[[style.name(across), table.of], *rows]]
    grid: Block = []
    for label, entries in groupby(table, key=lambda entry: entry[0][:-1]):
        states, quantities = zip(*entries, strict=True)
        if not grid:
            corner = style.name(f"{', '.join(down)} \\ {across}")
            grid.append([corner, *(str(state[-1]) for state in states)])
        grid.append([", ".join(map(str, label)), *map(style.cell, quantities)])
    widths = [max(map(style.width, column)) + 2 for column in zip(*grid, strict=True)]
    starts = [1]
    for end in range(2, len(widths)):
        if widths[0] + sum(widths[starts[-1] : end + 1]) > _PAGE_WIDTH:
            starts.append(end)
    spans = pairwise([*starts, len(widths)])
    return [[[row[0], *row[start:end]] for row in grid] for start, end in spans]


def _padded(block: Block) -> Block:
    widths = [max(map(len, column)) for column in zip(*block, strict=True)]
    return [[cell.rjust(width) for cell, width in zip(row, widths, strict=True)] for row in block]


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_|~<>\[\]#$&!])", r"\\\1", printable(text))
