"""Finding the user's own code, and naming the line and the cause when it goes wrong."""

import functools
import inspect
import sys
import traceback
import types
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from exactgame.states import State

# How Python's own messages refer to what `f` returns.
_SIGNS_OF_CONVERTING_F = ("Enclosure", "Unknown'", "Variable'", "Residue'", "Rational instance")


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


def describe(error: BaseException) -> str:
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    text = f"{type(error).__name__}: {' '.join(detail.split())}".removesuffix(": ")
    text = text if len(text) <= 300 else text[:297] + "..."
    if isinstance(error, TypeError) and any(sign in text for sign in _SIGNS_OF_CONVERTING_F):
        return (
            f"{text}\nWhat f returns is no float and no Fraction. Calculate with it directly, as "
            "in f(n - 1) / 2, and keep it in lists."
        )
    return text


def place_of_return(function: Any, f: Callable[..., Any], state: State) -> str:
    """Make a finished call again, to see which line it returns from.

    `f` must be a new object, so that a cache on the function does not answer for it.
    """
    code, place = code_of(function), file_of(function)

    def watch(frame: types.FrameType, event: str, argument: object) -> None:
        nonlocal place
        if event == "return" and frame.f_code is code:
            place = f"{frame.f_code.co_filename}, line {frame.f_lineno}"

    profiler = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception):
            function(f, *state)
    finally:
        sys.setprofile(profiler)
    return place
