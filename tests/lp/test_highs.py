"""What HiGHS must not do to the program around it. Each test needs a process of its own."""

import signal
import subprocess
import sys

import pytest

GAME = """
import random, sys, threading
from exactgame import solve
draw = random.Random(1).randint
def fair_game(size):
    half = [[draw(0, 99) for _ in range(size)] for _ in range(size)]
    return [[half[i][j] - half[j][i] for j in range(size)] for i in range(size)]
"""

CALLERS_OWN = """
import highspy
def callers_own(threads):
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("threads", threads)
    highs.addVar(1, 2)
    highs.changeColCost(0, 1)
    return highs.run() == highspy.HighsStatus.kOk
"""


def printed(program):
    command = [sys.executable, "-c", GAME + program]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert done.stderr == ""
    return done.stdout.split()


@pytest.mark.parametrize("before", ["True", "callers_own(4)"])
def test_the_callers_highs_works_with_its_own_threads_and_so_does_ours(before):
    program = f"""
from exactgame.matrix import solver
del solver.self_dual  # so only a guess can succeed
print({before}, solve(fair_game(60)).value, callers_own(4))
"""
    assert printed(CALLERS_OWN + program) == ["True", "0", "True"]


def test_a_game_is_solved_without_highspy():
    assert printed("sys.modules['highspy'] = None; print(solve(fair_game(55)).value)") == ["0"]


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_stops_highs_before_it_has_finished():
    program = """
import highspy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
run, ends, caught = highspy.Highs.run, [], threading.Event()
def interrupted_run(highs):
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    caught.wait(20)
    run(highs)
    ends.append(highs.getModelStatus().name)
highspy.Highs.run = interrupted_run
try:
    solve(fair_game(60))
except KeyboardInterrupt:
    print(len(ends))
    caught.set()
for thread in set(threading.enumerate()) - {threading.main_thread()}:
    thread.join()
print(*ends)
"""
    assert printed(program) in (["0", "kInterrupt"], ["0", "kTimeLimit"])


def test_ctrl_c_while_highspy_loads_is_not_taken_for_a_missing_highspy():
    program = """
class Interrupted:
    def find_spec(self, name, *rest):
        if name == "highspy":
            raise ImportError("initialization failed") from KeyboardInterrupt()
sys.meta_path.insert(0, Interrupted())
try:
    solve(fair_game(55))
except KeyboardInterrupt:
    print("interrupted")
"""
    assert printed(program) == ["interrupted"]
