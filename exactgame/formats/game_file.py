"""A matrix game as a file gives it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True)
class GameFile:
    """The row player's payoffs: a rectangle with at least one cell and no blank one."""

    cells: list[list[Fraction | str]]  # a str is no number, but may be a formula with symbols
    place: Callable[[int, int], str] = field(compare=False, repr=False)  # of cells[i][j]
    row_labels: tuple[str, ...] | None = None
    column_labels: tuple[str, ...] | None = None
    title: str | None = None
    constant: Fraction | None = None  # the sum of both players' payoffs, where a file has both
    notes: tuple[str, ...] = ()  # what the reader assumed or left out
