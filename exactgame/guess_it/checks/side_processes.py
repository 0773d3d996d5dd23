"""Running independent jobs on several cores, in processes that no signal leaves behind."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeAlias

from exactgame.progress import Progress, silent

Job: TypeAlias = Callable[[Progress], Any]

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def run_jobs(
    jobs: Mapping[str, Job], longest: str, progress: Progress, *, parallel: bool
) -> dict[str, Any]:
    """Each job's result. The longest one runs in this process, and reports the progress.

    It may call this again, since no thread is started here.
    """
    started: dict[str, Connection] = {}
    with ExitStack() as cleanup:
        if parallel and _may_fork():
            with suppress(OSError), _stops_held():  # with no room for a process, a job runs here
                for name in jobs.keys() - {longest}:
                    started[name] = _start(jobs[name], cleanup)
        results = {name: job(progress) for name, job in jobs.items() if name not in started}
        return results | {name: _collect(jobs[name], started[name], progress) for name in started}


def _may_fork() -> bool:
    """Only a fork starts fast enough to pay, and it is safe only on Linux with one thread."""
    threads = len(list(Path("/proc/self/task").glob("*")))  # those of C libraries too
    # A daemon, such as a worker of `multiprocessing.Pool`, may have no children.
    return threads == 1 and not multiprocessing.current_process().daemon


@contextmanager
def _stops_held() -> Iterator[None]:
    """Ctrl-C waits: in the middle of a fork it can be lost."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(job: Job, cleanup: ExitStack) -> Connection:
    context = multiprocessing.get_context("fork")
    receiving, sending = context.Pipe(duplex=False)
    cleanup.enter_context(receiving)
    with sending:
        worker = context.Process(target=_work, args=(job, sending), daemon=True)
        worker.start()
    cleanup.callback(worker.join)
    cleanup.callback(worker.kill)
    return receiving


def _work(job: Job, sending: Connection) -> None:
    """A worker keeps its signals held, since the parent handles them. It may be killed, though."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(Exception):  # the parent then does the job itself, and meets the same error
        sending.send(job(silent))


def _collect(job: Job, receiving: Connection, progress: Progress) -> Any:
    while not receiving.poll(0.1):
        progress("waiting for the other checks", 0, 0)
    with suppress(EOFError, OSError):
        return receiving.recv()
    return job(progress)  # the worker has failed, or something killed it
