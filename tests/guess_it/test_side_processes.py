"""Side processes give their results, and end with their parent however it ends."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PROGRAM = """
import os, signal, sys, time
from exactgame.guess_it.checks.side_processes import run_jobs

signal.signal(signal.SIGINT, signal.default_int_handler)
parent = os.getpid()
def where(progress): return "here" if os.getpid() == parent else "aside"
def dies(progress): return where(progress) == "here" or os.kill(os.getpid(), signal.SIGKILL)
def raises(progress): raise LookupError("from the side")
def sleeps(progress): print("started", flush=True); time.sleep(60)

jobs = {"longest": where, "quick": where, "other": globals()[sys.argv[1]]}
try:
    print(sorted(run_jobs(jobs, "longest", lambda *_: None, parallel=True).items()))
except (KeyboardInterrupt, LookupError) as error:
    print(repr(error))
"""


def start(job):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([sys.executable, "-c", PROGRAM, job], start_new_session=True, **pipes)


@pytest.mark.parametrize(
    ("job", "printed"),
    [
        ("where", "[('longest', 'here'), ('other', 'aside'), ('quick', 'aside')]"),
        ("dies", "('other', True)"),
        ("raises", "LookupError('from the side')"),
    ],
)
def test_each_job_gives_its_result_or_its_error(job, printed):
    assert printed in start(job).communicate(timeout=30)[0]


@pytest.mark.parametrize(
    ("send", "number", "printed"),
    [
        ("killpg", "SIGINT", "KeyboardInterrupt()\n"),
        ("killpg", "SIGTERM", ""),
        ("kill", "SIGKILL", ""),
    ],
)
def test_no_process_outlives_a_stopped_run(send, number, printed):
    run = start("sleeps")
    assert run.stdout.readline() == "started\n"
    getattr(os, send)(run.pid, signal.Signals[number])
    assert run.communicate(timeout=30)[0] == printed  # the pipe closes with its last process


IN_A_POOL = """
import concurrent.futures, multiprocessing, exactgame

def verified(max): return exactgame.verify(max=max, parallel=True).ok

with {pool} as pool:
    print(*pool.map(verified, [2]))
"""


@pytest.mark.parametrize(
    "pool",
    [
        "multiprocessing.get_context('fork').Pool(1)",
        "concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context('fork'))",
    ],
)
def test_verify_runs_inside_a_pools_worker(pool):
    command = [sys.executable, "-c", IN_A_POOL.format(pool=pool)]
    assert subprocess.check_output(command, text=True, timeout=60) == "True\n"
