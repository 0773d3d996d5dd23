"""The values of `--set`: a number, or a list of them, which may be nested."""

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from numbers import Number
from typing import Any, TypeAlias

from exactgame.errors import InputError
from exactgame.numbers.given import as_list
from exactgame.numbers.text import NumberLike, as_spelled, format_fraction, quoted

ParameterLike: TypeAlias = NumberLike | Sequence[Any]
Parameter: TypeAlias = "int | Fraction | tuple[Parameter, ...]"

_ENTRY = re.compile(r"[^][,\s][^][,]*")
_BRACKETS = str.maketrans("()", "[]")
_LONGEST_NAMED_LIST = 40  # characters


def read_parameter(given: ParameterLike, default: object = None) -> Parameter:
    """A list is a tuple. So is a lone number, where the parameter's default is a sequence."""
    value = _read(_split(given) if isinstance(given, str) else given)
    if not isinstance(value, tuple):
        return (value,) if _is_list(default) else value
    if isinstance(default, Number):
        raise InputError(
            f"the parameter's default is a number, but {quoted(spell_parameter(value))} is a list"
        )
    return value


def spell_parameter(value: Parameter) -> str:
    """As it is typed after `--set NAME=`."""
    if not isinstance(value, tuple):
        return format_fraction(value)
    listed = _bracketed(value)
    return listed[1:-1] if len(value) > 1 and listed.count("[") == 1 else listed


def name_parameter(value: Parameter) -> str:
    """As a game's name has it: a long list by its start and its length."""
    text = spell_parameter(value)
    if not isinstance(value, tuple) or len(text) <= _LONGEST_NAMED_LIST:
        return text
    return f"{text[:_LONGEST_NAMED_LIST].rpartition(',')[0]},... ({len(value):,} entries)"


def _split(text: str) -> object:
    """`1,2`, `[1, 2]` and `(1, 2)` are all one list, whose entries stay text."""
    marked = text.strip().translate(_BRACKETS)
    if "," not in marked and not marked.startswith("["):
        return text
    entries = _ENTRY.sub(lambda entry: json.dumps(entry[0]), marked)
    try:
        found = json.loads(re.sub(r",\s*]", "]", f"[{entries}]"))
    except (ValueError, RecursionError):
        raise InputError(f"{quoted(text)} is not a list; write it like 3,-0.25,5/9") from None
    return found[0] if len(found) == 1 and isinstance(found[0], list) else found


def _read(given: Any) -> Parameter:
    if _is_list(given):
        return tuple(map(_read, as_list(given, "the value")))
    number = as_spelled(given)
    return number.numerator if number.denominator == 1 else number


def _is_list(value: object) -> bool:
    if isinstance(value, Sequence):
        return not isinstance(value, str | bytes)
    return getattr(value, "ndim", 0) > 0


def _bracketed(value: Parameter) -> str:
    if isinstance(value, tuple):
        return f"[{','.join(map(_bracketed, value))}]"
    return format_fraction(value)
