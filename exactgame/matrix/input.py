"""A game as a caller gives it, in a file, in lists or in an array, made into exact entries."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import fmpq

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.games import read_game
from exactgame.numbers.given import as_list, number_or_text
from exactgame.numbers.rational import to_fmpq
from exactgame.numbers.text import quoted

if TYPE_CHECKING:
    from numpy.typing import NDArray

GameLike: TypeAlias = "PathLike | Sequence[Sequence[Any]] | NDArray[Any]"


@dataclass(frozen=True)
class Heading:
    """What a game's file says besides the row player's payoffs."""

    title: str | None = None
    row_labels: tuple[str, ...] | None = None
    column_labels: tuple[str, ...] | None = None
    constant: Fraction = Fraction(0)  # what the two players' payoffs add up to
    notes: tuple[str, ...] = ()  # what was assumed or left out in reading it


@dataclass(frozen=True)
class GivenGame:
    cells: list[list[Fraction | str]]  # text where a cell is no number
    heading: Heading
    place: Callable[[int, int], str]

    @property
    def may_be_symbolic(self) -> bool:
        is_2x2 = len(self.cells) == len(self.cells[0]) == 2
        return is_2x2 and any(isinstance(cell, str) for line in self.cells for cell in line)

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
            " (only solve takes symbols, and only in a 2×2 game)"
        )


def given_game(game: GameLike) -> GivenGame:
    if isinstance(game, str | os.PathLike):
        file = read_game(game)
        constant = file.constant or Fraction(0)
        heading = Heading(file.title, file.row_labels, file.column_labels, constant, file.notes)
        return GivenGame(file.cells, heading, file.place)
    lines = as_list(game, "the game")
    rows = [as_list(line, f"row {i + 1} of the game") for i, line in enumerate(lines)]
    if not rows or not rows[0]:
        raise InputError("the game is empty; it needs at least one row and one column")
    for i, line in enumerate(rows):
        if len(line) != len(rows[0]):
            raise InputError(f"row {i + 1} has length {len(line)}, but row 1 has {len(rows[0])}")
    cells = [[_cell(cell, i, j) for j, cell in enumerate(line)] for i, line in enumerate(rows)]
    return GivenGame(cells, Heading(), _place)


def _place(i: int, j: int) -> str:
    return f"row {i + 1}, column {j + 1}"


def _cell(value: object, i: int, j: int) -> Fraction | str:
    try:
        return number_or_text(value)
    except InputError as error:
        raise type(error)(f"{_place(i, j)}: {error}") from None
