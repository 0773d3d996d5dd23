"""The errors that exactgame raises on purpose. Each message names the cause and the way out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_Error = TypeVar("_Error", bound=BaseException)

_record: ContextVar[list[BaseException] | None] = ContextVar("record", default=None)


class ExactGameError(Exception):
    """Base of every error that exactgame raises on purpose."""


class InputError(ExactGameError, ValueError):
    """An argument, file or game that cannot be used as given."""


class LimitError(InputError):
    """Well-formed input past a stated limit."""


class UndecidedError(ExactGameError, ArithmeticError):
    """The bounds at hand allow both answers, so neither is given."""


@contextmanager
def placed(place: str | Callable[[], str]) -> Iterator[None]:
    """Begin an `InputError`'s message with its place, or with what a function says it is then."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place() if callable(place) else place}: {error}") from None


@contextmanager
def recording_errors(record: list[BaseException]) -> Iterator[None]:
    """Add each error that is `recorded` to the list, so that it counts even if it is caught."""
    token = _record.set(record)
    try:
        yield
    finally:
        _record.reset(token)


def recorded(error: _Error) -> _Error:
    """For an error of ours that a handler in a user's code might turn into a result."""
    if (record := _record.get()) is not None:
        record.append(error)
    return error
