"""A thread pool that Ctrl-C can neither deadlock nor miss.

An exception from a signal handler may land inside `threading`'s own code and leave a lock held, so
signals wait until each call into the pool is over. And a signal that reaches another thread wakes
nobody, so no wait for a result is long.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import Self, TypeVar

Result = TypeVar("Result")

_WAIT_SECONDS = 0.1


class Workers:
    """Jobs must watch `stop`. However the block ends, all of them have ended by then."""

    def __init__(self, count: int) -> None:
        self._pool, self.stop = ThreadPoolExecutor(count), threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with _signals_deferred():
            self.stop.set()
            self._pool.shutdown(cancel_futures=True)

    def submit(self, job: Callable[..., Result], *arguments: object) -> Future[Result]:
        with _signals_deferred():
            return self._pool.submit(job, *arguments)

    def result(self, job: Future[Result], meanwhile: Callable[[], None] = lambda: None) -> Result:
        while True:
            with _signals_deferred():
                if wait([job], _WAIT_SECONDS).done:
                    return job.result()
            meanwhile()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    caught: list[int] = []
    try:
        with ExitStack() as restore:
            # Only the main thread runs signal handlers.
            if threading.current_thread() is threading.main_thread():
                for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                    if callable(handler := signal.getsignal(number)):
                        restore.callback(signal.signal, number, handler)
                        signal.signal(number, lambda arrived, _: caught.append(arrived))
            yield
    finally:
        for arrived in caught:
            signal.raise_signal(arrived)
