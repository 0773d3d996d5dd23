"""Seeing what a user's `except` catches.

Our numbers record the errors that they raise. But `float(f(n))` fails in Python's own code, and
only a trace function sees that. Tracing is slow, so it is for code that has a handler at all.
"""

import functools
import opcode
import os
import sys
import types
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from exactgame.errors import recorded
from exactgame.rules.places import is_about_our_numbers
from exactgame.signals import is_signalled, raise_swallowed_signal

_STARTS_A_HANDLER = opcode.opmap["PUSH_EXC_INFO"]  # of a `try` or a `with`
_LIBRARIES = (
    f"{Path(os.__file__).parent}{os.sep}",
    f"{Path(__file__).parents[1]}{os.sep}",
    "<frozen",
)
_LIBRARY_MODULES = {"builtins", "exactgame", "fractions"}  # whose classes nearly any game names

MOST_FRAMES_OF_OURS = 660  # how deep our calls of a user's code may nest


def may_catch(function: object) -> bool:
    """Whether the function has a handler, or any code of the user's that it names has one."""
    named = _named_by(function)
    return any(isinstance(found, types.CodeType) and _is_users_handler(found) for found in named)


def users_code(function: object) -> Iterator[types.FunctionType]:
    """The user's own functions among this one and all that it names."""
    for found in _named_by(function):
        if isinstance(found, types.FunctionType) and _is_users(found.__code__.co_filename):
            yield found


def _named_by(function: object) -> Iterator[object]:
    seen, waiting = {id(function): function}, [function]
    while waiting:
        yield (found := waiting.pop())
        for part in _parts(found):
            if id(part) not in seen:
                seen[id(part)] = part
                waiting.append(part)


@contextmanager
def tracing_handlers() -> Iterator[None]:
    """The stack also grows by what we use of it, so a handler meets no RecursionError of ours."""
    tracer, limit = sys.gettrace(), sys.getrecursionlimit()
    sys.setrecursionlimit(limit + MOST_FRAMES_OF_OURS)
    sys.settrace(_on_call)
    try:
        yield
    finally:
        sys.settrace(tracer)
        sys.setrecursionlimit(limit)


def _on_call(frame: types.FrameType, event: str, argument: Any) -> Any:
    if not _is_users_handler(frame.f_code):
        return None
    frame.f_trace_lines = False
    return _on_event


def _on_event(frame: types.FrameType, event: str, argument: Any) -> Any:
    if event == "line":
        raise_swallowed_signal()  # from within the handler, or a loop around it might never end
    elif event == "exception":
        frame.f_trace_lines = is_signalled()
        if isinstance(argument[1], MemoryError) or is_about_our_numbers(argument[1]):
            recorded(argument[1])
    return _on_event


@functools.lru_cache(maxsize=4096)
def _is_users_handler(code: types.CodeType) -> bool:
    return _is_users(code.co_filename) and _STARTS_A_HANDLER in code.co_code[::2]


def _is_users(file: str) -> bool:
    return not file.startswith(_LIBRARIES) and "-packages" not in file


def _parts(found: Any) -> Iterator[object]:
    """What calling or using the object may run."""
    if isinstance(found, types.CodeType):
        yield from found.co_consts
    elif isinstance(found, types.FunctionType):
        for cell in found.__closure__ or ():
            with suppress(ValueError):  # the cell is still empty
                yield cell.cell_contents
        if _is_users(found.__code__.co_filename):
            yield from (found.__code__, *(found.__defaults__ or ()))
            yield from map(found.__globals__.get, _names(found.__code__))
    elif isinstance(found, types.ModuleType):
        if _is_users(getattr(found, "__file__", None) or "<frozen"):
            yield from vars(found).values()
    elif isinstance(found, type):
        if str(found.__module__).partition(".")[0] not in _LIBRARY_MODULES:
            yield from (*found.__bases__, *vars(found).values())
    else:
        wrapped = (getattr(found, name, None) for name in ("__wrapped__", "__func__", "func"))
        yield from (type(found), *(wrapped if callable(found) else ()))


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)
