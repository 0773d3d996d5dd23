"""Results in lists and dicts: decoded JSON, or Python's own."""

import gc
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from exactgame.errors import InputError
from exactgame.formats import stored_table
from exactgame.formats.columns import exact_text
from exactgame.formats.json_text import MoreFollowsError, parse_json
from exactgame.formats.results.cell_table import CellTable, table_of
from exactgame.formats.results.from_arrays import array_table, frame_table
from exactgame.formats.results.headers import count_known
from exactgame.formats.results.spec import ResultsSpec
from exactgame.formats.text_rows import ragged, stands_for_number
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import is_number

_LISTS = (list, tuple, np.ndarray)
_BETWEEN_DOCUMENTS = re.compile(r'(?<=[}\]])(?=\s*(?:\{|\[\s*[-\d"[]))')
_MAX_MIXED_KEYS = 50  # or rows with keys of their own would fill a square


def json_table(text: str, name: str, spec: ResultsSpec) -> CellTable:
    was_collecting = gc.isenabled()
    gc.disable()  # JSON has no cycles, and looking for them doubles the time for many rows
    try:
        return object_table(parse_json(text, name), name, spec)
    except MoreFollowsError:  # a document a row, as in JSON Lines: commas make them one list
        rows = parse_json(f"[\n{_BETWEEN_DOCUMENTS.sub(',', text).rstrip()}]", name, first_line=0)
        return _from_rows(rows, name, spec)
    finally:
        if was_collecting:
            gc.enable()


def object_table(data: Any, name: str, spec: ResultsSpec) -> CellTable:
    if hasattr(data, "iloc"):
        return frame_table(data, name, spec)
    if hasattr(data, "mask"):  # the masked cells of an array come out as None
        data = data.tolist()
    if isinstance(data, np.ndarray):
        return array_table(np.asarray(data), name, spec)
    if hasattr(data, "coordinates"):  # what `table` returns is held to the rules for its JSON
        head = {"format": stored_table.FORMAT, "version": stored_table.VERSION, "of": data.of}
        data = head | {"coordinates": list(data.coordinates), "mod": data.mod, "rows": list(data)}
    if isinstance(data, Mapping):
        table, of = _from_mapping(data, name, spec), data.get("of")
        return replace(table, of=of) if isinstance(of, str) and of in spec.quantities else table
    if isinstance(data, str | bytes) or not isinstance(data, Iterable):
        raise InputError(f"{name} holds no results; expected rows, a grid, or a dict of states")
    return _from_list(list(data), name, spec)


def _from_list(items: list[Any], name: str, spec: ResultsSpec) -> CellTable:
    count, depth, first = len(spec.coordinates), 0, items
    while isinstance(first, list) and first:
        first, depth = first[0], depth + 1
    if depth == count > 2 and (grid := np.array(items, object)).ndim == count:
        return array_table(grid, name, spec)
    is_one_row = count > 1 and not any(isinstance(item, (*_LISTS, dict)) for item in items)
    return _from_rows([items] if is_one_row else items, name, spec)


def _from_mapping(data: Mapping[Any, Any], name: str, spec: ResultsSpec) -> CellTable:
    key, values = next(iter(data), ""), list(data.values())
    if isinstance(key, tuple) or (len(spec.coordinates) == 1 and not isinstance(key, str)):
        pairs = [(k if isinstance(k, tuple) else (k,), value) for k, value in data.items()]
        return _from_rows(pairs, name, spec)
    if str(data.get("format")).startswith("exactgame-"):
        stored_table.check_head(data, name, spec.coordinates, spec.quantities, spec.modulus)
    lists = {key: list(value) for key, value in data.items() if isinstance(value, _LISTS)}
    are_dicts = bool(values) and all(isinstance(value, dict) for value in values)
    if {"rows", "data"} & lists.keys():
        return _from_wrapper(data, lists, name, spec)
    if "state" in data or count_known(list(map(str, data)), spec) > 1:
        if len(lists) < len(data) and not are_dicts:
            return _from_rows([data], name, spec)
        columns = [column if are_dicts else dict(enumerate(column)) for column in values]
        if any(column.keys() != columns[0].keys() for column in columns):
            raise InputError(f"{name}: the columns do not all have the same rows")
        values = [dict(zip(data, (c[i] for c in columns), strict=True)) for i in columns[0]]
    elif not are_dicts:
        return _from_wrapper(data, lists, name, spec)
    elif any(is_number(str(key)) for key in values[0]):
        raise InputError(
            f"{name}: objects within an object could be rows or columns; write a list of"
            ' rows (in pandas, orient="records" or "split")'
        )
    return _from_rows(values, name, spec)


