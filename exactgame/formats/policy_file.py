"""A policy in JSON: a strategy table, or a list of states with each player's chances."""

from typing import Any

from exactgame.errors import InputError, placed
from exactgame.files import PathLike
from exactgame.formats import strategy_table
from exactgame.formats.json_text import JsonNumber, cell_text, looks_like_json, parse_json
from exactgame.formats.source import NPY_SIGNATURE, decode, name_of, read_bytes
from exactgame.formats.state_json import state_from_json
from exactgame.formats.stored_table import VERSIONS
from exactgame.numbers.text import parse_number, quoted
from exactgame.states import State
from exactgame.states.spelling import brief_state

_PLAYERS = ("row", "column")
_EXAMPLE = '[{"state": [0], "row": [0.5, 0.5]}, ...]'
_IN_PYTHON = "From Python, exactgame.certify also takes an array or a dict"


def read_policy(path: PathLike, coordinates: tuple[str, ...]) -> dict[str, dict[State, Any]]:
    """For each player that the file has, a move or a list of chances at each state as stored."""
    name, data = name_of(path), read_bytes(path)
    if data.startswith(NPY_SIGNATURE) or not looks_like_json(text := decode(data, name)):
        raise InputError(
            f"{name} is no JSON; give what table --of row --json writes, or {_EXAMPLE}. "
            + _IN_PYTHON
        )
    document = parse_json(text, name, json_lines=True)
    with placed(name):
        if isinstance(document, dict) and "format" in document:
            return policy_of(_table_entries(document, coordinates))
        return policy_of(
            document.get("rows", [document]) if isinstance(document, dict) else document
        )


def policy_of(entries: Any) -> dict[str, dict[State, Any]]:
    if not isinstance(entries, list | tuple) or not entries:
        raise InputError(f"a policy must list at least one state, as in {_EXAMPLE}")
    policy: dict[str, dict[State, Any]] = {}
    for number, entry in enumerate(entries, 1):
        with placed(f"entry {number}"):
            if not (isinstance(entry, dict) and "state" in entry):
                raise InputError(f'it needs a "state", as in {_EXAMPLE}. {_IN_PYTHON}')
            if not entry.keys() & _PLAYERS:
                raise InputError(f'it needs a "row" or a "column", as in {_EXAMPLE}')
            state = state_from_json(entry["state"])
            for player in (player for player in _PLAYERS if entry.get(player) is not None):
                if state in policy.setdefault(player, {}):
                    raise InputError(f"{brief_state(state)} has a {player} already")
                given = entry[player]
                policy[player][state] = parse_number(given) if type(given) is JsonNumber else given
    if not policy:
        raise InputError('every "row" and "column" is null')
    return policy


def _table_entries(table: dict[str, Any], coordinates: tuple[str, ...]) -> list[dict[str, Any]]:
    if table["format"] != strategy_table.FORMAT:
        raise InputError(
            f"it has the format {quoted(cell_text(table['format']))}; write a policy with "
            "table --of row --json, or --of column"
        )
    if (version := cell_text(table.get("version"))) not in map(str, VERSIONS):
        raise InputError(f"the table has format version {quoted(version)}; upgrade exactgame")
    # A coordinate with the name of one of the table's columns is stored as x1, x2, ...
    numbered = [f"x{place}" for place in range(1, len(coordinates) + 1)]
    if table.get("coordinates") not in (list(coordinates), numbered):
        raise InputError(
            f"the table's coordinates are not this game's ({', '.join(coordinates)}); give the "
            "--game that it was made from"
        )
    try:
        return [
            {
                "state": row["state"],
                table["of"]: [p["fraction"] or p["decimal"] for p in row["strategy"]],
            }
            for row in table["rows"]
        ]
    except (KeyError, TypeError):
        raise InputError("the strategy table is not whole; write it again") from None
