"""JSON with every number kept as the text that it spells."""

import json
import re
from collections import Counter
from functools import cache, partial
from typing import Any

from exactgame.errors import InputError, LimitError
from exactgame.numbers.text import quoted

_OPENING = re.compile(r'\s*(?:\{|\[\s*(?:[-0-9"\[\]{]|null|true|false|NaN|Infinity|\Z))')
_BETWEEN_DOCUMENTS = re.compile(r'(?<=[}\]])(?=\s*(?:\{|\[\s*[-\d"[]))')


class JsonNumber(str):
    """A number's text. Only in a state does it matter that it was no string."""

    __slots__ = ()


def parse_json(text: str, name: str, *, json_lines: bool = False, first_line: int = 1) -> Any:
    """The one document in the text. `0.1` comes back as "0.1", and `NaN` as "NaN".

    With `json_lines`, several documents come back as {"rows": [the documents]}.
    """
    if not text or text.isspace():
        raise InputError(f"{name} is empty")
    hook = partial(_object, name)
    try:
        return json.loads(
            text,
            parse_int=cache(JsonNumber),
            parse_float=JsonNumber,
            parse_constant=JsonNumber,
            object_pairs_hook=hook,
        )
    except json.JSONDecodeError as error:
        if json_lines and error.msg == "Extra data":
            # The added "[" gets a line of its own, numbered 0, so errors name the file's own lines.
            listed = f"[\n{_BETWEEN_DOCUMENTS.sub(',', text).rstrip()}]"
            return {"rows": parse_json(listed, name, first_line=0)}
        raise _broken(error, name, first_line) from None
    except RecursionError:
        raise LimitError(f"{name}: the JSON nests too deeply") from None


def _object(name: str, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        key = quoted(Counter(key for key, _ in pairs).most_common(1)[0][0])
        raise InputError(f"{name}: the key {key} occurs twice in one object; keep one")
    if "decimal" in members and "lower" in members:  # a stored value; its long bounds are not read
        members["lower"] = members["upper"] = None
    return members


def _broken(error: json.JSONDecodeError, name: str, first_line: int) -> InputError:
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
    if error.msg == "Extra data":
        cause = "more follows the end of the document"
    if error.pos >= (end := len(error.doc.rstrip())):
        error, cause = json.JSONDecodeError("", error.doc, end), "the text ends too early"
    place = f"{name}, line {first_line + error.lineno - 1}, column {error.colno}"
    return InputError(f"{place}: not valid JSON: {cause}")


def looks_like_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def cell_text(value: Any) -> str:
    """A decoded value as a table's cell. Only a number's text comes out as a number."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    return "" if value is None else json.dumps(value)
