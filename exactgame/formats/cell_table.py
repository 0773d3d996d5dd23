"""The one model of a table, whether it came as text, a workbook or lists.

It loads no NumPy, which takes longer than solving a small game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from exactgame.errors import InputError

SPACES = " "  # the delimiter that stands for runs of spaces and tabs

Row: TypeAlias = Sequence[Any]  # text, or numbers from Python; "" is a blank cell
Rows: TypeAlias = Sequence[Row]


class Sides(NamedTuple):
    """Whether the first row is labels, and whether the first column is."""

    top: bool
    left: bool


NO_LABELS = Sides(top=False, left=False)


@dataclass(frozen=True)
class CellTable:
    name: str  # of the file; empty for a game in memory
    rows: Rows  # at least one
    lines: Sequence[int]  # each row's number in the file or list
    delimiter: str = ""  # empty for lists
    labels: Sides = NO_LABELS
    notes: tuple[str, ...] = ()  # what was assumed or left out
    # What stood around the rows: lines of text by their numbers, and blank cells.
    comments: Mapping[int, Row] = field(default_factory=dict)
    titles: Mapping[int, Row] = field(default_factory=dict)
    blank_lines: Sequence[int] = ()
    left_margin: int = 0
    right_margin: int = 0

    @property
    def is_spaced(self) -> bool:
        return self.delimiter == SPACES

    def column(self, index: int) -> list[Any]:
        """Blank where a row ends early."""
        return [row[index] if index < len(row) else "" for row in self.rows]

    def place(self, row: int, column: int | None = None) -> str:
        """What messages call a row or a cell."""
        line = f"{'line' if self.delimiter else 'row'} {self.lines[row]}"
        if column is not None:
            line += f", {'cell' if self.name else 'column'} {self.left_margin + column + 1}"
        return f"{self.name}, {line}" if self.name else line

    def with_corner(self) -> "CellTable":
        return replace(self, rows=[("", *self.rows[0]), *self.rows[1:]])

    def without_first(self, count: int) -> "CellTable":
        return replace(self, rows=self.rows[count:], lines=self.lines[count:])

    def require_width(self, width: int) -> None:
        for index, row in enumerate(self.rows):
            if len(row) < width:
                raise ragged(self.place(index), len(row), max(map(len, self.rows)))


def table_of_lists(rows: Rows, name: str, top: Row = (), left: Row = ()) -> CellTable:
    """Rows of one length, with any labels that came apart from them."""
    if not rows or not len(rows[0]):
        raise InputError(f"{name or 'the game'} is empty; it needs at least one row and one column")
    table = CellTable(name, rows, range(1, len(rows) + 1), labels=Sides(bool(top), bool(left)))
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ragged(table.place(index), len(row), len(rows[0]))
    for key, labels, count in ("index", left, len(rows)), ("columns", top, len(rows[0])):
        if labels and len(labels) != count:
            raise InputError(f'{name}: "{key}" must be a list of {count:,} labels')
    if left:
        rows = [[label, *row] for label, row in zip(left, rows, strict=True)]
        table = replace(table, rows=rows, left_margin=-1)
    if top:
        table = replace(table, rows=[top, *rows], lines=range(len(rows) + 1))
    return table.with_corner() if top and left else table


def filled(row: Row) -> Row:
    """The cells up to the last that is not blank."""
    end = len(row)
    while end and not row[end - 1]:
        end -= 1
    return row[:end]


def ragged(place: str, width: int, expected: int) -> InputError:
    way_out = (
        "complete the row or remove it"
        if width < expected
        else "remove what is extra; decimal commas need semicolons, tabs or quotes around them"
    )
    cells = "1 cell" if width == 1 else f"{width:,} cells"
    return InputError(f"{place}: {cells} where the table has {expected:,}; {way_out}")
