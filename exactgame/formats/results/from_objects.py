"""Decoded JSON, and results in memory: lists, dicts, NumPy arrays and pandas frames."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError
from exactgame.formats import stored_table
from exactgame.formats.columns import cells_of, exact_text
from exactgame.formats.json_text import MoreFollowsError, parse_json
from exactgame.formats.results.cell_table import CellTable
from exactgame.formats.results.headers import known_names
from exactgame.formats.results.spec import ResultsSpec
from exactgame.formats.text_rows import ragged, stands_for_number
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import is_number

Column = Sequence[Any] | NDArray[Any]

_LISTS = (list, tuple, np.ndarray)
_MAX_MIXED_KEYS = 50  # or rows with keys of their own would fill a square


def json_table(text: str, name: str, spec: ResultsSpec) -> CellTable:
    try:
        return object_table(parse_json(text, name), name, spec)
    except MoreFollowsError:  # JSON Lines
        lines = enumerate(text.split("\n"), start=1)
        rows = {number: parse_json(line, name, number) for number, line in lines if line.strip()}
    numbers = list(rows)
    return _from_rows(list(rows.values()), name, spec, lambda row: f"{name}, line {numbers[row]}")


def object_table(data: Any, name: str, spec: ResultsSpec) -> CellTable:
    if hasattr(data, "iloc"):
        return _from_pandas(data, name, spec)
    if isinstance(data, Mapping):
        return _from_mapping(data, name, spec)
    if isinstance(data, np.ndarray):
        return _from_array(np.asarray(data), name, spec)
    if isinstance(data, str | bytes) or not isinstance(data, Iterable):
        raise InputError(f"{name} holds no results; expected rows, a grid, or a dict of states")
    rows, depth, count = list(data), 1, len(spec.coordinates)
    inner = rows
    while inner and isinstance(inner[0], list):
        inner, depth = inner[0], depth + 1
    if depth == count > 2 and (grid := np.array(rows, object)).ndim == count:
        return _from_array(grid, name, spec)
    if rows and count > 1 and not any(isinstance(row, (*_LISTS, Mapping)) for row in rows):
        rows = [rows]  # JSON Lines of one line
    return _saying(getattr(data, "of", None), _from_rows(rows, name, spec), spec)


def _saying(of: object, table: CellTable, spec: ResultsSpec) -> CellTable:
    return replace(table, of=of) if isinstance(of, str) and of in spec.quantities else table


def _table(
    header: Iterable[object] | None,
    columns: Iterable[Column],
    name: str,
    place: Callable[[int], str] | None = None,
) -> CellTable:
    cells = list(map(cells_of, columns))
    if not cells or not len(cells[0]):
        raise InputError(f"{name} is empty: it has no rows of results")
    names = None if header is None else list(map(exact_text, header))
    return CellTable(names, cells, place or (lambda row: f"{name}, row {row + 1}"), name)


def _from_array(array: NDArray[Any], name: str, spec: ResultsSpec) -> CellTable:
    fields = array.dtype.names
    if fields and array.ndim == 1:
        return _table(fields, (array[field] for field in fields), name)
    if not fields and array.ndim == 2:
        return _table(None, array.T, name)
    if not fields and array.ndim == len(spec.coordinates):
        states = np.indices(array.shape).reshape(array.ndim, -1)
        return _table([*spec.coordinates, "value"], [*states, array.ravel()], name)
    raise InputError(
        f"{name} has the shape {array.shape}; expected rows of {' '.join(spec.coordinates)} value,"
        " or a grid with an axis for each coordinate"
    )


def _from_pandas(data: Any, name: str, spec: ResultsSpec) -> CellTable:
    """The table that `to_csv` would write, with the numbers as they are stored."""
    frame = data.to_frame(data.name or "value") if data.ndim == 1 else data
    index, labels = frame.index, list(frame.columns)
    names = list(index.names)
    if len(names) == len(spec.coordinates) > 1 and not any(names):
        names = list(spec.coordinates)
    if frame.columns.name in spec.coordinates:
        labels = [f"{frame.columns.name}={label}" for label in labels]
    columns = [index.get_level_values(level) for level in range(len(names))]
    columns += [column for _, column in frame.items()]
    return _table([*names, *labels], (column.to_numpy() for column in columns), name)


def _from_mapping(data: Mapping[Any, Any], name: str, spec: ResultsSpec) -> CellTable:
    key, values = next(iter(data), ""), list(data.values())
    if isinstance(key, tuple) or (len(spec.coordinates) == 1 and not isinstance(key, str)):
        pairs = [(k if isinstance(k, tuple) else (k,), value) for k, value in data.items()]
        return _from_rows(pairs, name, spec)
    if data.get("format") == stored_table.FORMAT:
        stored_table.check_head(data, name, spec.coordinates, spec.quantities, spec.modulus)
    lists = [key for key in ("rows", "data") if isinstance(data.get(key), _LISTS)]
    if lists and "rows" in data and "data" in data:
        raise InputError(f"{name}: both rows and data could hold the results; keep one")
    are_mappings = bool(values) and all(isinstance(value, Mapping) for value in values)
    if not lists and ("state" in data or len(known_names(list(map(str, data)), spec)) > 1):
        table = _from_named_members(data, name, spec)
    elif are_mappings and any(is_number(str(key)) for key in values[0]):
        raise InputError(
            f"{name}: objects within an object could be rows or columns; write a list of"
            ' rows (in pandas, orient="records" or "split")'
        )
    elif are_mappings:
        table = _from_rows(values, name, spec)
    elif len(lists := lists or [key for key in data if isinstance(data[key], _LISTS)]) == 1:
        table = _from_rows(list(data[lists[0]]), name, spec)
    else:
        raise InputError(f"{name}: expected a list of rows, each a list or an object")
    names, index = data.get("columns"), data.get("index")
    if isinstance(names, list) and table.header is None:  # pandas' orient="split"
        if len(names) != len(table.columns):
            raise ragged(table.place(0), len(table.columns), len(names))
        side = [index] if isinstance(index, list) and len(index) == len(table) else []
        table = _table([""] * len(side) + names, side + table.columns, name)
    return _saying(data.get("of"), table, spec)


def _from_named_members(data: Mapping[Any, Any], name: str, spec: ResultsSpec) -> CellTable:
    """Either each member is a column, or together they are one row."""
    columns = [dict(enumerate(c)) if isinstance(c, _LISTS) else c for c in data.values()]
    kinds = {isinstance(column, _LISTS) for column in data.values()}
    if len(kinds) > 1 or not all(isinstance(column, Mapping) for column in columns):
        return _from_rows([data], name, spec)
    if any(column.keys() != columns[0].keys() for column in columns):
        raise InputError(f"{name}: the columns do not all have the same rows")
    rows = [dict(zip(data, (column[i] for column in columns), strict=True)) for i in columns[0]]
    return _from_rows(rows, name, spec)


def _from_rows(
    rows: list[Any], name: str, spec: ResultsSpec, place: Callable[[int], str] | None = None
) -> CellTable:
    place = place or (lambda row: f"{name}, row {row + 1}")
    if rows and _is_pair(rows[0]) and all(map(_is_pair, rows)):
        rows = [{"state": state, **_named(answer, spec)} for state, answer in rows]
    is_named = [isinstance(row, dict) for row in rows]
    if len(set(is_named)) > 1:
        raise InputError(
            f"{place(is_named.index(not is_named[0]))}: rows must be all lists or all objects"
        )
    if any(is_named):
        columns = _columns_by_key(rows, name, spec, place)
        return _table(columns, columns.values(), name, place)
    rows = [row if isinstance(row, _LISTS) else [row] for row in rows]
    if len(set(map(len, rows))) > 1:
        odd = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ragged(place(odd), len(rows[odd]), len(rows[0]))
    top = list(map(exact_text, rows[0])) if rows else []
    skip = int(bool(top) and all(top[1:]) and not any(map(stands_for_number, top)))
    listed = ([row[i] for row in rows[skip:]] for i in range(len(top)))
    return _table(top if skip else None, listed, name, lambda row: place(row + skip))


def _is_pair(row: Any) -> bool:
    """Whether the row is a state and its answer, like an item of a dict."""
    return isinstance(row, list | tuple) and len(row) == 2 and isinstance(row[0], _LISTS)


def _named(answer: Any, spec: ResultsSpec) -> Mapping[str, Any]:
    """A state's answer: a number, a dict of quantities, or a tuple of them."""
    if isinstance(answer, Mapping) and "decimal" not in answer:
        return answer
    if isinstance(answer, _LISTS) and len(answer) == len(spec.quantities):
        return dict(zip(spec.quantities, answer, strict=True))
    if isinstance(answer, _LISTS) and len(answer) == 2 and spec.has_complement:
        return {"value": answer[0], "complement": answer[1]}
    return {"value": answer}


