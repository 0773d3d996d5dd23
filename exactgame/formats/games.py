"""A matrix game, in any format that `solve` takes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.delimiters import is_several_numbers
from exactgame.formats.game_file import GameFile
from exactgame.formats.game_labels import counting_notes, find_block
from exactgame.formats.json_cursor import JsonCursor
from exactgame.formats.json_text import cell_text, looks_like_json
from exactgame.formats.nfg import looks_like_gambit, read_nfg
from exactgame.formats.source import NPY_SIGNATURE, decode, name_of, read_bytes
from exactgame.formats.text_rows import ragged, split_sheet, stands_for_number
from exactgame.numbers.text import is_number, parse_number, quoted

__all__ = ["GameFile", "read_game"]

MAX_GAME_BYTES = 50_000_000

_Place = Callable[[int, int], str]
_JSON_SHAPE = "a game in JSON is a list of rows, like [[1, 0], [0, 2]]"
_SUMMARIES: dict[str, Callable[[Sequence[Any]], Any]] = {"minimum": min, "maximum": max, "sum": sum}


def read_game(source: PathLike) -> GameFile:
    """Read a path, or `-` for standard input; the content tells the format."""
    name, data = name_of(source), read_bytes(source, MAX_GAME_BYTES)
    if data.startswith(NPY_SIGNATURE):
        return _array_game(data, name)
    text = decode(data, name)
    if looks_like_gambit(text):
        return read_nfg(text, name)
    game = _json_game(text, name) if looks_like_json(text) else _text_game(text, name)
    return replace(game, notes=(*game.notes, *_summary_notes(game)))


def _summary_notes(game: GameFile) -> Iterator[str]:
    """Only a labelled line is suspected: among bare numbers it is too often chance."""
    for kind, labels, lines in (
        ("column", game.column_labels, game.cells),
        ("row", game.row_labels, list(zip(*game.cells, strict=True))),
    ):
        if labels is None or len(labels) < 3 or len(lines) < 2:
            continue
        for name, summary in _SUMMARIES.items():
            if all(str not in map(type, line) and summary(line[:-1]) == line[-1] for line in lines):
                yield (
                    f"The last {kind}, {quoted(labels[-1])}, is the {name} of the others, and was"
                    " read as a strategy. If it is a summary, remove it."
                )
                break


def _text_game(text: str, name: str) -> GameFile:
    sheet = split_sheet(text, name)
    block = find_block(sheet)
    top, side = int(block.has_top), int(block.has_side)

    def place(i: int, j: int) -> str:
        return f"{sheet.place(block.first + top + i)}, cell {block.margin + side + j + 1}"

    notes = sheet.notes(range(block.first))
    if sheet.decimal_comma:
        notes.append("If the cells are pairs of payoffs, give only the row player's.")
    return GameFile(
        _payoffs([row[side:] for row in block.rows[top:]], place),
        place,
        tuple(row[0] for row in block.rows[top:]) if side else None,
        tuple(block.rows[0][side:]) if top else None,
        block.title,
        notes=(*notes, *counting_notes(block)),
    )


def _json_game(text: str, name: str) -> GameFile:
    cursor = JsonCursor(text, name)
    game = _split_game(cursor) if cursor.peek() == "{" else _json_rows(cursor)
    cursor.finish()
    return game


def _split_game(cursor: JsonCursor) -> GameFile:
    """What pandas writes with orient="split"."""
    place = cursor.place(cursor.position)
    members: dict[str, Any] = {
        key: _json_rows(cursor) if key == "data" else cursor.value() for key in cursor.members()
    }
    if "data" not in members or members.keys() - {"data", "index", "columns"}:
        raise InputError(f'{place}: {_JSON_SHAPE}, or pandas\' orient="split"')
    game: GameFile = members["data"]

    def labels(key: str, count: int) -> tuple[str, ...] | None:
        if key not in members:
            return None
        if not isinstance(members[key], list) or len(members[key]) != count:
            raise InputError(f'{place}: "{key}" must be a list of {count:,} labels')
        return tuple(map(cell_text, members[key]))

    side, top = labels("index", len(game.cells)), labels("columns", len(game.cells[0]))
    return replace(game, row_labels=side, column_labels=top)


def _json_rows(cursor: JsonCursor) -> GameFile:
    if cursor.peek() != "[":
        raise InputError(f"{cursor.place(cursor.position)}: {_JSON_SHAPE}")
    rows, positions = list[list[str]](), []
    for position in cursor.elements():
        row = cursor.value()
        if not isinstance(row, list) or not row or any(isinstance(c, list | dict) for c in row):
            raise InputError(f"{cursor.place(position)}, row {len(rows) + 1}: {_JSON_SHAPE}")
        if rows and len(row) != len(rows[0]):
            raise ragged(f"{cursor.place(position)}, row {len(rows) + 1}", len(row), len(rows[0]))
        rows.append(list(map(cell_text, row)))
        positions.append(position)
    if not rows:
        raise InputError(f"{cursor.name} is empty: {_JSON_SHAPE}")

    def place(i: int, j: int) -> str:
        return f"{cursor.place(positions[i])}, row {i + 1}, cell {j + 1}"

    return GameFile(_payoffs(rows, place), place)


def _array_game(data: bytes, name: str) -> GameFile:
    # These load NumPy, which takes longer than solving a small game.
    from exactgame.formats.columns import FloatColumn
    from exactgame.formats.npy import load_arrays

    array, _ = load_arrays({"": data}, name)
    if array.ndim != 2 or array.dtype.names is not None:
        raise InputError(f"{name} has the shape {array.shape}; a game is a plain 2-D array")

    def place(i: int, j: int) -> str:
        return f"{name}, row {i + 1}, cell {j + 1}"

    def payoff(i: int, j: int) -> Fraction:
        exact = FloatColumn(array[i]).exact(j)
        if exact is None:
            raise InputError(f"{place(i, j)}: a payoff must be finite, not {array[i, j]}")
        return exact

    height, width = array.shape
    return GameFile([[payoff(i, j) for j in range(width)] for i in range(height)], place)


def _payoffs(rows: Sequence[Sequence[str]], place: _Place) -> list[list[Fraction | str]]:
    known: dict[str, Fraction | str] = {}
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            if cell not in known:
                try:
                    known[cell] = _payoff(cell)
                except InputError as error:
                    raise type(error)(f"{place(i, j)}: {error}") from None
    return [[known[cell] for cell in row] for row in rows]


def _payoff(cell: str) -> Fraction | str:
    if is_number(cell):
        return parse_number(cell)
    if not cell:
        raise InputError("the cell is blank; every cell needs a payoff")
    # Handed on, `nan` would become a symbol, an accountant's `(2)` +2, and `1 -1` a subtraction.
    if stands_for_number(cell) or cell.lower() in ("true", "false"):
        raise InputError(f"a payoff must be a finite number like -2 or 1200.5, not {quoted(cell)}")
    if is_several_numbers(cell):
        raise InputError(
            f"{quoted(cell)} holds several numbers; give only the row player's payoff, and"
            " separate all cells in one way (decimal commas need semicolons, tabs or quotes)"
        )
    return cell
