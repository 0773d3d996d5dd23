"""The stored format of a solved matrix game: its writer, and the reader of any claimed solution."""

import os
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.json_text import parse_json
from exactgame.formats.payoffs.game import Heading
from exactgame.formats.source import name_of, read_text
from exactgame.numbers.given import ClaimedStrategy, claimed_number, claimed_strategy
from exactgame.numbers.text import format_decimal, format_fraction, quoted

FORMAT, VERSION = "exactgame-solution", 1


class Claim(NamedTuple):
    row: ClaimedStrategy
    column: ClaimedStrategy
    value: Fraction | str | None


def solution_document(
    answer: Mapping[str, object], shape: tuple[int, int], heading: Heading
) -> dict[str, object]:
    """`answer` is what `numeric_answer` gives, or the cases of a game with symbols."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "shape": list(shape),
        **answer,
        "title": heading.title,
        "row_labels": heading.row_labels,
        "column_labels": heading.column_labels,
        "constant": format_fraction(heading.constant),
        "notes": heading.notes,
    }


def numeric_answer(
    value: Fraction, row: Sequence[Fraction], column: Sequence[Fraction], digits: int
) -> dict[str, object]:
    def spelled(spell: Callable[[Fraction], str]) -> dict[str, object]:
        return {"value": spell(value), "row": [*map(spell, row)], "column": [*map(spell, column)]}

    return {**spelled(format_fraction), "decimals": spelled(partial(format_decimal, digits=digits))}


def read_claim(solution: PathLike | Mapping[str, Any]) -> Claim:
    """What a stored solution, or any object with both strategies, says. Nothing is judged."""
    name, document = "the solution", solution
    if isinstance(solution, str | os.PathLike):
        name = name_of(solution)
        document = parse_json(read_text(solution), name)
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
