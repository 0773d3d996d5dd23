"""What a solution says, read from a file, a mapping or a record, before anything is judged."""

import os
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.json_text import parse_json
from exactgame.formats.source import name_of, read_text
from exactgame.matrix.solution import FORMAT, VERSION, Solution
from exactgame.numbers.given import ClaimedStrategy, claimed_number, claimed_strategy
from exactgame.numbers.text import quoted

SolutionLike: TypeAlias = PathLike | Mapping[str, Any] | Solution


class Claim(NamedTuple):
    row: ClaimedStrategy
    column: ClaimedStrategy
    value: Fraction | str | None


def read_claim(solution: SolutionLike) -> Claim:
    if isinstance(solution, str | os.PathLike):
        name = name_of(solution)
        document = parse_json(read_text(solution), name)
    elif isinstance(solution, Solution):
        name, document = "the solution", vars(solution)
    else:
        name, document = "the solution", solution
    try:
        return _claim(document)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def _claim(document: object) -> Claim:
    keys = _folded(document) if isinstance(document, Mapping) else {}
    stored = "format" in keys
    if stored:
        _check_format(keys)
    if "row" not in keys or "column" not in keys:
        raise InputError('expected both strategies in numbers, as {"row": [...], "column": [...]}')
    row, column = (
        claimed_strategy(keys[player], f'"{player}"', exact=stored) for player in ("row", "column")
    )
    if stored or keys.get("value") is not None:
        return Claim(row, column, claimed_number(keys.get("value"), '"value"'))
    return Claim(row, column, None)


def _folded(document: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in any case, or a wrong "Value" would pass unread."""
    keys: dict[str, Any] = {}
    for key, member in document.items():
        name = str(key).strip().casefold()
        if name in keys and name in ("row", "column", "value"):
            raise InputError(f'"{name}" occurs twice, in different spellings; keep one')
        keys[name] = member
    return keys


def _check_format(document: Mapping[str, Any]) -> None:
    if document["format"] != FORMAT:
        raise InputError(f'its format is {quoted(str(document["format"]))}, not "{FORMAT}"')
    if (version := str(document.get("version", "missing"))) != str(VERSION):
        raise InputError(
            f"its version is {quoted(version)}, and this exactgame reads version {VERSION};"
            " upgrade exactgame, or solve the game again"
        )
