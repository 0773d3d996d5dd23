"""Stored results in JSON or JSON Lines, as a table."""

import sys
from array import array
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from exactgame.errors import InputError
from exactgame.formats.headers import known_names
from exactgame.formats.json_cursor import JsonCursor
from exactgame.formats.json_text import cell_text
from exactgame.formats.table import Table
from exactgame.formats.text_rows import ragged, stands_for_number
from exactgame.limits import SUBJECTS
from exactgame.numbers.text import is_number, quoted

TABLE_FORMAT = "exactgame-table"
TABLE_VERSION = "1"

_ROW_LISTS = ("rows", "data")  # members that may be long, and are read a row at a time
_MAX_MIXED_KEYS = 50  # or rows with keys of their own would fill a square
_SHAPES = "expected a list of rows, each a list or an object"


@dataclass
class _Rows:
    """Gathers rows, all lists or all objects, into columns."""

    cursor: JsonCursor
    coordinates: tuple[str, ...]
    columns: dict[str | int, list[str]] = field(default_factory=dict)
    positions: "array[int]" = field(default_factory=lambda: array("q"))
    is_named: bool = False

    def read_list(self) -> None:
        for position in self.cursor.elements():
            self.add(self.cursor.value(), position)

    def add(self, row: Any, position: int) -> None:
        count = len(self.positions)
        self.positions.append(position)
        if count == 0:
            self.is_named = isinstance(row, dict)
        if isinstance(row, dict) != self.is_named:
            raise InputError(f"{self.place(count)}: rows must be all lists or all objects")
        if isinstance(row, dict):
            cells = self._flattened(row, count)
        else:
            cells = dict(enumerate(row if isinstance(row, list) else [row]))
            if count and len(cells) != len(self.columns):
                raise ragged(self.place(count), len(cells), len(self.columns))
        if cells.keys() != self.columns.keys():
            cells = self._aligned(cells, count)
        for key, value in cells.items():
            cell = cell_text(value)
            self.columns[key].append(sys.intern(cell) if len(cell) < 6 else cell)

    def _flattened(self, record: dict[str, Any], count: int) -> dict[Any, Any]:
        """Spread out a `state` list and a quantity, as exactgame's own JSON has them."""
        state, value = record.get("state"), record.get("value")
        if isinstance(state, list):
            if len(state) != len(self.coordinates) or record.keys() & self.coordinates:
                raise InputError(
                    f"{self.place(count)}: the state must give just {', '.join(self.coordinates)}"
                )
            del record["state"]
            record.update(zip(self.coordinates, state, strict=True))
        if isinstance(value, dict) and "decimal" in value:
            record.update(value=value["decimal"], fraction=value.get("fraction"))
        return record

    def _aligned(self, cells: dict[Any, Any], count: int) -> dict[Any, Any]:
        """A key that a row lacks is a blank cell."""
        for key in cells:
            if key not in self.columns:
                if count and len(self.columns) >= _MAX_MIXED_KEYS:
                    raise InputError(
                        f"{self.place(count)}: the key {quoted(str(key))} is new; give every row"
                        " the same keys"
                    )
                self.columns[key] = [""] * count
        return {key: cells.get(key) for key in self.columns}

    def place(self, row: int) -> str:
        return f"{self.cursor.place(self.positions[row])}, row {row + 1}"

    def table(self) -> Table:
        if not self.columns:
            raise InputError(f"{self.cursor.name} is empty: it has no rows of results")
        columns = [np.array(cells, object) for cells in self.columns.values()]
        header = [str(key) for key in self.columns] if self.is_named else None
        top = [cells[0] for cells in columns]
        if not self.is_named and all(top[1:]) and not any(map(stands_for_number, top)):
            if len(self.positions) == 1:
                raise InputError(f"{self.place(0)}: no row of results follows the header")
            columns = [cells[1:] for cells in columns]
            return Table(top, columns, lambda row: self.place(row + 1), self.place(0))
        return Table(header, columns, self.place, self.place(0))


