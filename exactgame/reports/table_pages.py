"""Tables for people, as text and as Markdown."""

import re
from collections.abc import Iterator
from typing import Any

from exactgame.reports.table_layout import Block, Markup, blocks, legend, title
from exactgame.reports.terminal import printable
from exactgame.values.table import Table


def table_text(table: Table[Any]) -> Iterator[str]:
    page = blocks(table, Markup(printable, str))
    yield f"{printable(title(table))}\n({legend(table, '~')})\n"
    for block in page:
        yield "\n"
        yield from ("  ".join(row) + "\n" for row in padded(block))


def table_markdown(table: Table[Any]) -> Iterator[str]:
    # Two tildes in one line would strike out what lies between them.
    page = blocks(table, Markup(_markdown, lambda number: number.replace("~", "≈")))
    yield f"{_markdown(title(table))} ({legend(table, '≈')})\n"
    for block in page:
        header, *rows = padded(block)
        rule = ["-" * max(len(name) - 1, 2) + ":" for name in header]
        yield "\n"
        yield from (f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def padded(block: Block) -> Block:
    widths = [max(map(len, column)) for column in zip(*block, strict=True)]
    return [[cell.rjust(width) for cell, width in zip(row, widths, strict=True)] for row in block]


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_|~<>\[\]#$&!])", r"\\\1", printable(text))
