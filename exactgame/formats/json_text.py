"""JSON with every number kept as the text that it spells."""

import json
import re
from collections import Counter
from typing import Any

from exactgame.errors import InputError, LimitError
from exactgame.numbers.text import quoted

_OPENING = re.compile(r'\s*(?:\{|\[\s*(?:[-0-9"\[\]{]|null|true|false|NaN|Infinity|\Z))')


class MoreFollowsError(InputError):
    """A whole document is followed by more, as in JSON Lines."""


class _RepeatedKeyError(Exception):
    """Holds the key."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _RepeatedKeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return members


_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object
)


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    """The one document in the text. `0.1` comes back as "0.1", and `NaN` as "NaN"."""
    if not (text := text.rstrip()):
        raise InputError(f"{name} is empty")
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        start = f"{name}, line {line}, column {error.colno}: not valid JSON"
        if error.msg == "Extra data":
            raise MoreFollowsError(f"{start}: more follows the end of the document") from None
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
        raise InputError(
            f"{start}: {cause if error.pos < len(text) else 'the text ends too early'}"
        ) from None
    except _RepeatedKeyError as error:
        key = quoted(error.args[0])
        raise InputError(f"{name}: the key {key} occurs twice in one object; keep one") from None
    except RecursionError:
        raise LimitError(f"{name}: the JSON nests too deeply") from None


def looks_like_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def cell_text(value: Any) -> str:
    """A decoded value as a table's cell. Only a number's text comes out as a number."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    return "" if value is None else json.dumps(value)
