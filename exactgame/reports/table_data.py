"""Tables for programs, in the stored formats."""

from collections.abc import Iterator
from typing import Any

from exactgame.formats import stored_table
from exactgame.formats.strategy_table import strategies_csv, strategies_json
from exactgame.values.table import Table


def table_csv(table: Table[Any]) -> Iterator[str]:
    if table.holds_strategies:
        return strategies_csv(_head(table), table)
    return stored_table.table_csv(_head(table), table, fractions=not table.decimals)


def table_json(table: Table[Any]) -> Iterator[str]:
    write = strategies_json if table.holds_strategies else stored_table.table_json
    return write(_head(table), table)


def _head(table: Table[Any]) -> stored_table.TableHead:
    version = 1 if table.selection.is_natural else 2
    return stored_table.TableHead(
        table.game, table.of, table.coordinates, table.max, table.digits, table.mod, version
    )
