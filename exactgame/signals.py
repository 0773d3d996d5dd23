"""Ctrl-C and its like, which a bare `except:` in a user's code would swallow."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from exactgame.errors import recorded

_Result = TypeVar("_Result")

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_LARGEST_BATCH = 1024


class _Watch(threading.local):
    is_on = False
    raised: BaseException | None = None  # by a signal's handler, while the watch was on


_watch = _Watch()


@contextmanager
def watching_signals() -> Iterator[None]:
    """What a signal's handler raises within the block leaves the block, whoever catches it."""
    with ExitStack() as restore:
        if not _watch.is_on and threading.current_thread() is threading.main_thread():
            restore.callback(vars(_watch).clear)
            _watch.is_on = True
            for stop in _STOPS:
                if callable(handler := signal.getsignal(stop)):
                    restore.callback(signal.signal, stop, handler)
                    signal.signal(stop, partial(_noting, handler))
        try:
            yield
        finally:
            raise_swallowed_signal()


def is_signalled() -> bool:
    return _watch.raised is not None


def raise_swallowed_signal() -> None:
    if _watch.raised is not None:
        raise _watch.raised from None


def watched(results: Iterator[_Result]) -> Iterator[_Result]:
    """The results, computed in batches: changing the handlers costs as much as a state."""
    batches = in_batches(results)
    while True:
        with watching_signals():
            batch = next(batches, None)
        if batch is None:
            return
        yield from batch


def in_batches(items: Iterable[_Result]) -> Iterator[list[_Result]]:
    """They start small, so that the first results come soon."""
    rest, size = iter(items), 1
    while batch := list(islice(rest, size)):
        yield batch
        size = min(2 * size, _LARGEST_BATCH)


def _noting(handler: Callable[..., Any], *arguments: object) -> None:
    try:
        handler(*arguments)
    except BaseException as error:
        _watch.raised = recorded(error)
        raise
