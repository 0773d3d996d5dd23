"""A matrix game as it was given, and what a user may state about its layout."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from flint import fmpq

from exactgame.errors import InputError, placed
from exactgame.formats.cell_table import Sides
from exactgame.numbers.rational import to_fmpq
from exactgame.numbers.text import NumberLike, as_spelled, quoted

Labels: TypeAlias = Literal["none", "top", "left", "both"]
CellPlace: TypeAlias = Callable[[int, int], str]  # what messages call a cell, by row and column

LABELS: tuple[Labels, ...] = get_args(Labels)
_SIDES = {name: Sides(name in ("top", "both"), name in ("left", "both")) for name in LABELS}


@dataclass(frozen=True)
class Layout:
    labels: Labels | None = None
    pairs: bool = False
    blank: Fraction | None = None

    @classmethod
    def stated(cls, labels: Labels | None, pairs: bool, blank: NumberLike | None) -> "Layout":
        if labels is not None and labels not in LABELS:
            raise InputError(f"labels must be none, top, left or both, not {quoted(str(labels))}")
        with placed("--blank"):
            return cls(labels, pairs, None if blank is None else as_spelled(blank))

    @property
    def sides(self) -> Sides:
        return _SIDES[self.labels or "none"]

    def require_unstated(self, reason: str) -> None:
        if self != UNSTATED:
            raise InputError(f"{reason}; leave out --labels, --pairs and --blank")


UNSTATED = Layout()


def option_for(sides: Sides) -> str:
    return next(f"--labels {name}" for name in LABELS if _SIDES[name] == sides)


@dataclass(frozen=True)
class Heading:
    """What is known of a game besides the row player's payoffs."""

    title: str | None = None
    row_labels: tuple[str, ...] | None = None
    column_labels: tuple[str, ...] | None = None
    constant: Fraction = Fraction(0)  # what the two players' payoffs add up to
    notes: tuple[str, ...] = ()  # what was assumed or left out in reading it
    reading: str = ""  # a sentence on its shape and layout


@dataclass(frozen=True)
class MatrixGame:
    """The row player's payoffs: a rectangle with at least one cell and no blank one."""

    cells: list[list[Fraction | str]]  # a str is no number, but may be a formula with symbols
    heading: Heading
    place: CellPlace

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    @property
    def may_be_symbolic(self) -> bool:
        return self.shape == (2, 2) and any(str in map(type, line) for line in self.cells)

    def payoffs(self) -> list[list[fmpq]]:
        """The entries, all of which must be numbers."""
        # A reader gives equal cells one object, and `id` is far quicker than a Fraction's hash.
        distinct = {id(cell): cell for line in self.cells for cell in line}
        exact = {key: self._number(cell) for key, cell in distinct.items()}
        return [[exact[id(cell)] for cell in line] for line in self.cells]

    def _number(self, cell: Fraction | str) -> fmpq:
        if not isinstance(cell, str):
            return to_fmpq(cell)
        i, j = next((i, line.index(cell)) for i, line in enumerate(self.cells) if cell in line)
        raise InputError(
            f"{self.place(i, j)}: {quoted(cell)} is not a number; write it like 3, -0.25 or 5/9"
            f"{'' if i and j else ', or give --labels if it is a label'}"
            " (only solve takes symbols, and only in a 2×2 game)"
        )
