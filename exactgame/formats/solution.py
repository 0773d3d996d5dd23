"""The stored format of a solved matrix game: its writer, and the reader of any claimed solution."""

import os
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from exactgame.errors import InputError, placed
from exactgame.files import PathLike
from exactgame.formats.json_text import parse_json
from exactgame.formats.payoffs.game import Heading
from exactgame.formats.source import name_of, read_text
from exactgame.numbers.given import ClaimedStrategy, claimed_number, claimed_strategy
from exactgame.numbers.text import format_chance, format_decimal, format_fraction, quoted

FORMAT, VERSION = "exactgame-solution", 1

_PLAYERS = "row", "column"

_Claim = TypeVar("_Claim")


class Claim(NamedTuple):
    row: ClaimedStrategy | None  # one of the two may be left out
    column: ClaimedStrategy | None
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
    def spelled(number: str, spell: Callable[[Fraction], str]) -> dict[str, object]:
        return {"value": number, "row": [*map(spell, row)], "column": [*map(spell, column)]}

    decimals = spelled(format_decimal(value, digits), partial(format_chance, digits=digits))
    return {**spelled(format_fraction(value), format_fraction), "decimals": decimals}


def read_claim(solution: PathLike | Mapping[str, Any], heading: Heading) -> Claim:
    """What a stored solution, or any object with a strategy or both, says. Nothing is judged."""
    return read_solution(solution, FORMAT, VERSION, partial(_claim, heading))


def read_solution(
    solution: PathLike | Mapping[str, Any],
    format: str,
    version: int,
    claim: Callable[[dict[str, Any], bool], _Claim],
) -> _Claim:
    """Hand `claim` the object's members, and whether it says that it is in our stored format."""
    name, document = "the solution", solution
    if isinstance(solution, str | os.PathLike):
        name = name_of(solution)
        document = parse_json(read_text(solution), name)
    with placed(name):
        keys = _folded(document) if isinstance(document, Mapping) else {}
        if "format" in keys:
            _check_format(keys, format, version)
        return claim(keys, "format" in keys)


def _claim(heading: Heading, keys: dict[str, Any], stored: bool) -> Claim:
    if all(keys.get(player) is None for player in _PLAYERS):
        raise InputError(
            'expected both strategies in numbers, as {"row": [...], "column": [...]}, or one'
        )
    row, column = (
        _strategy(keys, player, labels, stored)
        for player, labels in zip(
            _PLAYERS, (heading.row_labels, heading.column_labels), strict=True
        )
    )
    if stored or keys.get("value") is not None:
        return Claim(row, column, claimed_number(keys.get("value"), '"value"'))
    return Claim(row, column, None)


def _strategy(
    keys: dict[str, Any], player: str, labels: Sequence[str] | None, stored: bool
) -> ClaimedStrategy | None:
    if player in keys:
        return claimed_strategy(
            _in_order(keys[player], labels, player), f'"{player}"', exact=stored
        )
    for key in keys:  # a strategy under a name such as "col" must not pass unread
        if key.startswith(player[:3]) and "label" not in key:
            raise InputError(f'"{player}" is missing; if {quoted(key)} is that strategy, rename it')
    return None


def _in_order(chances: Any, labels: Sequence[str] | None, player: str) -> object:
    """Chances by label, in a mapping or a pandas Series, as a list. One left out is 0."""
    if not hasattr(chances, "keys"):
        return chances
    names, is_mapping = list(chances.keys()), isinstance(chances, Mapping)
    by_label = {str(name): chance for name, chance in chances.items()}
    labels = labels or ()
    are_distinct = len(by_label) == len(names) and len(set(labels)) == len(labels) > 0
    is_default_index = not is_mapping and names == list(range(len(names)))
    if are_distinct and by_label.keys() <= set(labels) and not is_default_index:
        return [by_label.get(label, 0) for label in labels]
    if is_mapping:
        raise InputError(f'"{player}" must be a list, or name its strategies by the game\'s labels')
    return chances


def _folded(document: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in any case, or a wrong "Value" would pass unread."""
    keys: dict[str, Any] = {}
    for key, member in document.items():
        name = str(key).strip().casefold()
        if name in keys and name in ("row", "column", "strategies", "value"):
            raise InputError(f'"{name}" occurs twice, in different spellings; keep one')
        keys[name] = member
    return keys


def _check_format(document: Mapping[str, Any], format: str, version: int) -> None:
    if document["format"] != format:
        raise InputError(f'its format is {quoted(str(document["format"]))}, not "{format}"')
    if (found := str(document.get("version", "missing"))) != str(version):
        raise InputError(
            f"its version is {quoted(found)}, and this exactgame reads version {version};"
            " upgrade exactgame, or solve the game again"
        )
