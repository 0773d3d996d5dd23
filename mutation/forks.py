"""Run collected tests in a fork of this process, with or without a mutant. Linux only."""

import gc
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol
from coverage import Coverage

MEMORY = 4 * 2**30


def in_fork(work, wall_seconds):
    """What `work()` returns, or "timed out", or "crashed" if it ends without an answer."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)

    def confined():
        os.setsid()
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        writer.send(work())

    child = context.Process(target=confined)
    child.start()
    writer.close()
    try:
        return reader.recv() if reader.poll(wall_seconds) else "timed out"
    except EOFError:
        child.join(1)
        return "timed out" if child.exitcode == -signal.SIGPROF else "crashed"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)  # with all that its tests started
        child.join()


def passes(item, cpu_seconds, following=None):
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # the signal ends the process
    return not any(each.failed for each in runtestprotocol(item, log=False, nextitem=following))


def trace(item, package, cpu_seconds):
    """The lines of `package` that one test reaches, and its time; or else "failed"."""
    coverage = Coverage(data_file=None, config_file=False, include=f"{Path.cwd() / package}/*")
    coverage.set_option("run:disable_warnings", ["no-data-collected"])
    coverage.start()
    start = time.perf_counter()
    if not passes(item, cpu_seconds):
        return "failed"
    seconds = time.perf_counter() - start
    coverage.stop()
    data = coverage.get_data()
    lines = {os.path.relpath(path): data.lines(path) for path in data.measured_files()}
    return {"seconds": seconds, "lines": {path: each for path, each in lines.items() if each}}


def first_failure(mutant, tests):
    """("killed", test), or ("survived", None). `tests` are pairs of an item and its CPU limit."""
    if mutant.statement is None or not _swap_in(mutant):
        return _first_failure_from_cold(tests)
    followers = [item for item, _ in tests[1:]] + [None]
    for (item, cpu_seconds), following in zip(tests, followers, strict=True):
        if not passes(item, cpu_seconds, following):
            return "killed", item.nodeid
    return "survived", None


def _swap_in(mutant):
    """Give the loaded functions the mutant's code; False if it needs other free variables."""
    before = _code_by_name(mutant.original, mutant.path)
    after = _code_by_name(mutant.source, mutant.path)
    for function in _live_functions(mutant.path):
        name = function.__code__.co_qualname
        code = after[name][before[name].index(function.__code__)]
        if code.co_freevars != function.__code__.co_freevars:
            return False
        function.__code__ = code
    return True


def _first_failure_from_cold(tests):
    """Code that runs at import needs a new interpreter, which reads the mutant from the disk."""
    names = [item.nodeid for item, _ in tests]
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "--assert=plain", *names]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode == pytest.ExitCode.OK:
        return "survived", None
    failed = [name for name in names if f"FAILED {name}" in done.stdout]
    return ("killed", max(failed, key=len)) if failed else ("does not load", None)


@contextmanager
def on_disk(mutant):
    """Plant the mutant in the copy too, for the programs that tests start."""
    path = Path(mutant.path)
    _live_functions(mutant.path)  # found once, before the forks
    path.write_text(mutant.source, encoding="utf-8")
    try:
        yield
    finally:
        path.write_text(mutant.original, encoding="utf-8")


@cache
def _live_functions(path):
    name = str(Path(path).resolve())
    functions = (each for each in gc.get_objects() if type(each) is FunctionType)
    return [function for function in functions if function.__code__.co_filename == name]


def _code_by_name(source, path):
    found = defaultdict(list)
    waiting = [compile(source, str(Path(path).resolve()), "exec")]
    while waiting:
        code = waiting.pop()
        found[code.co_qualname].append(code)
        waiting += [each for each in code.co_consts if isinstance(each, CodeType)]
    return found
