"""From a rectangle of cells, whatever its source, to a game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactgame.errors import InputError
from exactgame.formats.cell_kinds import CURRENCY, is_several_numbers, stands_for_number
from exactgame.formats.cell_table import CellTable, Rows
from exactgame.formats.payoffs.game import CellPlace, Heading, Layout, MatrixGame
from exactgame.formats.payoffs.pairs import looks_like_pairs, order_of, table_of_pairs
from exactgame.formats.workbooks.sheet import RECALCULATE, UNCALCULATED
from exactgame.numbers.given import number_or_text
from exactgame.numbers.text import format_fraction, is_number, parse_number, quoted

_SUMMARY = re.compile(r"(?i)\b(?:overall|average|avg|mean|median|totals?|sum|min|max)\b")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?|\d\d?-[A-Z][a-z]{2}|\d\d?/\d\d?/\d{2,4}")


def game_of(table: CellTable, layout: Layout, notes: Sequence[str] = ()) -> MatrixGame:
    has_top, has_left = table.labels.top or layout.sides.top, table.labels.left or layout.sides.left
    rows, notes = table.rows[has_top:], [*table.notes, *notes]
    body: Rows = [row[has_left:] for row in rows]
    if not body or not len(body[0]):
        raise InputError(f"{table.place(0, 0)}: the labels leave no payoffs; check --labels")
    top = tuple(map(str, table.rows[0][has_left:])) if has_top else None
    left = tuple(str(row[0]) for row in rows) if has_left else None
    place: CellPlace = lambda i, j: table.place(i + has_top, j + has_left)  # noqa: E731
    where = " and ".join(
        side for side, labels in (("on top", top), ("on the left", left)) if labels
    )
    how = f"with labels {where}" if where else "with no labels"
    if layout.pairs:
        header, order = top, order_of(top if top and len(top) == 3 else ())
        body, place, left, top = table_of_pairs(body, order, place, layout.blank is not None)
        how = "from a line for each pair"
        if header:
            how += " (row {}, column {}, payoff {})".format(*(quoted(header[j]) for j in order))
    cells = _payoffs(body, place, layout.blank)
    if not (layout.pairs or layout.labels) and looks_like_pairs(rows):
        doubt = "may be a line for each pair: row, column, payoff. If so, give --pairs"
        if any(str in map(type, row) for row in cells):
            raise InputError(f"{place(0, 0)}: this is no table of numbers, but {doubt}")
        notes.insert(0, f"This was read as a table, but {doubt}; if not, give --labels.")
    if layout.blank is not None:
        blanks = sum(cell is layout.blank for row in cells for cell in row)
        how += f", with {format_fraction(layout.blank)} for {blanks:,} blank{'s' * (blanks != 1)}"
        if blanks and abs(layout.blank) > 1 and any("%" in str(c) for row in body for c in row):
            blank = format_fraction(layout.blank)
            notes.append(f"A blank is {blank}, among percentages. For {blank}%, write the % too.")
    notes += [*_summary("column", top, cells), *_summary("row", left, zip(*cells, strict=True))]
    title = next((" ".join(filter(None, row)) for row in table.titles.values()), None)
    reading = f"Read a {len(cells)}×{len(cells[0])} game {how}."
    return MatrixGame(cells, Heading(title, left, top, notes=tuple(notes), reading=reading), place)


def _summary(
    kind: str, labels: Sequence[str] | None, lines: Iterable[Sequence[Any]]
) -> Iterator[str]:
    """Only a labelled line is suspected: among bare numbers it is too often chance."""
    if labels is None or len(labels) < 2:
        return
    doubts = {end: "" for end in (0, -1) if _SUMMARY.search(labels[end])}
    if len(labels) > 2 and len(lines := list(lines)) > 1:
        for name, summary in ("sum", sum), ("maximum", max), ("minimum", min):
            if all(str not in map(type, line) and summary(line[:-1]) == line[-1] for line in lines):
                doubts[-1] = f" is the {name} of the others, and"
    for end, cause in doubts.items():
        yield (
            f"The {'last' if end else 'first'} {kind}, {quoted(labels[end])},{cause} was read as a"
            " strategy. If it is a summary, remove it."
        )


def _payoffs(rows: Rows, place: CellPlace, blank: Fraction | None) -> list[list[Fraction | str]]:
    known: dict[str, Fraction | str] = {} if blank is None else {"": blank}
    currencies: set[str] = set()

    def payoff(cell: object, i: int, j: int) -> Fraction | str:
        try:
            if not isinstance(cell, str):
                return _number_or_formula(cell)
            if is_number(cell):
                return known.setdefault(cell, parse_number(cell))
            return known.setdefault(cell, _number_or_formula(_amount(cell, currencies)))
        except InputError as error:
            raise type(error)(f"{place(i, j)}: {error}") from None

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
    if cell == UNCALCULATED:
        raise InputError(f"the formula was never calculated; {RECALCULATE}")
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
