"""A matrix game as a caller gives it: lists, an array, a pandas frame or dictionaries."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.cell_kinds import stands_for_number
from exactgame.formats.cell_table import CellTable, Sides, table_of_lists
from exactgame.formats.payoffs.game import Layout, MatrixGame
from exactgame.formats.payoffs.grid import game_of
from exactgame.formats.payoffs.labels import BLANK_CORNERS
from exactgame.numbers.given import as_list
from exactgame.numbers.text import quoted

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Frame(Protocol):
    """A pandas DataFrame, without importing pandas."""

    @property
    def iloc(self) -> Any: ...
    @property
    def index(self) -> Any: ...
    @property
    def columns(self) -> Any: ...


MatrixLike: TypeAlias = "Sequence[Sequence[Any]] | NDArray[Any] | Frame | Mapping[Any, Any]"


def given_matrix(game: MatrixLike, layout: Layout) -> MatrixGame:
    if isinstance(game, Mapping):
        return _mapping_game(game, layout)
    if hasattr(game, "iloc") and hasattr(game, "columns"):
        return _frame_game(game, layout)
    return game_of(table_of_lists(_rows(as_list(game, "the game"), layout), ""), layout)


def _rows(lines: list[Any], layout: Layout) -> list[list[Any]]:
    rows = [as_list(line, f"row {i} of the game") for i, line in enumerate(lines, 1)]
    if layout.blank is None and layout.labels is None:
        return rows
    return [["" if cell is None else cell for cell in row] for row in rows]


class _KeyedPairs(CellTable):
    """Lines of row, column and payoff, which messages call by their keys."""

    def place(self, row: int, column: int | None = None) -> str:
        return f"row {self.rows[row][0]!r}, column {self.rows[row][1]!r}"


def _mapping_game(game: Mapping[Any, Any], layout: Layout) -> MatrixGame:
    """{row: {column: payoff}}, {(row, column): payoff} or {row: [payoffs]}."""
    if all(isinstance(key, tuple) and len(key) == 2 for key in game) and not any(
        isinstance(line, Mapping) or _is_list(line) for line in game.values()
    ):
        lines, how = [[*pair, payoff] for pair, payoff in game.items()], "pairs"
    elif all(isinstance(line, Mapping) for line in game.values()):
        if empty := [row for row, line in game.items() if not line]:
            raise InputError(f"row {empty[0]!r} has no payoffs; give one at least")
        lines = [[row, *entry] for row, line in game.items() for entry in line.items()]
        how = "dictionaries, whose outer keys are the rows"
    else:
        rows = _rows(list(game.values()), layout)
        return game_of(table_of_lists(rows, "", left=list(game)), layout)
    layout = Layout(pairs=True, blank=layout.blank)
    table = table_of_lists(_rows(lines, layout), "")
    found = game_of(_KeyedPairs("", table.rows, table.lines), layout)
    reading = found.heading.reading.replace("a line for each pair", how)
    return replace(found, heading=replace(found.heading, reading=reading))


def _is_list(value: object) -> bool:
    return not isinstance(value, str) and hasattr(value, "__len__")


def _frame_game(frame: Any, layout: Layout) -> MatrixGame:
    """The index and the columns' names are labels, unless they are pandas' own 0, 1, ..."""
    top, left = (
        [] if list(names) == list(range(len(names))) else list(names)
        for names in (frame.columns, frame.index)
    )
    # Column by column, since one array for all would turn long integers into floats.
    columns = [_cells(frame.iloc[:, j]) for j in range(len(frame.columns))]
    table, notes = table_of_lists(list(zip(*columns, strict=True)), "", top, left), []
    if top and not (left or layout.labels or layout.pairs) and len(top) > 1:
        # Without index_col, read_csv leaves the row labels in the first column. Words there are
        # labels, except in a 2×2 frame, where they are symbols.
        are_words = all(isinstance(c, str) and not stands_for_number(c) for c in columns[0])
        if top[0] in BLANK_CORNERS or (are_words and frame.shape != (2, 2)):
            table = replace(table, labels=Sides(top=True, left=True))
        else:
            notes.append(
                f"The first column, {quoted(str(top[0]))}, was read as payoffs. If it is labels,"
                ' give labels="both"; if not, labels="top".'
            )
    return game_of(table, layout, notes)


def _cells(column: Any) -> list[Any]:
    """pandas holds a blank cell as a missing value."""
    return ["" if gap else cell for cell, gap in zip(column.array, column.isna(), strict=True)]
