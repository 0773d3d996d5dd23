"""A solver's stored results, in any format that `check` takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.reading.claims import Claims
from exactgame.reading.columns import FloatColumn
from exactgame.reading.json_table import json_table
from exactgame.reading.json_text import looks_like_json
from exactgame.reading.layouts import claims_of
from exactgame.reading.npy import is_npy, load_array
from exactgame.reading.sheet import split_sheet
from exactgame.reading.source import decode, name_of, read_bytes
from exactgame.reading.table import Table
from exactgame.reading.text_table import text_table


def read_results(source: PathLike, coordinates: tuple[str, ...]) -> Claims:
    """Read a path, or `-` for standard input; the content tells the format.

    There is at least one claim. A value that is no number stays, for the judge to fail.
    """
    name, data = name_of(source), read_bytes(source)
    if is_npy(data):
        return _array_claims(load_array(data, name), name, coordinates)
    text = decode(data, name)
    del data
    if looks_like_json(text):
        return claims_of(json_table(text, name, coordinates), coordinates)
    return claims_of(text_table(split_sheet(text, name), coordinates), coordinates)


def _array_claims(array: NDArray[Any], name: str, coordinates: tuple[str, ...]) -> Claims:
    fields = array.dtype.names
    if fields is not None and array.ndim == 1:
        header, columns = list(fields), [array[field] for field in fields]
    elif fields is None and array.ndim == 2:
        header, columns = None, list(array.T)
    elif fields is None and array.ndim == len(coordinates):
        states = np.indices(array.shape, np.int64).reshape(array.ndim, -1).T
        return Claims(states, FloatColumn(array.ravel()))
    else:
        raise InputError(
            f"{name} has the shape {array.shape}; expected rows of {' '.join(coordinates)} value,"
            " or a grid with an axis for each coordinate"
        )
    return claims_of(
        Table(header, columns, lambda row: f"{name}, row {row + 1}", name), coordinates
    )
