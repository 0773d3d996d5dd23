"""Results in lists, dicts, arrays and frames: decoded files, or Python's own objects."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats import stored_table
from exactgame.formats.cell_kinds import has_number
from exactgame.formats.cell_table import Row, table_of_lists
from exactgame.formats.columns import exact_text
from exactgame.formats.results.headers import count_known
from exactgame.formats.results.result_columns import ResultColumns, named_columns
from exactgame.formats.results.spec import ResultsSpec
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import is_number
from exactgame.states.state import are_lone

_LISTS = (list, tuple, np.ndarray)
_MAX_MIXED_KEYS = 50  # or rows with keys of their own would fill a square


def object_columns(data: Any, name: str, spec: ResultsSpec) -> ResultColumns:
    if hasattr(data, "iloc"):  # pandas is never imported
        return _from_frame(data, name, spec)
    if hasattr(data, "mask"):  # the masked cells of an array come out as None
        data = data.tolist()
    if isinstance(data, np.ndarray):
        return _from_array(np.asarray(data), name, spec)
    if hasattr(data, "coordinates"):  # what `table` returns is held to the rules for its JSON
        head = {"format": stored_table.FORMAT, "version": stored_table.VERSIONS[-1], "of": data.of}
        data = head | {"coordinates": list(data.coordinates), "mod": data.mod, "rows": list(data)}
    if isinstance(data, Mapping):
        table, of = _from_mapping(data, name, spec), data.get("of")
        table = replace(table, has_strings=_is_typed(data))
        return replace(table, of=of) if isinstance(of, str) and of in spec.quantities else table
    if isinstance(data, str | bytes) or not isinstance(data, Iterable):
        raise InputError(f"{name} holds no results; expected rows, a grid, or a dict of states")
    return _from_list(list(data), name, spec)


def _is_typed(data: Mapping[Any, Any]) -> bool:
    """From its version 2 on, a stored table's strings are strings."""
    return data.get("format") == stored_table.FORMAT and exact_text(data.get("version")) != "1"


def _from_array(array: NDArray[Any], name: str, spec: ResultsSpec) -> ResultColumns:
    arrays = {field: array[field] for field in array.dtype.names or ()}
    if arrays and array.ndim == 1:
        return named_columns(arrays, arrays.values(), name)
    if not arrays and array.ndim == 2:
        return named_columns((), array.T, name)
    return _from_grids(arrays or {"value": array}, name, spec)


def _from_grids(grids: dict[str, NDArray[Any]], name: str, spec: ResultsSpec) -> ResultColumns:
    """A grid for each quantity, with an axis for each coordinate."""
    shapes = list(dict.fromkeys(grid.shape for grid in grids.values()))
    if len(shapes) == 1 and len(shapes[0]) == len(spec.coordinates):
        states = np.indices(shapes[0]).reshape(len(spec.coordinates), -1)
        columns = [*states, *(grid.ravel() for grid in grids.values())]
        return named_columns([*spec.coordinates, *grids], columns, name)
    raise InputError(
        f"{name} has the shape {' and '.join(map(str, shapes))}; expected rows of"
        f" {' '.join(spec.coordinates)} value, or one shape with an axis for each coordinate"
    )


def _from_frame(data: Any, name: str, spec: ResultsSpec) -> ResultColumns:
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
    return named_columns(levels + labels, (column.to_numpy() for column in columns), name)


def _from_list(items: list[Any], name: str, spec: ResultsSpec) -> ResultColumns:
    count, depth, first = len(spec.coordinates), 0, items
    while isinstance(first, list) and first:
        first, depth = first[0], depth + 1
    if depth == count > 2 and (grid := np.array(items, object)).ndim == count:
        return _from_array(grid, name, spec)
    is_one_row = count > 1 and not any(isinstance(item, (*_LISTS, dict)) for item in items)
    return _from_rows([items] if is_one_row else items, name, spec)


def _from_mapping(data: Mapping[Any, Any], name: str, spec: ResultsSpec) -> ResultColumns:
    values = list(data.values())
    if _has_states_as_keys(data, spec):
        is_lone = spec.any_states and are_lone(list(data), len(spec.coordinates))
        states = [key if isinstance(key, tuple) and not is_lone else (key,) for key in data]
        return _from_rows(list(zip(states, values, strict=True)), name, spec)
    if str(data.get("format")).startswith("exactgame-"):
        stored_table.check_head(data, name, spec.coordinates, spec.quantities, spec.modulus)
    lists = {key: list(value) for key, value in data.items() if isinstance(value, _LISTS)}
    if len(lists) == len(data) > 1 and data.keys() <= set(spec.quantities):
        masked: dict[str, Any] = {key: np.ma.array(data[key], dtype=object) for key in data}
        return _from_grids({key: grid.filled("") for key, grid in masked.items()}, name, spec)
    are_dicts = bool(values) and all(isinstance(value, dict) for value in values)
    names_columns = "state" in data or count_known(list(map(str, data)), spec) > 1
    if {"rows", "data"} & lists.keys() or not (names_columns or are_dicts):
        return _from_wrapper(data, lists, name, spec)
    if not names_columns:  # a row under each key
        if any(is_number(str(key)) for key in values[0]):
            raise InputError(
                f"{name}: objects within an object could be rows or columns; write a list of"
                ' rows (in pandas, orient="records" or "split")'
            )
        return _from_rows(values, name, spec)
    if not are_dicts and len(lists) < len(data):
        return _from_rows([data], name, spec)
    columns = [column if are_dicts else dict(enumerate(column)) for column in values]
    if any(column.keys() != columns[0].keys() for column in columns):
        raise InputError(f"{name}: the columns do not all have the same rows")
    rows = [dict(zip(data, (c[i] for c in columns), strict=True)) for i in columns[0]]
    return _from_rows(rows, name, spec)


