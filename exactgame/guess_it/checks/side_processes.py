"""Running independent jobs on several cores, in a pool that no signal leaves behind."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from exactgame.progress import Progress, silent

Job: TypeAlias = Callable[[Progress], Any]

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def run_jobs(
    jobs: Mapping[str, Job], longest: str, progress: Progress, *, parallel: bool
) -> dict[str, Any]:
    """Each job's result. The longest one runs in this process, and reports the progress."""
    started: dict[str, Future[Any]] = {}
    with ExitStack() as cleanup:
        if parallel and _may_fork():
            # A system with no semaphores, or no room for a process, runs the jobs here.
            with suppress(OSError, NotImplementedError, BrokenExecutor), _stops_held():
                pool = ProcessPoolExecutor(
                    len(jobs) - 1, multiprocessing.get_context("fork"), _end_with_parent
                )
                cleanup.callback(_close, pool, set(multiprocessing.active_children()))
                for name in jobs.keys() - {longest}:
                    started[name] = pool.submit(jobs[name], silent)
        results = {name: job(progress) for name, job in jobs.items() if name not in started}
        return results | {name: _collect(jobs[name], started[name], progress) for name in started}


def _may_fork() -> bool:
    """Only a fork starts fast enough to pay, and it is safe only on Linux with one thread."""
    threads = len(list(Path("/proc/self/task").glob("*")))  # those of C libraries too
    # A daemon, such as a worker of `multiprocessing.Pool`, may have no children.
    return threads == 1 and not multiprocessing.current_process().daemon


@contextmanager
def _stops_held() -> Iterator[None]:
    """Ctrl-C waits: in the middle of a fork it can be lost, and in the pool it can hold a lock."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _end_with_parent() -> None:
    """A worker keeps its signals held, since the parent handles them. It may be killed, though."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _collect(job: Job, started: Future[Any], progress: Progress) -> Any:
    with suppress(BrokenExecutor):
        while True:
            with _stops_held():
                if wait([started], 0.1).done:
                    return started.result()
            progress("waiting for the other checks", 0, 0)
    return job(progress)  # something killed a worker


def _close(pool: ProcessPoolExecutor, not_ours: set[Any]) -> None:
    with _stops_held():
        for worker in set(multiprocessing.active_children()) - not_ours:
            worker.kill()  # `shutdown` alone would wait for its job
        pool.shutdown()
