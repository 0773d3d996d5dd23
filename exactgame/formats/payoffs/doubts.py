"""The other ways in which a text table may have been meant: each gets a note, or a refusal."""

import re
from collections.abc import Iterator

from exactgame.errors import InputError
from exactgame.formats.delimiters import CURRENCY, DECIMAL_COMMAS
from exactgame.formats.payoffs.game import LABELS, Layout
from exactgame.formats.payoffs.grid import Grid
from exactgame.formats.payoffs.labels import BLANK_CORNERS, counts, has_number, has_unit
from exactgame.formats.text_rows import TextRows, stands_for_number
from exactgame.numbers.text import quoted

_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|row min\w*|col\w* max\w*):?", re.IGNORECASE)
_LAST_THREE_DIGITS = re.compile(r"0[0-9]{2}(?:\.[0-9]*)?")


def doubts(sheet: TextRows, grid: Grid, layout: Layout) -> Iterator[str]:
    first, width = len(sheet) - len(grid.rows), len(grid.rows[0])
    yield from sheet.notes(range(first))
    if grid.has_left:
        _refuse_lost_labels(sheet, grid)
    if any(note.startswith(DECIMAL_COMMAS) for note in sheet.file_notes):
        yield "If the cells are pairs of payoffs, give only the row player's."
    rows = grid.rows[grid.has_top :] if sheet.delimiter in ", " and not layout.pairs else []
    payoffs = {str(cell) for row in rows for cell in row[grid.has_left + 1 :]}
    if piece := min(filter(_LAST_THREE_DIGITS.fullmatch, payoffs), default=""):
        yield f"{quoted(piece)} was read as a payoff. If it follows thousands, join it to them."
    if layout.blank is not None and min(sheet.widths[first:]) > width:
        yield "Blank columns at the side were skipped. If they are strategies, label them."
    if layout.labels is None and not layout.pairs:
        top, left = [str(cell) for cell in grid.rows[0]], [str(row[0]) for row in grid.rows]
        yield from _labels_that_may_be_payoffs(sheet, grid, top, left, layout)
        yield from _payoffs_that_may_be_labels(grid, top, left)
        yield from _lines_that_may_be_no_rows(sheet, grid, top)


def _lines_that_may_be_no_rows(sheet: TextRows, grid: Grid, top: list[str]) -> Iterator[str]:
    height = len(grid.rows)
    lines, titles = sheet.lines[-height:], sheet.lines[:-height]
    heights = [f"{rows:g}" for rows in (height - 1, (height - 1) / 2) if rows >= 2]
    if any(sorted(top) in ([rows], sorted([rows, "2"])) for rows in heights):
        yield (
            f"Line {lines[0]} may be the game's size, and was read as payoffs. If it is a size,"
            " delete any second matrix and give --labels top; if not, give --labels none."
        )
    elif [i for i in range(2, height) if lines[i] > lines[i - 1] + 1] == [height / 2]:
        yield f"If line {lines[height // 2]} starts the other player's matrix, delete that matrix."
    elif titles and not grid.has_top and len(sheet.row(len(titles) - 1)) == len(top) - 1 > 1:
        yield f"If line {titles[-1]} names the columns, give --labels both."


def _labels_that_may_be_payoffs(
    sheet: TextRows, grid: Grid, top: list[str], left: list[str], layout: Layout
) -> Iterator[str]:
    place = sheet.place(-len(left))
    top, left = top * grid.has_top, left * grid.has_left
    as_read = f"--labels {LABELS[grid.has_top + 2 * grid.has_left]}"
    for labels, line in (top, place), (left, sheet.place(-1)):
        if labels and _TOTAL.fullmatch(labels[-1]):
            raise InputError(
                f"{line}: {quoted(labels[-1])} looks like a summary, not a strategy; remove it, or"
                f" give {as_read}"
            )
    numbers = list(filter(stands_for_number, top + left))
    refused = list(filter(CURRENCY.search, numbers))
    if top and left and top[0] in BLANK_CORNERS:
        if not (has_number(top) and has_number(left)) or (counts(top[1:]) and counts(left[1:])):
            return
        # The corner may also be a payoff that is missing.
        is_odd = any(len(set(line)) < len(line) or "-" in "".join(line) for line in (top, left))
        refused = numbers if is_odd or layout.blank is not None else []
    if numbers:
        keeps_top, keeps_left = (bool(line) and not has_number(line) for line in (top, left))
        other = f"--labels {LABELS[keeps_top + 2 * keeps_left]}"
        number = quoted((refused or numbers)[0])
        doubt = f"{number} could be a label ({as_read}) or a payoff ({other})"
        if refused:
            raise InputError(f"{place}: {doubt}; say which")
        yield f"{doubt}, and was read as a label."


def _payoffs_that_may_be_labels(grid: Grid, top: list[str], left: list[str]) -> Iterator[str]:
    top, left = top[grid.has_left :], left[grid.has_top :]
    as_read, is_one_sided = LABELS[grid.has_top + 2 * grid.has_left], grid.has_top != grid.has_left
    for kind, side, line, across, is_labels in (
        ("row", "top", top, left, grid.has_top),
        ("column", "left", left, top, grid.has_left),
    ):
        # Two numbers count up by chance too often, unless the shape hints at labels.
        is_counting = counts(line) and (len(line) > 2 or len(across) == 3 or is_one_sided)
        is_numbered = counts(line[1:]) and counts(across[1:])
        has_own_unit = has_unit(line[-1]) and not has_unit(str(grid.rows[-1][-1]))
        is_doubtful = is_one_sided or is_counting or is_numbered or has_own_unit
        if is_doubtful and not is_labels and len(across) > 1:
            counting = f" counts from {line[0]} to {line[-1]}, and" if is_counting else ""
            yield (
                f"The first {kind}{counting} was read as payoffs. If it is labels, give --labels"
                f" {'both' if is_one_sided else side + ' or both'}; if not, --labels {as_read}."
            )


def _refuse_lost_labels(sheet: TextRows, grid: Grid) -> None:
    """A label `#1` would make its row a comment, and spaces would split `Plan 1` in two."""
    for line, (label, *cells) in ((n, row) for n, row in sheet.comments.items() if row):
        is_row = len(cells) == len(grid.rows[0]) - 1 and all(map(stands_for_number, cells))
        if is_row and label.isdecimal():
            raise InputError(
                f"{sheet.name}, line {line}: this could be a comment or a row labelled"
                f" {quoted('#' + label)}; delete the line, or put the label in quotes"
            )
    rows = grid.rows[grid.has_top :]
    if sheet.is_spaced and len({r[0] for r in rows}) == 1 and counts([r[1] for r in rows if r[1:]]):
        label = quoted(f"{rows[0][0]} {rows[0][1]}")
        raise InputError(
            f"{sheet.place(-len(rows))}: {label} could be one label; put labels in quotes, or make"
            " them differ"
        )
