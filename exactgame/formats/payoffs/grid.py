"""From a rectangle of cells, whatever its source, to a game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.delimiters import CURRENCY, is_several_numbers
from exactgame.formats.payoffs.game import Heading, Layout, MatrixGame, Place
from exactgame.formats.payoffs.pairs import Cells, looks_like_pairs, table_of_pairs
from exactgame.formats.text_rows import stands_for_number
from exactgame.numbers.given import number_or_text
from exactgame.numbers.text import format_fraction, is_number, parse_number, quoted

_WHERE = ("no labels", "labels on top", "labels on the left", "labels on top and on the left")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?|\d\d?-[A-Z][a-z]{2}|\d\d?/\d\d?/\d{2,4}")


@dataclass(frozen=True)
class Grid:
    rows: Cells
    place: Place
    has_top: bool  # whether the first row is labels
    has_left: bool  # whether the first column is
    title: str | None = None


def plain_grid(
    rows: Cells,
    source: str,
    layout: Layout,
    top: Sequence[object] | None = None,
    left: Sequence[object] | None = None,
) -> Grid:
    """Lists or an array, with any labels that came apart from them. None are guessed."""
    if not rows or not len(rows[0]):
        raise InputError(f"{source}the game is empty; it needs at least one row and one column")
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{source}row {i} has length {len(row)}, but row 1 has {len(rows[0])}")
    if left:
        rows = [[label, *row] for label, row in zip(left, rows, strict=True)]
    if top:
        rows = [[""] * bool(left) + list(top), *rows]

    def place(i: int, j: int) -> str:
        return f"{source}row {i + (not top)}, {'cell' if source else 'column'} {j + (not left)}"

    return Grid(rows, place, bool(top) or layout.sides[0], bool(left) or layout.sides[1])


def game_of(grid: Grid, layout: Layout, notes: Sequence[str] = ()) -> MatrixGame:
    has_top, has_left = grid.has_top, grid.has_left
    body: Cells = [row[has_left:] for row in grid.rows[has_top:]]
    if not body or not len(body[0]):
        raise InputError(f"{grid.place(0, 0)}: the labels leave no payoffs; check --labels")
    top = tuple(map(str, grid.rows[0][has_left:])) if has_top else None
    left = tuple(str(row[0]) for row in grid.rows[has_top:]) if has_left else None
    place: Place = lambda i, j: grid.place(i + has_top, j + has_left)  # noqa: E731
    how = f"with {_WHERE[has_top + 2 * has_left]}"
    if layout.pairs:
        names = " (row {}, column {}, payoff {})" if top and len(top) == 3 else ""
        how = "from a line for each pair" + names.format(*map(quoted, top or ()))
        body, place, left, top = table_of_pairs(body, place, layout.blank is not None)
    cells = _payoffs(body, place, layout.blank)
    if not (layout.pairs or layout.labels) and looks_like_pairs(grid.rows[has_top:]):
        doubt = "may be a line for each pair: row, column, payoff. If so, give --pairs"
        if any(str in map(type, row) for row in cells):
            raise InputError(f"{place(0, 0)}: this is no table of numbers, but {doubt}")
        notes = (f"This was read as a table, but {doubt}; if not, give --labels.", *notes)
    if layout.blank is not None:
        blanks = sum(cell is layout.blank for row in cells for cell in row)
        how += f", with {format_fraction(layout.blank)} for {blanks:,} blank{'s' * (blanks != 1)}"
    notes = (
        *notes,
        *_summary("column", top, cells),
        *_summary("row", left, zip(*cells, strict=True)),
    )
    reading = f"Read a {len(cells)}×{len(cells[0])} game {how}."
    return MatrixGame(cells, Heading(grid.title, left, top, notes=notes, reading=reading), place)


def _summary(
    kind: str, labels: Sequence[str] | None, lines: Iterable[Sequence[Any]]
) -> Iterator[str]:
    """Only a labelled line is suspected: among bare numbers it is too often chance."""
    if labels is None or len(labels) < 3 or len(lines := list(lines)) < 2:
        return
    for name, summary in ("minimum", min), ("maximum", max), ("sum", sum):
        if all(str not in map(type, line) and summary(line[:-1]) == line[-1] for line in lines):
            yield (
                f"The last {kind}, {quoted(labels[-1])}, is the {name} of the others, and was"
                " read as a strategy. If it is a summary, remove it."
            )
            return


def _payoffs(rows: Cells, place: Place, blank: Fraction | None) -> list[list[Fraction | str]]:
    known: dict[str, Fraction | str] = {} if blank is None else {"": blank}
    currencies: set[str] = set()

    def payoff(cell: object, i: int, j: int) -> Fraction | str:
        try:
            if not isinstance(cell, str):
                return _number_or_formula(cell)
            number = (
                parse_number(cell)
                if is_number(cell)
                else _number_or_formula(_amount(cell, currencies))
            )
        except InputError as error:
            raise type(error)(f"{place(i, j)}: {error}") from None
        return known.setdefault(cell, number)

    return [
        [
            known[c] if isinstance(c, str) and c in known else payoff(c, i, j)
            for j, c in enumerate(row)
        ]
        for i, row in enumerate(rows)
    ]


def _amount(cell: str, currencies: set[str]) -> str:
    """The cell without its currency, which must be that of the cells before."""
    if not stands_for_number(cell):
        return cell
    currencies.update(sign.strip() for sign in CURRENCY.findall(cell))
    if len(currencies) > 1:
        raise InputError(f"{quoted(cell)} is in a second currency; use one")
    return CURRENCY.sub("", cell)


def _number_or_formula(value: object) -> Fraction | str:
    cell = number_or_text(value)
    if not isinstance(cell, str):
        return cell
    if not cell:
        raise InputError("the cell is blank; fill it in, or give its payoff with --blank NUMBER")
    # As formulas, `nan` would be a symbol, an accountant's `(2)` +2, and `1 -1` a subtraction.
    if stands_for_number(cell) or cell.lower() in ("true", "false"):
        raise InputError(f"a payoff must be a finite number like -2 or 1200.5, not {quoted(cell)}")
    if re.search(r"[\[\]{}]", cell) or cell.count("(") != cell.count(")"):
        raise InputError(
            f"{quoted(cell)} has a stray bracket; give one matrix, of the row player's payoffs"
        )
    if _DATE.fullmatch(cell):
        raise InputError(f"{quoted(cell)} is a date, which a spreadsheet makes of 1/2; write =1/2")
    if is_several_numbers(cell):
        raise InputError(
            f"{quoted(cell)} holds several numbers; give only the row player's payoff, and"
            " separate all cells in one way (decimal commas need semicolons, tabs or quotes)"
        )
    return cell
