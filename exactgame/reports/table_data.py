"""Tables for programs: CSV and JSON, streamed a row at a time, with every fraction whole."""

import json
from collections.abc import Iterator

from exactgame.recursive.table import Table
from exactgame.reports.json_output import quantity_json

FORMAT_VERSION = 1


def table_csv(table: Table) -> Iterator[str]:
    # Coordinates are named by Python identifiers, so no cell needs quoting or can be a formula.
    yield f"{','.join(table.coordinates)},value,fraction\n"
    for state, quantity in table:
        yield f"{','.join(map(str, state))},{quantity.decimal},{quantity.full_fraction or ''}\n"


def table_json(table: Table) -> Iterator[str]:
    head = {
        "format": "exactgame-table",
        "version": FORMAT_VERSION,
        "game": table.game,
        "of": table.of,
        "coordinates": table.coordinates,
        "max": table.max,
        "digits": table.digits,
    }
    yield json.dumps(head).removesuffix("}") + ', "rows": ['
    separator = "\n"
    for state, quantity in table:
        yield separator + json.dumps({"state": state, "value": quantity_json(quantity)})
        separator = ",\n"
    yield "\n]}\n"
