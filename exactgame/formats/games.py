"""A game's file, in any format that `solve` takes."""

import re
from typing import Any

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.cell_table import CellTable, table_of_lists
from exactgame.formats.content import Decoded, text_content, text_or_binary
from exactgame.formats.json_text import cell_text
from exactgame.formats.other_files import refuse_other_files
from exactgame.formats.payoffs.doubts import doubts
from exactgame.formats.payoffs.game import UNSTATED, Layout, MatrixGame
from exactgame.formats.payoffs.grid import game_of
from exactgame.formats.payoffs.labels import find_payoffs
from exactgame.formats.payoffs.nfg import looks_like_nfg, read_nfg
from exactgame.formats.source import check_size, name_of, read_bytes
from exactgame.formats.text_rows import split_table
from exactgame.formats.trees.efg import looks_like_tree, read_tree
from exactgame.formats.trees.tree import MAX_TREE_BYTES, GameTree
from exactgame.numbers.text import quoted

MAX_GAME_BYTES = 50_000_000

_JSON_SHAPE = 'a game in JSON is a list of rows, like [[1, 0], [0, 2]], or pandas\' orient="split"'
_MATLAB_FACTOR = re.compile(r"^ *1\.0e[-+]\d+ \*$", re.MULTILINE)


def read_game(source: PathLike, layout: Layout = UNSTATED) -> MatrixGame | GameTree:
    """Read a path, or `-` for standard input; the content tells the format."""
    name, data = name_of(source), read_bytes(source, MAX_TREE_BYTES)
    if b"EFG" not in data[:1000].replace(b"\0", b""):  # in any encoding
        check_size(len(data), name, MAX_GAME_BYTES)
    content = text_or_binary(data, name)
    del data
    if isinstance(content, str):
        if looks_like_nfg(content) or looks_like_tree(content):
            layout.require_unstated(f"{name} is in Gambit's format")
            return read_nfg(content, name) if looks_like_nfg(content) else read_tree(content, name)
        refuse_other_files(content, name)
        content = text_content(content, name)
    if isinstance(content, Decoded):  # in lists and arrays, no labels are guessed
        return game_of(_decoded_table(content.data, name), layout, content.notes)
    if isinstance(content, str):
        if factor := _MATLAB_FACTOR.search(content, 0, 1000):
            raise InputError(f"{name}: MATLAB set {factor[0].strip()} apart; print with mat2str(A)")
        content = split_table(content, name, hash_labels=layout.sides.left)
    table = find_payoffs(content, layout)
    return game_of(table, layout, list(doubts(table, layout)))


def _decoded_table(data: Any, name: str) -> CellTable:
    if hasattr(data, "shape"):
        check_size(data.nbytes, f"{name}, unpacked,", MAX_GAME_BYTES)
        if data.dtype.names:
            keys = quoted(", ".join(data.dtype.names), 100)
            raise InputError(f"{name} holds several arrays ({keys}); save the game's by itself")
        if data.ndim != 2:
            raise InputError(f"{name} has the shape {data.shape}; a game is a 2-D array")
        return table_of_lists(list(data), name)
    members: dict[str, Any] = data if isinstance(data, dict) else {"data": data}
    rows = members.pop("data", None)
    top, left = members.pop("columns", []), members.pop("index", [])
    are_lists = all(isinstance(member, list) for member in (rows, top, left))
    if members or not are_lists or not all(map(_is_flat_list, rows)):
        raise InputError(f"{name}: {_JSON_SHAPE}")
    top, left, *rows = (list(map(cell_text, line)) for line in (top, left, *rows))
    return table_of_lists(rows, name, top, left)


def _is_flat_list(row: object) -> bool:
    return isinstance(row, list) and not {list, dict} & set(map(type, row))
