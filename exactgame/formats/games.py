"""A game's file, in any format that `solve` takes."""

import re
from typing import Any

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.content import StoredArray, content_of
from exactgame.formats.json_text import cell_text, looks_like_json, parse_json
from exactgame.formats.payoffs.doubts import doubts
from exactgame.formats.payoffs.game import UNSTATED, Layout, MatrixGame
from exactgame.formats.payoffs.grid import Grid, game_of, plain_grid
from exactgame.formats.payoffs.labels import text_grid
from exactgame.formats.payoffs.nfg import looks_like_nfg, read_nfg
from exactgame.formats.source import check_size, name_of, read_bytes
from exactgame.formats.text_rows import BRACKETS, TextRows, split_sheet
from exactgame.formats.trees.efg import looks_like_tree, read_tree
from exactgame.formats.trees.tree import MAX_TREE_BYTES, GameTree

MAX_GAME_BYTES = 50_000_000

_JSON_SHAPE = 'a game in JSON is a list of rows, like [[1, 0], [0, 2]], or pandas\' orient="split"'
_MATLAB_FACTOR = re.compile(r"^ *1\.0e[-+]\d+ \*$", re.MULTILINE)


def read_game(source: PathLike, layout: Layout = UNSTATED) -> MatrixGame | GameTree:
    """Read a path, or `-` for standard input; the content tells the format."""
    name, data = name_of(source), read_bytes(source, MAX_TREE_BYTES)
    if b"EFG" not in data[:1000].replace(b"\0", b""):  # in any encoding
        check_size(len(data), name, MAX_GAME_BYTES)
    content = content_of(data, name)
    del data
    if isinstance(content, StoredArray):
        check_size(content.array.nbytes, f"{name}, unpacked,", MAX_GAME_BYTES)
        if content.array.ndim != 2 or content.array.dtype.names:
            raise InputError(f"{name} has the shape {content.array.shape}; a game is a 2-D array")
        return game_of(plain_grid(list(content.array), f"{name}, ", layout), layout, content.notes)
    if isinstance(content, TextRows):
        return _table_game(content, layout)
    if looks_like_nfg(content) or looks_like_tree(content):
        layout.require_unstated(f"{name} is in Gambit's format")
        return read_nfg(content, name) if looks_like_nfg(content) else read_tree(content, name)
    if looks_like_json(content):
        return game_of(_json_grid(parse_json(content, name), name, layout), layout)
    if factor := _MATLAB_FACTOR.search(content, 0, 1000):
        raise InputError(f"{name}: MATLAB set {factor[0].strip()} apart; print with mat2str(A)")
    return _table_game(split_sheet(content, name), layout)


def _table_game(sheet: TextRows, layout: Layout) -> MatrixGame:
    if sheet.delimiter == BRACKETS:
        rows = [sheet.row(index) for index in range(len(sheet))]
        return game_of(plain_grid(rows, f"{sheet.name}, ", layout), layout, sheet.notes([]))
    grid = text_grid(sheet, layout)
    return game_of(grid, layout, list(doubts(sheet, grid, layout)))


def _json_grid(document: Any, name: str, layout: Layout) -> Grid:
    members: dict[str, Any] = document if isinstance(document, dict) else {"data": document}
    rows = members.pop("data", None)
    if members.keys() - {"index", "columns"} or not (
        isinstance(rows, list) and all(map(_is_flat_list, rows))
    ):
        raise InputError(f"{name}: {_JSON_SHAPE}")
    for key, count in ("index", len(rows)), ("columns", len(rows and rows[0])):
        if key in members and not (isinstance(members[key], list) and len(members[key]) == count):
            raise InputError(f'{name}: "{key}" must be a list of {count:,} labels')
    top, left = (list(map(cell_text, members.get(key, ()))) for key in ("columns", "index"))
    return plain_grid([list(map(cell_text, row)) for row in rows], f"{name}, ", layout, top, left)


def _is_flat_list(row: object) -> bool:
    return isinstance(row, list) and not {list, dict} & set(map(type, row))
