"""What each player can guarantee without mixing. The value lies between the two."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from flint import fmpq

_Payoff = TypeVar("_Payoff", int, fmpq)

PureBounds: TypeAlias = tuple[fmpq, fmpq]  # the maximin and the minimax


def maximin(rows: Sequence[Sequence[_Payoff]]) -> tuple[int, _Payoff]:
    """The first row whose least entry is greatest, and that entry."""
    best, floor = 0, min(rows[0])
    for i, line in enumerate(rows):
        if all(entry > floor for entry in line):  # most rows drop out after a few entries
            best, floor = i, min(line)
    return best, floor


def minimax(rows: Sequence[Sequence[_Payoff]]) -> tuple[int, _Payoff]:
    """The first column whose greatest entry is least, and that entry."""
    best, ceiling = 0, max(line[0] for line in rows)
    for j in range(len(rows[0])):
        if all(line[j] < ceiling for line in rows):
            best, ceiling = j, max(line[j] for line in rows)
    return best, ceiling
