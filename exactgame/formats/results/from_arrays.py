"""Results in NumPy arrays and pandas frames. pandas is never imported."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats.results.cell_table import CellTable, table_of
from exactgame.formats.results.spec import ResultsSpec


def array_table(array: NDArray[Any], name: str, spec: ResultsSpec) -> CellTable:
    fields = array.dtype.names
    if fields and array.ndim == 1:
        return table_of(fields, (array[field] for field in fields), name)
    if not fields and array.ndim == 2:
        return table_of((), array.T, name)
    if not fields and array.ndim == len(spec.coordinates):
        states = np.indices(array.shape).reshape(array.ndim, -1)
        return table_of([*spec.coordinates, "value"], [*states, array.ravel()], name)
    raise InputError(
        f"{name} has the shape {array.shape}; expected rows of {' '.join(spec.coordinates)} value,"
        " or a grid with an axis for each coordinate"
    )


def frame_table(data: Any, name: str, spec: ResultsSpec) -> CellTable:
    """The table that `to_csv` would write for a frame or a Series, with its numbers as stored."""
    frame = data.to_frame(data.name or "value") if data.ndim == 1 else data
    levels, labels = list(frame.index.names), list(frame.columns)
    if not any(levels) and set(spec.coordinates) <= set(labels):
        levels = []  # the index only numbers the rows
    if len(levels) == len(spec.coordinates) > 1 and not any(levels):
        levels = list(spec.coordinates)
    if frame.columns.name in spec.coordinates:
        labels = [f"{frame.columns.name}={label}" for label in labels]
    columns = [*map(frame.index.get_level_values, range(len(levels)))]
    columns += [column for _, column in frame.items()]
    return table_of(levels + labels, (column.to_numpy() for column in columns), name)
