"""The `exactgame-strategy-table` format: one player's chances at many states, as CSV and JSON.

Its versions are those of `stored_table`.
"""

import csv
import io
import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Protocol, TypeAlias

from exactgame.formats.state_json import state_json
from exactgame.formats.stored_table import TableHead, quantity_json
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_bound
from exactgame.states import State
from exactgame.states.spelling import csv_cells

FORMAT = "exactgame-strategy-table"

GAPS_ADD_UP = "A gap is for one round; over many rounds, gaps can add up."

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _Strategy(Protocol):
    @property
    def chances(self) -> Sequence[Quantity]: ...
    @property
    def labels(self) -> Sequence[str]: ...
    @property
    def gap(self) -> Fraction: ...
    @property
    def gap_adds_up(self) -> bool: ...


StrategyRows: TypeAlias = Iterable[tuple[State, _Strategy]]


def strategies_csv(head: TableHead, rows: StrategyRows) -> Iterator[str]:
    """A line for each action at each state."""
    if any(strategy.gap_adds_up for _, strategy in rows):
        warnings.warn(GAPS_ADD_UP, stacklevel=1)  # the file has no place for a note
    yield _csv_line([*head.coordinates, "action", "label", "chance", "fraction", "gap"])
    for state, strategy in rows:
        labels, gap = strategy.labels or [""] * len(strategy.chances), format_bound(strategy.gap)
        for action, (label, chance) in enumerate(zip(labels, strategy.chances, strict=True), 1):
            # An apostrophe keeps a spreadsheet from running the label as a formula.
            text = "'" * label.lstrip(" ").startswith(_FORMULA_STARTS) + label
            cells = [action, text, chance.decimal, chance.full_fraction, gap]
            yield csv_cells(state) + _csv_line(cells)


def strategies_json(head: TableHead, rows: StrategyRows) -> Iterator[str]:
    members = {name: member for name, member in vars(head).items() if name != "mod"}
    if any(strategy.gap_adds_up for _, strategy in rows):
        members["note"] = GAPS_ADD_UP
    lines = [
        {
            "state": state_json(state),
            "strategy": [quantity_json(chance) for chance in strategy.chances],
            "labels": strategy.labels or None,
            "gap": format_bound(strategy.gap),
        }
        for state, strategy in rows
    ]
    yield json.dumps({"format": FORMAT, "version": head.version, **members, "rows": lines}) + "\n"


def _csv_line(cells: list[object]) -> str:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
