"""A solver's stored results, in any format that `check` takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.claims import Claims
from exactgame.formats.columns import FloatColumn
from exactgame.formats.json_table import json_table
from exactgame.formats.json_text import looks_like_json
from exactgame.formats.layouts import claims_of
from exactgame.formats.npy import load_arrays
from exactgame.formats.source import NPY_SIGNATURE, decode, name_of, read_bytes
from exactgame.formats.table import Table
from exactgame.formats.text_rows import split_sheet
from exactgame.formats.text_table import text_table

# The legend above the pages that `table` writes for people, which are rounded and cut into blocks.
_PAGE_LEGEND = "is correctly rounded; every other entry is exact)"
_PAGE_HEAD = 2000


def read_results(
    source: PathLike,
    coordinates: tuple[str, ...],
    *,
    column: str | None = None,
    grid_edge: int | None = None,
) -> Claims:
    """Read a path, or `-` for standard input; the content tells the format.

    There is at least one claim. A value that is no number stays, for the judge to fail.
    `column` names the column of values. `grid_edge` is the number that fills the first column of
    a right grid, if the game has one: it tells a few rows from a small grid.
    """
    name, data = name_of(source), read_bytes(source)
    if data.startswith(NPY_SIGNATURE):
        array, _ = load_arrays({"": data}, name)
        if array.dtype.names is None and column is None and 2 != array.ndim == len(coordinates):
            states = np.indices(array.shape, np.int64).reshape(array.ndim, -1).T
            return Claims(states, FloatColumn(array.ravel()))
        return claims_of(_array_table(array, name, coordinates), coordinates, column, grid_edge)
    text = decode(data, name)
    del data
    if looks_like_json(text):
        return claims_of(json_table(text, name, coordinates), coordinates, column, grid_edge)
    if _PAGE_LEGEND in text[:_PAGE_HEAD]:
        raise InputError(f"{name} is a page for people; write the table with --format csv or json")
    table = text_table(split_sheet(text, name), coordinates)
    return claims_of(table, coordinates, column, grid_edge)


def _array_table(array: NDArray[Any], name: str, coordinates: tuple[str, ...]) -> Table:
    fields = array.dtype.names
    if fields is not None and array.ndim == 1:
        header, columns = list(fields), [array[field] for field in fields]
    elif fields is None and array.ndim == 2:
        header, columns = None, list(array.T)
    else:
        raise InputError(
            f"{name} has the shape {array.shape}; expected rows of {' '.join(coordinates)} value,"
            " or a grid with an axis for each coordinate"
        )
    return Table(header, columns, lambda row: f"{name}, row {row + 1}", name)
