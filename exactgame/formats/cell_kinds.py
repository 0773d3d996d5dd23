"""What the text in a cell, or in a line of cells, looks like."""

import re
from collections.abc import Iterable, Sequence

from exactgame.numbers.text import is_not_finite, is_number

CURRENCY = re.compile(r" ?(?:\b[A-Z]{1,2}\$|[$¢-¥₠-₿]|USD|EUR|GBP|CHF|JPY|CNY) ?")

_FORMATTED = re.compile(  # as spreadsheets show numbers: 1,200.5 and, for negatives, (2) and 2-
    r"[-+−(]?\d{1,3}(?:[.,'\s]\d{3})++(?:[.,]\d++)?[-)]?|\([\d.]++\)|\d[\d.,]*+-"
)


def stands_for_number(cell: str) -> bool:
    """Whether the cell is a number, an amount, or what programs print in place of one."""
    cell = CURRENCY.sub("", cell)
    return is_number(cell) or is_not_finite(cell) or bool(_FORMATTED.fullmatch(cell))


def has_number(cells: Iterable[str]) -> bool:
    return any(map(stands_for_number, cells))


def is_mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether numbers outweigh words, even if the line was not split as it was meant."""
    words = re.findall(r"[^\s,;|]+", " ".join(cells))
    return 2 * sum(map(stands_for_number, words)) > len(words)


def is_number_with_either_mark(cell: str) -> bool:
    return is_number(CURRENCY.sub("", cell).replace(",", ".", 1))


def is_several_numbers(cell: str) -> bool:
    """Whether only spaces part numbers in the cell, as in `1 000` or `0 3 0.25`."""
    pieces = cell.split()
    return len(pieces) > 1 and all(map(is_number_with_either_mark, pieces))


def counts(cells: Sequence[object]) -> bool:
    """Whether the cells are 0, 1, ... or 1, 2, ..."""
    return len(cells) > 1 and any(all(c == str(k) for k, c in enumerate(cells, n)) for n in (0, 1))
