"""The other ways in which a text table may have been meant: each gets a note, or a refusal."""

import re
from collections.abc import Iterator

from exactgame.errors import InputError
from exactgame.formats.cell_kinds import CURRENCY, counts, has_number, stands_for_number
from exactgame.formats.cell_table import CellTable, Sides, filled
from exactgame.formats.payoffs.game import Layout, option_for
from exactgame.formats.payoffs.labels import BLANK_CORNERS, has_unit
from exactgame.numbers.text import quoted

_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|row min\w*|col\w* max\w*):?", re.IGNORECASE)
_LAST_THREE_DIGITS = re.compile(r"0[0-9]{2}(?:\.[0-9]*)?")


def doubts(table: CellTable, layout: Layout) -> Iterator[str]:
    has_top, has_left = table.labels
    labels, numbers = (table.column(index)[has_top:] for index in (0, 1))
    if has_left and table.is_spaced and len(set(labels)) == 1 and counts(numbers):
        raise InputError(
            f"{table.place(has_top)}: {quoted(f'{labels[0]} {numbers[0]}')} could be one label;"
            " put labels in quotes, or make them differ"
        )
    yield from _comments_that_may_be_rows(table)
    if layout.blank is not None and (table.left_margin or table.right_margin):
        yield "Blank columns at the side were skipped. If they are strategies, label them."
    if layout.pairs:
        return
    payoffs = {cell for row in table.rows[has_top:] for cell in row[has_left + 1 :]}
    if piece := min(filter(_LAST_THREE_DIGITS.fullmatch, payoffs), default=""):
        yield f"{quoted(piece)} was read as a payoff. If it follows thousands, join it to them."
    if layout.labels is None:
        yield from _labels_that_may_be_payoffs(table, layout)
        yield from _payoffs_that_may_be_labels(table)
        yield from _lines_that_may_be_no_rows(table)


def _labels_that_may_be_payoffs(table: CellTable, layout: Layout) -> Iterator[str]:
    has_top, has_left = table.labels
    top, left = table.rows[0] if has_top else (), table.column(0) if has_left else ()
    as_read = option_for(table.labels)
    for labels, row in (top, 0), (left, -1):
        if labels and _TOTAL.fullmatch(labels[-1]):
            raise InputError(
                f"{table.place(row)}: {quoted(labels[-1])} looks like a summary, not a strategy;"
                f" remove it, or give {as_read}"
            )
    numbers = list(filter(stands_for_number, [*top, *left]))
    refused = list(filter(CURRENCY.search, numbers))
    if has_top and has_left and top[0] in BLANK_CORNERS:
        if not (has_number(top) and has_number(left)) or (counts(top[1:]) and counts(left[1:])):
            return
        # The corner may also be a payoff that is missing.
        is_odd = any(len(set(line)) < len(line) or "-" in "".join(line) for line in (top, left))
        refused = numbers if is_odd or layout.blank is not None else []
    if numbers:
        words_only = Sides(has_top and not has_number(top), has_left and not has_number(left))
        number = quoted((refused or numbers)[0])
        doubt = f"{number} could be a label ({as_read}) or a payoff ({option_for(words_only)})"
        if refused:
            raise InputError(f"{table.place(0)}: {doubt}; say which")
        yield f"{doubt}, and was read as a label."


def _payoffs_that_may_be_labels(table: CellTable) -> Iterator[str]:
    has_top, has_left = table.labels
    top, left = table.rows[0][has_left:], table.column(0)[has_top:]
    is_numbered = counts(top[1:]) and counts(left[1:])
    for kind, side, line, across, is_labels in (
        ("row", "top", top, left, has_top),
        ("column", "left", left, top, has_left),
    ):
        # Two numbers count up by chance too often, unless the shape hints at labels.
        is_counting = counts(line) and (len(line) > 2 or len(across) == 3 or has_top or has_left)
        has_own_unit = has_unit(line[-1]) and not has_unit(table.rows[-1][-1])
        is_doubtful = has_top or has_left or is_counting or is_numbered or has_own_unit
        if is_doubtful and not is_labels and len(across) > 1:
            counting = f" counts from {line[0]} to {line[-1]}, and" if is_counting else ""
            yield (
                f"The first {kind}{counting} was read as payoffs. If it is labels, give --labels"
                f" {'both' if has_top or has_left else side + ' or both'}; if not,"
                f" {option_for(table.labels)}."
            )


def _lines_that_may_be_no_rows(table: CellTable) -> Iterator[str]:
    has_top, has_left = table.labels
    top, lines, height = tuple(table.rows[0]), table.lines, len(table.rows)
    # A first line such as "3" or "3 2" may state the size of the matrix below. Only in a table of
    # one or two columns can it pass for payoffs. Below it may be one matrix, or both players'.
    heights = [f"{rows:g}" for rows in (height - 1, (height - 1) / 2) if rows >= 2]
    gaps = [i for i in range(2, height) if lines[i] > lines[i - 1] + 1]
    title_line = max(table.titles, default=0)
    has_numbered_rows = has_left and has_number(table.column(0)[1:]) and not has_number(top)
    if any(top in ((rows,), (rows, "2"), ("2", rows)) for rows in heights):
        yield (
            f"Line {lines[0]} may be the game's size, and was read as payoffs. If it is a size,"
            " delete any second matrix and give --labels top; if not, give --labels none."
        )
    elif gaps == [height / 2] and (not has_top or table.rows[gaps[0]] == top):
        yield f"If line {lines[gaps[0]]} starts the other player's matrix, delete that matrix."
    elif not has_top and title_line and 1 < len(table.titles[title_line]) == len(top) - 1:
        yield f"If line {title_line} names the columns, give --labels both."
    elif has_top and (len(top) == 1 or (table.is_spaced and has_numbered_rows)):
        yield f"Line {lines[0]} was read as labels. If it is a title, start it with #."


def _comments_that_may_be_rows(table: CellTable) -> Iterator[str]:
    """A label such as `#1` or `#blue` makes its row a comment."""
    has_left, width = table.labels.left, len(table.rows[0])
    for line, comment in table.comments.items():
        cells = comment[: max(width, len(filled(comment)))]
        payoffs = [cell.replace(",", ".") for cell in cells[has_left - width :] if cell]
        if len(cells) < width or not payoffs or not all(map(stands_for_number, payoffs)):
            continue
        if has_left and len(cells) == width and cells[0].isdecimal():
            raise InputError(
                f"{table.name}, line {line}: this could be a comment or a row labelled"
                f" {quoted('#' + cells[0])}; delete the line, or put the label in quotes"
            )
        way = "put its label in quotes" if has_left else "remove the #"
        yield f"Line {line} was skipped as a comment. If it is a row, {way}."