def _columns_by_key(
    rows: list[dict[Any, Any]], name: str, spec: ResultsSpec, place: Callable[[int], str]
) -> dict[Any, Column]:
    """A key that a row lacks is a blank cell. A `state` and a `Quantity` are spread out."""
    keys = dict.fromkeys(chain.from_iterable(rows))
    if len(keys) > max(len(rows[0]), _MAX_MIXED_KEYS):
        raise InputError(f"{name}: the rows have {len(keys):,} keys; give every row the same keys")
    columns: dict[Any, Column] = {key: [row.get(key) for row in rows] for key in keys}
    if isinstance(rows[0].get("state"), _LISTS):
        states, count = columns.pop("state"), len(spec.coordinates)
        for row, state in enumerate(states):
            if not isinstance(state, _LISTS) or len(state) != count:
                raise InputError(
                    f"{place(row)}: the state must give just {', '.join(spec.coordinates)}"
                )
        if keys.keys() & spec.coordinates:
            raise InputError(f"{name}: give the state or its coordinates, and not both")
        columns |= {axis: [state[i] for state in states] for i, axis in enumerate(spec.coordinates)}
    if not {dict, Quantity}.isdisjoint(map(type, columns.get("value", ()))):
        columns["fraction"] = [_fraction_in(row) for row in rows]
    return columns


def _fraction_in(row: dict[Any, Any]) -> Any:
    value = row.get("value")
    if isinstance(value, Quantity):
        return value.full_fraction
    return (value if isinstance(value, dict) else row).get("fraction")
