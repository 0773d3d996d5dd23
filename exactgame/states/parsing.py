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
    return tuple(map(parse_coordinate, split_state(text, len(names))))


def split_state(text: str, arity: int) -> list[str]:
    """Coordinates with spaces or commas between them, and perhaps brackets around them all."""
    words = _words(text)
    if len(words) > 1 == arity and re.fullmatch(r"[-+0-9\s]+(,[-+0-9\s]+)+", text):
        return [text.strip()]  # `10,80` is a tuple
    if len(words) == 1 != arity and words[0][0] + words[0][-1] in ("()", "[]"):
        return _words(words[0][1:-1])
    return words


def without_remark(line: str) -> str:
    """Up to the first `#` that is in no quotes and starts a word."""
    for token in _TOKEN.finditer(line) if "#" in line else ():
        if token[0] == "#" and not line[max(token.start() - 1, 0) : token.start()].strip():
            return line[: token.start()].strip()
    return line.strip()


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
