"""Reading a state from text. It is parsed as Python is, and never evaluated."""

import ast
import re
import warnings
from collections.abc import Sequence
from fractions import Fraction

from exactgame.errors import InputError, LimitError
from exactgame.states.state import Coordinate, State, StoredObject

MAX_TEXT = 1_000_000  # characters in one coordinate

_MOST_DIGITS = 100
_WHOLE = re.compile(r"[-+]?([0-9]+)")
_TOKEN = re.compile(r"""(?<!\w)(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")|\w+|.""", re.DOTALL)
_DEPTH = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


class TypedState(str):
    """A state as it was typed on the command line, and not a coordinate that is a string."""


class _NoLiteralError(Exception):
    pass


def parse_coordinate(text: str) -> Coordinate:
    """A Python literal, or else the text itself. A list is a tuple, and a set a frozenset."""
    if whole := _WHOLE.fullmatch(text.strip()):
        if len(whole[1]) > _MOST_DIGITS:
            raise LimitError(f"a number of {len(whole[1]):,} digits is past every limit")
        return int(whole[0])
    if len(text) > MAX_TEXT:
        raise LimitError(f"a coordinate is past the limit of {MAX_TEXT:,} characters")
    try:
        return _value(_syntax_tree(text.strip()))
    except _NoLiteralError:
        return text


def is_plain_text(text: str) -> bool:
    """Whether `parse_coordinate` gives the text itself."""
    try:
        return bool(parse_coordinate(text) == text)
    except InputError:
        return False


def parse_state(text: str, names: Sequence[str]) -> State:
    """Coordinates with spaces or commas between them, and perhaps brackets around them all."""
    words = _words(text)
    if len(names) == 1 and isinstance(whole := parse_coordinate(text.strip()), tuple):
        return (whole,)
    if len(words) == 1 != len(names) and words[0][0] + words[0][-1] in ("()", "[]"):
        words = _words(words[0][1:-1])
    return tuple(map(parse_coordinate, words))


def _words(text: str) -> list[str]:
    """Split at the spaces and commas that are in no brackets and no quotes."""
    words, depth = [list[str]()], 0
    for token in _TOKEN.findall(text):
        depth += _DEPTH.get(token, 0)
        if depth <= 0 and (token == "," or token.isspace()):
            words.append([])
        else:
            words[-1].append(token)
    return ["".join(tokens) for tokens in words if tokens]


def _syntax_tree(text: str) -> ast.expr:
    if "#" in text and "#" in _TOKEN.findall(text):  # `1#2` is no 1 with a comment
        raise _NoLiteralError
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _NoLiteralError from None


def _value(node: ast.expr) -> Coordinate:
    match node:
        case ast.Constant(int() | str() | None as value):
            return value
        case ast.Constant(float() as value):
            raise InputError(
                f"'{value}' is not a whole number; a coordinate is no float, so write a Fraction(a,"
                " b), or a string in quotes"
            )
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.Constant(int() | float()) as number):
            return -_value(number) if isinstance(sign, ast.USub) else +_value(number)
        case ast.Tuple(members) | ast.List(members):
            return tuple(map(_value, members))
        case ast.Set(members):
            return frozenset(map(_value, members))
        case ast.Call(ast.Name(name), arguments, []):
            return _constructed(name, list(map(_value, arguments)))
    raise _NoLiteralError


def _constructed(name: str, arguments: list[Coordinate]) -> Coordinate:
    match name, arguments:
        case ("frozenset" | "set", [] | [tuple() | frozenset()]):
            return frozenset(*arguments)
        case ("Fraction", [int(top), int(bottom)]) if bottom:
            return Fraction(top, bottom)
        case ("python", [str(text)]):
            return StoredObject(text)
    raise _NoLiteralError
