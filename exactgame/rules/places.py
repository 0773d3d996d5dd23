"""Finding the user's own code, and naming the line and the cause when it goes wrong."""

import functools
import inspect
import re
import traceback
import types
from fractions import Fraction
from typing import Any

from exactgame.numbers.choice import GameNumber

# How Python's own messages refer to what `f` returns.
_OUR_NUMBERS = re.compile(
    r"Enclosure|\b(Unknown|Variable|Residue|Choice|Symbolic)\b|Rational instance"
)
_AS_FOR_ANY_NUMBER = re.compile("iterable|subscriptable|callable|has no len|a sequence")


def code_of(function: Any) -> types.CodeType | None:
    """The user's own code, behind any decorator, `partial` or callable object."""
    while isinstance(function := inspect.unwrap(function), functools.partial):
        function = function.func
    return getattr(function, "__code__", None) or getattr(function.__call__, "__code__", None)


def file_of(function: Any) -> str:
    return code.co_filename if (code := code_of(function)) else "the game"


def place_of(error: BaseException, filename: str) -> str:
    """The last line of the user's file that the error passed through."""
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == filename
    ]
    if isinstance(error, SyntaxError) and error.filename == filename and error.lineno:
        lines.append(error.lineno)
    return f"{filename}, line {lines[-1]}" if lines else filename


def is_about_our_numbers(error: BaseException) -> bool:
    """Whether the error arose only because what `f` returns is no `Fraction`."""
    if isinstance(error, AttributeError):
        return isinstance(error.obj, GameNumber) and hasattr(Fraction, error.name or "")
    if not isinstance(error, TypeError) or _AS_FOR_ANY_NUMBER.search(str(error)):
        return False
    return _OUR_NUMBERS.search(str(error)) is not None


def describe(error: BaseException) -> str:
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    text = f"{type(error).__name__}: {' '.join(detail.split())}".removesuffix(": ")
    text = text if len(text) <= 300 else text[:297] + "..."
    if is_about_our_numbers(error):
        return (
            f"{text}\nWhat f returns is no float and no Fraction. Calculate with it directly, as "
            "in f(n - 1) / 2, and keep it in lists."
        )
    return text
