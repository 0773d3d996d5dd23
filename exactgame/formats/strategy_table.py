"""The `exactgame-strategy-table` format: one player's chances at many states, as CSV and JSON."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Protocol, TypeAlias

from exactgame.formats.stored_table import TableHead, quantity_json
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound
from exactgame.states import State

FORMAT = "exactgame-strategy-table"
VERSION = 1

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _Strategy(Protocol):
    @property
    def chances(self) -> Sequence[Quantity]: ...
    @property
    def labels(self) -> Sequence[str]: ...
    @property
    def gap(self) -> Fraction: ...


StrategyRows: TypeAlias = Iterable[tuple[State, _Strategy]]


def strategies_csv(head: TableHead, rows: StrategyRows) -> Iterator[str]:
    """A line for each action at each state."""
    yield _csv_line([*head.coordinates, "action", "label", "chance", "fraction", "gap"])
    for state, strategy in rows:
        labels, gap = strategy.labels or [""] * len(strategy.chances), format_bound(strategy.gap)
        for action, (label, chance) in enumerate(zip(labels, strategy.chances, strict=True), 1):
            # An apostrophe keeps a spreadsheet from running the label as a formula.
            text = "'" * label.lstrip(" ").startswith(_FORMULA_STARTS) + label
            yield _csv_line([*state, action, text, chance.decimal, chance.full_fraction, gap])


def strategies_json(head: TableHead, rows: StrategyRows) -> Iterator[str]:
    members = {name: member for name, member in vars(head).items() if name != "mod"}
    lines = [
        {
            "state": state,
            "strategy": [quantity_json(chance) for chance in strategy.chances],
            "labels": strategy.labels or None,
            "gap": format_bound(strategy.gap),
        }
        for state, strategy in rows
    ]
    yield json.dumps({"format": FORMAT, "version": VERSION, **members, "rows": lines}) + "\n"


def _csv_line(cells: list[object]) -> str:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
