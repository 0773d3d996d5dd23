"""Which lines of a text table are titles, and whether its first row and column are labels."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise

from exactgame.errors import InputError
from exactgame.formats.delimiters import CURRENCY
from exactgame.formats.payoffs.game import LABELS, Layout
from exactgame.formats.payoffs.grid import Grid
from exactgame.formats.text_rows import TextRows, ragged, stands_for_number
from exactgame.numbers.text import quoted

BLANK_CORNERS = ("", "Unnamed: 0")  # pandas writes the second after reading the first

_MAX_TITLES = 100
_GREEK = "alpha|beta|gamma|delta|epsilon|eps|theta|lambda|mu|nu|pi|rho|sigma|tau|phi|omega"
_SYMBOL = rf"(?:{_GREEK}|[^\W\d_])(?:_?[0-9]++|_[^\W_])?(?!\w)"
_FORMULA = re.compile(rf"(?:{_SYMBOL}|[0-9.]++|[-+−*/^() ])++")
_OPERATOR = re.compile(r"[-+−*/^(]|\A[0-9]")
_TWO_WORDS = re.compile(r"[^\W\d] [^\W\d]")

_Rows = list[list[str]]


def text_grid(sheet: TextRows, layout: Layout) -> Grid:
    rows = [sheet.row(index) for index in range(len(sheet))]
    masked = _with_words_for_amounts(rows)  # what the guesses below look at
    first = _count_titles(masked, sheet, layout)
    rows, masked = rows[first:], masked[first:]
    if _lacks_corner(masked, layout):
        rows[0], masked[0] = ["", *rows[0]], ["", *masked[0]]
    width = _width(rows, sheet, first)
    margin = min(next(j for j, cell in enumerate(row) if cell) for row in rows)
    rows, masked = ([(r + [""] * width)[margin:width] for r in each] for each in (rows, masked))
    if layout.labels:
        has_top, has_left = layout.sides
    elif layout.pairs:  # a header, and the index that R and pandas add
        is_indexed = len(rows[0]) == 4 and rows[0][0] in BLANK_CORNERS
        has_top = is_indexed or not (rows[0][-1] == "" or stands_for_number(rows[0][-1]))
        has_left = is_indexed or (len(rows[0]) == 4 and counts([r[0] for r in rows[has_top:]]))
    else:
        has_top, has_left = _allowing_for_symbols(masked, *_guess(masked), sheet.place(first))

    def place(i: int, j: int) -> str:
        return f"{sheet.place(first + i)}, cell {margin + j + 1}"

    title = " ".join(filter(None, sheet.row(0))) if first else None
    return Grid(rows, place, has_top, has_left, title)


def counts(cells: Sequence[object]) -> bool:
    """Whether the cells are 0, 1, ... or 1, 2, ..."""
    return len(cells) > 1 and any(all(c == str(k) for k, c in enumerate(cells, n)) for n in (0, 1))


def has_number(cells: Iterable[str]) -> bool:
    return any(map(stands_for_number, cells))


def _with_words_for_amounts(rows: _Rows) -> _Rows:
    """Where only a first row or column has cells like `10%`, they may be labels, as words are."""
    filled = (list(filter(None, row)) for row in rows)
    has_units = [has_unit("".join(cells[1:] or cells)) for cells in filled]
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


def _count_titles(rows: _Rows, sheet: TextRows, layout: Layout) -> int:
    """Only a line that cannot be a row of the game, not even a spoilt one, is a title."""
    width, has_left = len(rows[-1]), not has_number(rows[-1][:1])
    if not sheet.is_spaced:  # the last row may end in blank cells
        width = max([width, *(len(row) for row in rows if has_number(row))])
    for index, (row, below) in enumerate(pairwise(rows[: _MAX_TITLES + 1])):
        words = re.findall(r"[^\s,;|]+", " ".join(row))
        is_mostly_numbers = 2 * sum(map(stands_for_number, words)) > len(words)
        if is_mostly_numbers or (len(row) > 1 and all(map(_FORMULA.fullmatch, row))):
            return index
        fits = len(row) == width or (has_left and len(row) == sheet.widths[-1])
        may_be_labels = fits or _lacks_corner(rows[index:], layout)
        # Words below are the labels, unless they could be a row of a 2×2 game with symbols.
        is_above_labels = not has_number(below) and (len(below) != width or index + 3 < len(rows))
        if sheet.is_spaced:  # spaces cut a title into cells, so only its length tells
            is_short_row = has_left and all(map(stands_for_number, row[1:] or row))
            is_above_labels &= not len(row) == len(below) == width <= 2
            is_title = is_above_labels or not (may_be_labels or is_short_row)
        else:
            is_prose = any(map(_TWO_WORDS.search, row)) and not may_be_labels
            is_one_cell = sum(map(bool, row)) == 1 and len(row) < width
            is_title = (is_prose or is_one_cell or is_above_labels) and not (
                fits or has_number(row)
            )
        if not is_title:
            return index
    return min(len(rows) - 1, _MAX_TITLES)


def _lacks_corner(rows: _Rows, layout: Layout) -> bool:
    """Whether the first row is labels that start one column late, as R and pandas print them."""
    top, left = rows[0], [row[0] for row in rows[1:]]
    is_one_short = bool(left) and len(top) + 1 == len(rows[1]) == max(map(len, rows)) and all(top)
    if not is_one_short or layout.labels in ("none", "left") or (layout.pairs and len(top) != 3):
        return False
    if layout.labels == "both" or (counts(top) and counts(left) and top[0] == left[0]):
        return True
    return not has_number(top) and (counts(left) or not has_number(left))


def _width(rows: _Rows, sheet: TextRows, first: int) -> int:
    """That of the longest row, which every line must reach, if only with blank cells."""
    width = max(map(len, rows))
    reached = [max(len(row), sheet.widths[first + i]) for i, row in enumerate(rows)]
    if min(reached) >= width:
        return width
    if len(rows[0]) <= 2 and all(map(str.isdecimal, rows[0])) and str(width) in rows[0]:
        raise InputError(f"{sheet.place(first)}: if this is the game's size, delete the line")
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    odd = next(i for i, row in enumerate(rows) if len(row) > usual or reached[i] < usual)
    raise ragged(sheet.place(first + odd), len(rows[odd]), usual)


def _guess(rows: _Rows) -> tuple[bool, bool]:
    """A first row or column is labels if it has no number, and both are beside a blank corner."""
    corner, top, left = rows[0][0], rows[0][1:], [row[0] for row in rows[1:]]
    has_top, has_left = bool(left) and not has_number(top), bool(top) and not has_number(left)
    if (has_top and has_left) or (top and left and corner in BLANK_CORNERS):
        return True, True
    # With one line of labels the corner is among them, so a number there makes it payoffs.
    return (False, False) if stands_for_number(corner) else (has_top, has_left)


def _allowing_for_symbols(
    rows: _Rows, has_top: bool, has_left: bool, place: str
) -> tuple[bool, bool]:
    """Take back labels that are entries of a 2×2 game with symbols."""
    top, left = len(rows) - 2, len(rows[0]) - 2  # the labels that would leave a 2×2
    if not (0 <= top <= has_top and 0 <= left <= has_left) or (top, left) == (has_top, has_left):
        return has_top, has_left
    entries = [cell for row in rows[top:] for cell in row[left:]]
    payoffs = [cell for row in rows[has_top:] for cell in row[has_left:]]
    words = [cell for cell in entries if not stands_for_number(cell)]
    only_numbers = all(map(stands_for_number, payoffs))
    if not all([rows[0][0], *entries]) or (
        only_numbers and not all(map(_FORMULA.fullmatch, words))
    ):
        return has_top, has_left
    if only_numbers and len(payoffs) > 1 and not any(map(_OPERATOR.search, words)):
        raise InputError(
            f"{place}: {' and '.join(map(quoted, words))} could be labels or symbols; give --labels"
            f" {LABELS[has_top + 2 * has_left]} or --labels {LABELS[top + 2 * left]}"
        )
    return bool(top), bool(left)
