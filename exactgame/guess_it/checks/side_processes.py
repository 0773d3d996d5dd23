"""Running independent jobs on several cores."""

import multiprocessing
import signal
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeAlias

from exactgame.progress import Progress, silent

Job: TypeAlias = Callable[[Progress], Any]


def run_jobs(
    jobs: Mapping[str, Job], longest: str, progress: Progress, *, parallel: bool
) -> dict[str, Any]:
    """Each job's result. The longest one runs in this process, and reports the progress."""
    # Only a fork starts fast enough to pay, and it is safe only on Linux with one thread.
    threads = len(list(Path("/proc/self/task").glob("*")))  # those of C libraries too
    if not parallel or threads != 1:
        return {name: job(progress) for name, job in jobs.items()}
    context = multiprocessing.get_context("fork")
    children = []
    try:
        for name in jobs.keys() - {longest}:
            receiver, sender = context.Pipe(duplex=False)
            child = context.Process(target=_serve, args=(jobs[name], sender), daemon=True)
            child.start()
            sender.close()
            children.append((name, child, receiver))
        results = {longest: jobs[longest](progress)}
        return results | {name: _collect(jobs[name], end, progress) for name, _, end in children}
    finally:
        for _, child, receiver in children:
            child.kill()
            child.join()
            receiver.close()


def _serve(job: Job, sender: Connection) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.SIG_DFL)  # go without a word: the parent answers for all
    try:
        sender.send(job(silent))
    except Exception:
        sender.close()  # the parent then runs the job itself, and so meets the error


def _collect(job: Job, receiver: Connection, progress: Progress) -> Any:
    while not receiver.poll(0.1):
        progress("waiting for the other checks", 0, 0)
    try:
        return receiver.recv()
    except EOFError:
        return job(progress)