def json_table(text: str, name: str, coordinates: tuple[str, ...]) -> Table:
    cursor = JsonCursor(text, name)
    rows, start = _Rows(cursor, coordinates), cursor.position
    if cursor.peek() == "[":
        rows.read_list()
    else:
        members = _read_members(rows)
        if not cursor.peek():
            return _object_table(members, rows, start)
    if cursor.peek():  # JSON Lines: what came first was only a row
        cursor.move_to(start)
        rows = _Rows(cursor, coordinates)
        while cursor.peek():
            position = cursor.position
            rows.add(cursor.value(), position)
    elif len(coordinates) > 1 and list(rows.columns) == [0] and text.count("[") == 1:
        line = rows.columns[0]  # a flat list can only be JSON Lines of one line
        rows = _Rows(cursor, coordinates)
        rows.add(line, start)
    return rows.table()


def _read_members(rows: _Rows) -> dict[str, Any]:
    cursor, members = rows.cursor, dict[str, Any]()
    if cursor.peek() != "{":
        cursor.value()
        raise InputError(f"{cursor.place(0)}: {_SHAPES}")
    for key in cursor.members():
        if key in _ROW_LISTS and cursor.peek() == "[" and not rows.positions:
            members[key] = rows
            rows.read_list()
        else:
            members[key] = cursor.value()
    return members


def _object_table(members: dict[str, Any], rows: _Rows, start: int) -> Table:
    """The table in a document that is one object."""
    place, coordinates = rows.cursor.place(start), rows.coordinates
    if members.get("format") == TABLE_FORMAT:
        _check_own_table(members, coordinates, place)
    if rows.positions and any(members.get(key) is not rows for key in _ROW_LISTS if key in members):
        raise InputError(f"{place}: both rows and data could hold the results; keep one")
    if not any(value is rows for value in members.values()):
        for row in _rows_in(members, coordinates, place):
            rows.add(row, start)
    table = rows.table()
    names = members.get("columns")
    if isinstance(names, list) and table.header is None:  # pandas' "split"
        table = _with_names(table, list(map(cell_text, names)), members.get("index"), place)
    of = members.get("of")
    return replace(table, of=of) if of in SUBJECTS else table


def _check_own_table(members: dict[str, Any], coordinates: tuple[str, ...], place: str) -> None:
    version = cell_text(members.get("version"))
    if version != TABLE_VERSION:
        raise InputError(
            f"{place}: the table has format version {quoted(version)}, and this exactgame reads"
            f" version {TABLE_VERSION}; upgrade exactgame"
        )
    if members.get("coordinates") != list(coordinates):
        raise InputError(
            f"{place}: the table's coordinates are not this game's ({', '.join(coordinates)});"
            " give the --game that it was made from"
        )
    if members.get("of") not in SUBJECTS or "rows" not in members:
        raise InputError(f'{place}: the table needs "rows", and "of": value, bluff or call')


def _rows_in(members: dict[str, Any], coordinates: tuple[str, ...], place: str) -> list[Any]:
    """The rows of an object that is one row, a row or a column a member, or a wrapper."""
    values = list(members.values())
    if "state" in members or len(known_names(list(members), coordinates)) > 1:
        if all(isinstance(value, list) for value in values):
            values = [dict(enumerate(value)) for value in values]
        elif not all(isinstance(value, dict) for value in values):
            return [members]
        if any(column.keys() != values[0].keys() for column in values):
            raise InputError(f"{place}: the columns do not all have the same rows")
        return [
            {key: column[i] for key, column in zip(members, values, strict=True)} for i in values[0]
        ]
    if values and all(isinstance(value, dict) for value in values):
        if any(map(is_number, values[0])):
            raise InputError(
                f"{place}: objects within an object could be rows or columns; write a list of"
                ' rows (in pandas, orient="records" or "split")'
            )
        return values
    lists = [value for value in values if isinstance(value, list)]
    if len(lists) != 1:
        raise InputError(f"{place}: {_SHAPES}")
    return lists[0]


def _with_names(table: Table, names: list[str], index: Any, place: str) -> Table:
    if len(names) != len(table.columns):
        raise ragged(table.place(0), len(table.columns), len(names))
    if isinstance(index, list) and len(index) == len(table):
        side = np.array(list(map(cell_text, index)), object)
        table, names = replace(table, columns=[side, *table.columns]), ["", *names]
    return replace(table, header=names, header_place=place)
