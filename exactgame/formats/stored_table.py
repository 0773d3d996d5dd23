"""The `exactgame-table` format: CSV and JSON, streamed a row at a time, every fraction whole.

Its rows are read like any other results; `check_head` checks the rest.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.json_text import cell_text
from exactgame.formats.state_json import state_json
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_fraction, quoted
from exactgame.states import State
from exactgame.states.spelling import csv_cells

FORMAT = "exactgame-table"
VERSIONS = (1, 2)  # the states of version 1 are whole numbers from 0 up

StoredRows: TypeAlias = Iterable[tuple[State, Quantity | int]]  # an int is a residue


@dataclass(frozen=True)
class TableHead:
    game: str
    of: str
    coordinates: tuple[str, ...]
    max: int | State | None
    digits: int
    mod: int | None = None
    version: int = 1


def table_csv(head: TableHead, rows: StoredRows, *, fractions: bool = True) -> Iterator[str]:
    # Coordinates are named by Python identifiers, so no name needs quoting or can be a formula.
    names = "residue" if head.mod else "value,fraction" if fractions else "value"
    yield ",".join([*head.coordinates, names]) + "\n"
    for state, number in rows:
        if not isinstance(number, Quantity):
            cells = str(number)
        else:
            cells = (
                f"{number.decimal},{number.full_fraction or ''}" if fractions else number.decimal
            )
        yield f"{csv_cells(state)}{cells}\n"


def table_json(head: TableHead, rows: StoredRows) -> Iterator[str]:
    members = {"format": FORMAT, "version": head.version, **asdict(head)}
    if members.pop("mod") is not None:
        members["mod"] = str(head.mod)  # as text, like a residue: many readers round past 2^53
    yield json.dumps(members).removesuffix("}") + ', "rows": ['
    separator = "\n"
    for state, number in rows:
        spelled = state if head.version == 1 else state_json(state)
        if isinstance(number, Quantity):
            yield separator + json.dumps({"state": spelled, "value": quantity_json(number)})
        else:
            yield separator + json.dumps({"state": spelled, "residue": str(number)})
        separator = ",\n"
    yield "\n]}\n"


def quantity_json(quantity: Quantity | None) -> dict[str, str | None] | None:
    if quantity is None:
        return None
    return {
        "fraction": quantity.full_fraction,
        "decimal": quantity.decimal,
        "lower": format_fraction(quantity.lower),
        "upper": format_fraction(quantity.upper),
    }


def check_head(
    members: Mapping[str, Any],
    name: str,
    coordinates: tuple[str, ...],
    quantities: tuple[str, ...],
    modulus: int | None,
) -> None:
    """Refuse a decoded table of another format, a later version, or another game or modulus."""
    if members["format"] != FORMAT:
        raise InputError(f"{name} has the format {quoted(members['format'])}; give an {FORMAT}")
    version, mod = cell_text(members.get("version")), cell_text(members.get("mod"))
    if version not in map(str, VERSIONS):
        raise InputError(
            f"{name}: the table has format version {quoted(version)}, and this exactgame reads"
            f" versions up to {VERSIONS[-1]}; upgrade exactgame"
        )
    if members.get("coordinates") != list(coordinates):
        raise InputError(
            f"{name}: the table's coordinates are not this game's ({', '.join(coordinates)});"
            " give the --game that it was made from"
        )
    if (of := cell_text(members.get("of"))) not in quantities:
        raise InputError(f"{name}: the table is of {quoted(of)}, not of {' or '.join(quantities)}")
    if "rows" not in members:
        raise InputError(f'{name}: the table has no "rows"')
    if mod and mod != str(modulus):
        raise InputError(f"{name}: the table holds residues modulo {quoted(mod)}; give that --mod")
    if modulus and not mod:
        raise InputError(f"{name}: the table holds no residues; drop --mod")