def _from_wrapper(
    data: Mapping[Any, Any], lists: dict[Any, list[Any]], name: str, spec: ResultsSpec
) -> CellTable:
    """The rows are the member `rows` or `data`, or else the only list."""
    if "rows" in data and "data" in data:
        raise InputError(f"{name}: both rows and data could hold the results; keep one")
    if len(keys := {"rows", "data"} & lists.keys() or lists.keys()) != 1:
        raise InputError(f"{name}: expected a list of rows, each a list or an object")
    table = _from_rows(lists[next(iter(keys))], name, spec)
    if table.header or "columns" not in lists:
        return table
    names, index = lists["columns"], lists.get("index", [])  # pandas' orient="split"
    if len(names) != len(table.columns):
        raise ragged(table.place(0), len(table.columns), len(names))
    if len(index) == len(table):
        return table_of(["", *names], [index, *table.columns], name)
    return table_of(names, table.columns, name)


def _from_rows(rows: list[Any], name: str, spec: ResultsSpec) -> CellTable:
    if all(map(_is_state_and_answer, rows)):
        rows = [{"state": state, **_named(answer, spec)} for state, answer in rows]
    if all(isinstance(row, dict) for row in rows):
        columns = _columns_by_key(rows, name, spec)
        return table_of(columns, columns.values(), name)
    rows = [row if isinstance(row, (*_LISTS, dict)) else [row] for row in rows]
    for number, row in enumerate(rows, start=1):
        if isinstance(row, dict):
            raise InputError(f"{name}, row {number}: rows must be all lists or all objects")
        if len(row) != len(rows[0]):
            raise ragged(f"{name}, row {number}", len(row), len(rows[0]))
    top = list(map(exact_text, rows[0]))
    header = top if all(top[1:]) and not any(map(stands_for_number, top)) else []
    body = rows[1:] if header else rows
    return table_of(header, ([row[i] for row in body] for i in range(len(top))), name)


def _is_state_and_answer(row: Any) -> bool:
    return isinstance(row, list | tuple) and len(row) == 2 and isinstance(row[0], _LISTS)


def _named(answer: Any, spec: ResultsSpec) -> dict[str, Any]:
    """A state's answer is a number, a dict of quantities, or a tuple as a solver returns it."""
    if isinstance(answer, dict) and "decimal" not in answer:
        return answer
    for names in (spec.quantities, ("value", "complement") * spec.has_complement):
        if isinstance(answer, _LISTS) and len(answer) == len(names):
            return dict(zip(names, answer, strict=True))
    return {"value": answer}


def _columns_by_key(rows: list[Any], name: str, spec: ResultsSpec) -> dict[Any, list[Any]]:
    """A key that a row lacks is a blank cell. A `state` and a `Quantity` are spread out."""
    keys = dict.fromkeys(chain.from_iterable(rows))
    if len(keys) > _MAX_MIXED_KEYS and len(keys) > len(rows[0]):
        raise InputError(f"{name}: the rows have {len(keys):,} keys; give every row the same keys")
    columns = {key: [row.get(key) for row in rows] for key in keys}
    if "state" in keys and isinstance(columns["state"][0], _LISTS):
        states, axes = columns.pop("state"), spec.coordinates
        is_given_twice = not keys.keys().isdisjoint(axes)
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
