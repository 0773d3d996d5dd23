"""Which rows and cells of a game's text table are its title, its labels and its payoffs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from exactgame.errors import InputError
from exactgame.formats.text_rows import TextRows, ragged, stands_for_number
from exactgame.numbers.text import quoted

_GREEK = "alpha|beta|gamma|delta|epsilon|eps|theta|lambda|mu|nu|pi|rho|sigma|tau|phi|omega"
_SYMBOL = re.compile(rf"(?:{_GREEK}|[^\W\d_])(?:_?[0-9]++|_[^\W_])?(?!\w)")
_FORMULA = re.compile(rf"(?:{_SYMBOL.pattern}|[0-9.]++|[-+−*/^() ])++")
_OPERATOR = re.compile(r"[-+−*/^(]|\A[0-9]")
_TWO_WORDS = re.compile(r"[^\W\d] [^\W\d]")
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|row min\w*|col\w* max\w*):?", re.IGNORECASE)
_PANDAS_BLANK = "Unnamed: 0"  # what the corner above an index becomes when read and saved again

Rows = list[list[str]]


@dataclass(frozen=True)
class Block:
    """The rectangle below the titles."""

    title: str | None
    rows: Rows
    first: int  # the sheet's index of the first row
    margin: int  # blank columns to the left
    has_top: bool  # whether the first row is labels
    has_side: bool  # whether the first column is


def find_block(sheet: TextRows) -> Block:
    rows = [sheet.row(index) for index in range(len(sheet))]
    first = next(i for i in range(len(rows)) if not _is_title(rows, i, sheet.is_spaced))
    title = " ".join(filter(None, rows[0])) if first else None
    rows = _rectangle(sheet, rows[first:], first)
    margin = min(next(i for i, cell in enumerate(row) if cell) for row in rows)
    rows = [row[margin:] for row in rows]
    has_top, has_side = _find_labels(rows, sheet.place(first))
    if has_top:
        _refuse_summary(rows[0][-1], sheet.place(first))
    if has_side:
        _refuse_summary(rows[-1][0], sheet.place(len(sheet) - 1))
        _refuse_comments_like_rows(sheet, len(rows[0]))
    if has_side and sheet.is_spaced:
        _refuse_split_labels(rows[has_top:], sheet.place(first + has_top))
    return Block(title, rows, first, margin, has_top, has_side)


def counting_notes(block: Block) -> Iterator[str]:
    """Numbered labels are payoffs by the rule, which may not be what was meant."""
    rows = [row[block.has_side :] for row in block.rows[block.has_top :]]
    for kind, cells, count, is_first, is_named in (
        ("row", rows[0], len(rows), not block.has_top, block.has_side),
        ("column", [row[0] for row in rows], len(rows[0]), not block.has_side, block.has_top),
    ):
        # Two numbers count up by chance too often, unless a word or the shape hints at labels.
        is_telling = len(cells) > 2 or is_named or count == len(cells) + 1
        if is_first and count > 1 and is_telling and _is_index(cells):
            yield (
                f"The first {kind} counts from {cells[0]} to {cells[-1]}, and was read as payoffs."
                " If it is labels, remove it or use words."
            )


def _has_number(cells: list[str]) -> bool:
    return any(map(stands_for_number, cells))


def _is_title(rows: Rows, index: int, is_spaced: bool) -> bool:
    """Only a line that cannot be a row of the game, not even a spoilt one, is a title."""
    if index == len(rows) - 1:
        return False
    row, below, width = rows[index], rows[index + 1], len(rows[-1])
    words = re.findall(r"[^\s,;|]+", " ".join(row))
    if 2 * sum(map(stands_for_number, words)) > len(words):
        return False
    if len(row) > 1 and all(map(_FORMULA.fullmatch, row)):
        return False
    is_above_labels = not _has_number(below) and (len(below) != width or len(rows) - index > 3)
    if not is_spaced:
        if _has_number(row) or len(row) == width:
            return False
        is_prose = any(map(_TWO_WORDS.search, row)) and not _lacks_corner(rows[index:])
        return is_prose or is_above_labels or (sum(map(bool, row)) == 1 and len(row) < width)
    if is_above_labels and (len(row) != width or len(below) != width or width > 2):
        return True
    is_short_labelled_row = _has_side(rows[-1:]) and all(map(stands_for_number, row[1:] or row))
    return len(row) != width and not is_short_labelled_row and not _lacks_corner(rows[index:])


def _has_side(rows: Rows) -> bool:
    return not any(stands_for_number(row[0]) for row in rows)


def _lacks_corner(rows: Rows) -> bool:
    """Whether the first row is labels that start one column late, above labels or an index."""
    top, *below = rows
    if len(top) != len(below[0]) - 1 or _has_number(top) or not all(top):
        return False
    return _has_side(below) or _is_index([row[0] for row in below])


def _is_index(cells: list[str]) -> bool:
    counts = ([str(start + i) for i in range(len(cells))] for start in (0, 1))
    return len(cells) > 1 and cells in counts


def _rectangle(sheet: TextRows, rows: Rows, first: int) -> Rows:
    if len(rows) > 1 and _lacks_corner(rows):
        rows = [["", *rows[0]], *rows[1:]]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for index, row in enumerate(rows, start=first):
        if len(row) > width or max(len(row), sheet.widths[index]) < width:
            raise ragged(sheet.place(index), len(row), width)
    return [row + [""] * (width - len(row)) for row in rows]


def _find_labels(rows: Rows, place: str) -> tuple[bool, bool]:
    """A first row or column is labels only if none of its cells is a number, the corner aside."""
    corner, top, side = rows[0][0], rows[0][1:], [row[0] for row in rows[1:]]
    has_top, has_side = bool(side) and not _has_number(top), bool(top) and not _has_number(side)
    if not (has_top and has_side and top and side):
        if corner in ("", _PANDAS_BLANK) and top and side:
            raise InputError(
                f"{place}: the corner is {quoted(corner) if corner else 'blank'}, but the labels"
                " beside it include numbers, which could be payoffs; use words or no labels"
                " (pandas: header=False, index=False)"
            )
        # With one line of labels the corner is among them, so a number there makes it payoffs.
        if stands_for_number(corner):
            has_top = has_side = False
    return _allowing_for_symbols(rows, has_top, has_side, place)


def _allowing_for_symbols(
    rows: Rows, has_top: bool, has_side: bool, place: str
) -> tuple[bool, bool]:
    """Take back labels that are entries of a 2×2 game with symbols."""
    top, side = len(rows) - 2, len(rows[0]) - 2  # the labels that would leave a 2×2
    if not (0 <= top <= has_top and 0 <= side <= has_side) or (top, side) == (has_top, has_side):
        return has_top, has_side
    entries = [cell for row in rows[top:] for cell in row[side:]]
    payoffs = [cell for row in rows[has_top:] for cell in row[has_side:]]
    doubtful = [cell for cell in entries if not stands_for_number(cell)]
    if not all(entries) or not rows[0][0]:
        return has_top, has_side
    if all(map(stands_for_number, payoffs)):
        if not all(map(_FORMULA.fullmatch, doubtful)):
            return has_top, has_side
        if len(payoffs) > 1 and not any(map(_OPERATOR.search, doubtful)):
            raise InputError(
                f"{place}: {' and '.join(map(quoted, doubtful))} could be labels or symbols;"
                f" write a symbol as ({doubtful[0][:20]}), or label both sides with a blank corner"
            )
    return bool(top), bool(side)


def _refuse_comments_like_rows(sheet: TextRows, width: int) -> None:
    for line, (label, *cells) in ((n, row) for n, row in sheet.comments.items() if row):
        if label.isdecimal() and len(cells) == width - 1 and all(map(stands_for_number, cells)):
            raise InputError(
                f"{sheet.name}, line {line}: this could be a comment or a row labelled"
                f" {quoted('#' + label)}; delete the line, or put the label in quotes"
            )


def _refuse_summary(label: str, place: str) -> None:
    if _TOTAL.fullmatch(label):
        raise InputError(
            f"{place}: {quoted(label)} looks like a summary, not a strategy; remove it or rename it"
        )


def _refuse_split_labels(rows: Rows, place: str) -> None:
    """Between spaces, `Plan 1` and `Plan 2` would give the game a column of its own."""
    if len({row[0] for row in rows}) == 1 and _is_index([row[1] for row in rows]):
        raise InputError(
            f"{place}: {quoted(' '.join(rows[0][:2]))} could be one label; put labels in quotes,"
            " or make them differ"
        )