def _has_states_as_keys(data: Mapping[Any, Any], spec: ResultsSpec) -> bool:
    """Strings are states only above single numbers, and if they do not name a row's cells."""
    if isinstance(key := next(iter(data), ""), tuple) or len(spec.coordinates) != 1:
        return isinstance(key, tuple)
    if not isinstance(key, str):
        return True
    is_row = {*spec.coordinates, "format"} & data.keys()
    is_flat = not any(isinstance(value, (*_LISTS, dict)) for value in data.values())
    return spec.any_states and bool(data) and is_flat and not is_row


def _from_wrapper(
    data: Mapping[Any, Any], lists: dict[Any, list[Any]], name: str, spec: ResultsSpec
) -> ResultColumns:
    """The rows are the member `rows` or `data`, or else the only list."""
    if "rows" in data and "data" in data:
        raise InputError(f"{name}: both rows and data could hold the results; keep one")
    if len(keys := {"rows", "data"} & lists.keys() or lists.keys()) != 1:
        raise InputError(f"{name}: expected a list of rows, each a list or an object")
    top = lists.get("columns", ())  # pandas' orient="split"
    return _from_rows(lists[next(iter(keys))], name, spec, top, top and lists.get("index", ()))


def _from_rows(
    rows: list[Any], name: str, spec: ResultsSpec, top: Row = (), left: Row = ()
) -> ResultColumns:
    if all(map(_is_state_and_answer, rows)):
        rows = [{"state": state, **_named(answer, spec)} for state, answer in rows]
    if all(isinstance(row, dict) for row in rows):
        columns = _columns_by_key(rows, name, spec)
        return named_columns(columns, columns.values(), name)
    if any(isinstance(row, dict) for row in rows):
        raise InputError(f"{name}: the rows must be all lists or all objects")
    rows = [row if isinstance(row, _LISTS) else [row] for row in rows]
    table = table_of_lists(rows, name, top, left)
    first = list(map(exact_text, table.rows[0]))
    has_header = table.labels.top or (all(first[1:]) and not has_number(first))
    cells = (table.column(index)[has_header:] for index in range(len(first)))
    return named_columns(first if has_header else (), cells, name)


def _is_state_and_answer(row: Any) -> bool:
    return isinstance(row, list | tuple) and len(row) == 2 and isinstance(row[0], _LISTS)


def _named(answer: Any, spec: ResultsSpec) -> dict[str, Any]:
    """A state's answer is a number, a dict of quantities, or a tuple as a solver returns it."""
    if isinstance(answer, dict) and "decimal" not in answer:
        return answer
    if isinstance(answer, _LISTS) and len(answer) == len(spec.quantities):
        return dict(zip(spec.quantities, answer, strict=True))
    if isinstance(answer, _LISTS) and len(answer) == 2 and spec.has_complement:
        return {"value": answer[0], "complement": answer[1]}
    return {"value": answer}


def _columns_by_key(rows: list[Any], name: str, spec: ResultsSpec) -> dict[Any, list[Any]]:
    """A `state` and a `Quantity` are spread out.

    A key that a row lacks is a blank cell: None, or nan where None could be a coordinate.
    """
    keys = dict.fromkeys(chain.from_iterable(rows))
    if len(keys) > _MAX_MIXED_KEYS and len(keys) > len(rows[0]):
        raise InputError(f"{name}: the rows have {len(keys):,} keys; give every row the same keys")
    axes = spec.coordinates
    blanks = {key: math.nan if spec.any_states and key in axes else None for key in keys}
    columns = {key: [row.get(key, blank) for row in rows] for key, blank in blanks.items()}
    is_coordinate = axes == ("state",) and are_lone(columns.get("state", ()), 1)
    if "state" in keys and isinstance(columns["state"][0], _LISTS) and not is_coordinate:
        states = columns.pop("state")
        is_given_twice = not columns.keys().isdisjoint(axes)
        for number, state in enumerate(states, start=1):
            if is_given_twice or not isinstance(state, _LISTS) or len(state) != len(axes):
                raise InputError(
                    f"{name}, row {number}: the state must give just {', '.join(axes)}"
                )
        columns |= {axis: [state[i] for state in states] for i, axis in enumerate(axes)}
    if not {dict, Quantity}.isdisjoint(map(type, columns.get("value", ()))):
        columns["fraction"] = list(map(_fraction_in, rows))
    return columns


def _fraction_in(row: dict[Any, Any]) -> Any:
    value = row.get("value")
    if isinstance(value, Quantity):
        return value.full_fraction
    return (value if isinstance(value, dict) else row).get("fraction")
