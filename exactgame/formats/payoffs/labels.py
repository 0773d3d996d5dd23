"""Where a game starts in a text table, and whether its first row and column are labels."""

import re
from dataclasses import replace
from itertools import compress, pairwise

from exactgame.errors import InputError
from exactgame.formats import margins
from exactgame.formats.cell_kinds import (
    CURRENCY,
    counts,
    has_number,
    is_mostly_numbers,
    stands_for_number,
)
from exactgame.formats.cell_table import NO_LABELS, CellTable, Rows, Sides, filled
from exactgame.formats.payoffs.game import Layout, option_for
from exactgame.numbers.text import quoted

BLANK_CORNERS = ("", "Unnamed: 0")  # pandas writes the second after reading the first

_MAX_TITLES = 100
_GREEK = "alpha|beta|gamma|delta|epsilon|eps|theta|lambda|mu|nu|pi|rho|sigma|tau|phi|omega"
_SYMBOL = rf"(?:{_GREEK}|[^\W\d_])(?:_?[0-9]++|_[^\W_])?(?!\w)"
_FORMULA = re.compile(rf"(?:{_SYMBOL}|[0-9.]++|[-+−*/^() ])++")
_OPERATOR = re.compile(r"[-+−*/^(]|\A[0-9]")
_TWO_WORDS = re.compile(r"[^\W\d] [^\W\d]")


def find_payoffs(table: CellTable, layout: Layout) -> CellTable:
    """The rectangle of the payoffs and their labels."""
    masked = _with_words_for_amounts(list(map(filled, table.rows)))
    first = _count_titles(masked, table, layout)
    table = margins.without_titles(table, first)
    if _lacks_corner(masked[first:], layout):
        table = table.with_corner()
    top, width = table.rows[0], len(filled(table.rows[-1]))
    if len(top) < width and str(width) in top and len(top) <= 2:
        raise InputError(f"{table.place(0)}: if this is the game's size, delete the line")
    table = margins.without_margins(table)
    table.require_width(max(map(len, table.rows)))
    if layout.labels:
        return replace(table, labels=layout.sides)
    if layout.pairs:
        return replace(table, labels=_header_and_index(table.rows))
    rows = _with_words_for_amounts(table.rows)
    return replace(table, labels=_allowing_for_symbols(rows, _guess(rows), table.place(0)))


def _with_words_for_amounts(rows: Rows) -> Rows:
    """Where only a first row or column has cells like `10%`, they may be labels, as words are."""
    has_units = [has_unit("".join(row[1:] or row)) for row in rows]
    # Units in the last row, or in two rows, are on payoffs.
    if has_units[-1] or sum(map(has_number, compress(rows, has_units))) > 1:
        return rows
    return [
        ["word" if has_unit(cell) and stands_for_number(cell) else cell for cell in row]
        if has_unit("".join(row))
        else row
        for row in rows
    ]


def has_unit(text: str) -> bool:
    # The first test is far quicker, and settles it for a long row of plain numbers.
    return bool(text.strip("0123456789.+-e/")) and ("%" in text or bool(CURRENCY.search(text)))


def _count_titles(rows: Rows, table: CellTable, layout: Layout) -> int:
    """Only a line that cannot be a row of the game, not even a spoilt one, is a title."""
    width, has_left = len(rows[-1]), not has_number(rows[-1][:1])
    for index, (row, below) in enumerate(pairwise(rows[: _MAX_TITLES + 1])):
        if is_mostly_numbers(row) or (len(row) > 1 and all(map(_FORMULA.fullmatch, row))):
            return index
        fits = len(row) == width or (has_left and len(row) == len(table.rows[-1]))
        may_be_labels = fits or _lacks_corner(rows[index:], layout)
        # Words below are the labels, unless they could be a row of a 2×2 game with symbols.
        is_above_labels = not has_number(below) and (len(below) != width or index + 3 < len(rows))
        if table.is_spaced:  # spaces cut a title into cells, so only its length tells
            is_short_row = has_left and all(map(stands_for_number, row[1:] or row))
            is_narrow = len(row) == len(below) == width <= 2  # one slip makes a row all words
            is_title = (is_above_labels and not is_narrow) or not (may_be_labels or is_short_row)
        else:
            is_prose = any(map(_TWO_WORDS.search, row)) and not may_be_labels
            is_one_cell = sum(map(bool, row)) == 1 and len(row) < width
            may_be_row = fits or has_number(row)
            is_title = (is_prose or is_one_cell or is_above_labels) and not may_be_row
        if not is_title:
            return index
    return min(len(rows) - 1, _MAX_TITLES)


def _lacks_corner(rows: Rows, layout: Layout) -> bool:
    if layout.labels in ("none", "left") or (layout.pairs and len(rows[0]) != 3):
        return False
    return margins.is_one_short(rows) if layout.labels == "both" else margins.lacks_corner(rows)


def _header_and_index(pairs: Rows) -> Sides:
    """Whether lines of row, column and payoff have a header, and an index as R and pandas add."""
    first, has_extra_column = pairs[0], len(pairs[0]) == 4
    if has_extra_column and first[0] in BLANK_CORNERS:
        return Sides(top=True, left=True)
    has_header = first[-1] != "" and not stands_for_number(first[-1])
    return Sides(has_header, has_extra_column and counts([row[0] for row in pairs[has_header:]]))


def _guess(rows: Rows) -> Sides:
    """A first row or column is labels if it has no number, and both are beside a blank corner."""
    corner, top, left = rows[0][0], rows[0][1:], [row[0] for row in rows[1:]]
    sides = Sides(bool(left) and not has_number(top), bool(top) and not has_number(left))
    if all(sides) or (top and left and corner in BLANK_CORNERS):
        return Sides(top=True, left=True)
    # With one line of labels the corner is among them, so a number there makes it payoffs.
    return NO_LABELS if stands_for_number(corner) else sides


def _allowing_for_symbols(rows: Rows, guess: Sides, place: str) -> Sides:
    """Take back labels that are entries of a 2×2 game with symbols."""
    height, width = len(rows), len(rows[0])
    if not (2 <= height <= 2 + guess.top and 2 <= width <= 2 + guess.left):
        return guess
    square = Sides(height == 3, width == 3)  # the labels that leave a 2×2 game
    entries = [cell for row in rows[-2:] for cell in row[-2:]]
    if square == guess or "" in (rows[0][0], *entries):
        return guess
    payoffs = [cell for row in rows[guess.top :] for cell in row[guess.left :]]
    if not all(map(stands_for_number, payoffs)):
        return square
    words = [cell for cell in entries if not stands_for_number(cell)]
    if not all(map(_FORMULA.fullmatch, words)):
        return guess
    if len(payoffs) > 1 and not any(map(_OPERATOR.search, words)):
        raise InputError(
            f"{place}: {' and '.join(map(quoted, words))} could be labels or symbols; give"
            f" {option_for(guess)} or {option_for(square)}"
        )
    return square
