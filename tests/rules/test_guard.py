"""No handler in a user's code turns an error of ours, or a signal, into a result."""

import contextlib
import math
import signal
import subprocess
import sys
from fractions import Fraction

import pytest

import exactgame
from exactgame import Game, InputError
from exactgame.rules.handlers import may_catch

LONG = Fraction(1, 3**99)
NO_FRACTION = "What f returns is no float"


@pytest.mark.parametrize("options", [{}, {"max_digits": 1}, {"mod": 101}])
@pytest.mark.parametrize("own_state", [False, True], ids=["known", "in a cycle"])
@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda v: v * 0.5, "the float 0.5 is not exact"),
        (lambda v: 0.5 + v, "the float 0.5 is not exact"),
        (lambda v: exactgame.maximum(v, 0.5) * v, "the float 0.5 is not exact"),
        (lambda v: v + "1", "not str"),
        (lambda v: v**0.5, "power"),
        (float, NO_FRACTION),
        (Fraction, NO_FRACTION),
        (math.sqrt, NO_FRACTION),
        (round, NO_FRACTION),
        (lambda v: v % 2, NO_FRACTION),
        (lambda v: v.numerator, NO_FRACTION),
    ],
)
def test_a_caught_error_of_ours_is_reported(misuse, message, own_state, options):
    def stage(f, n):
        try:
            return misuse(f(int(own_state))) if n else LONG
        except Exception:
            return 0

    with pytest.raises(InputError, match=rf"(?s)line \d+, at state \(1\): .*{message}"):
        exactgame.value(1, game=Game(stage), **options)


def quietly(number):
    with contextlib.suppress(TypeError):
        return float(number)
    return 0


class Rules:
    def __call__(self, f, n):
        return self.convert(f(0)) if n else 1

    def convert(self, number):
        return quietly(number)


@pytest.mark.parametrize("stage", [lambda f, n: quietly(f(0)) if n else 1, Rules()])
def test_a_handler_in_a_helper_is_seen_too(stage):
    with pytest.raises(InputError, match=NO_FRACTION):
        exactgame.value(1, game=Game(stage))


def test_code_without_a_handler_is_not_traced():
    assert not may_catch(lambda f, n: sum(Fraction(k) * f(k) for k in range(math.isqrt(n))))


def test_a_users_own_errors_are_theirs_to_catch():
    def stage(f, n):
        with contextlib.suppress(TypeError):
            iter(f(0) if n else 0)  # no number is iterable
        try:
            return {0: 5}[n]
        except KeyError:
            with contextlib.suppress(ZeroDivisionError):
                return 1 / (f(0) - 5)
            return 7

    tracer, limit = sys.gettrace(), sys.getrecursionlimit()
    assert exactgame.value(1, game=Game(stage)).value == 7
    assert (sys.gettrace(), sys.getrecursionlimit()) == (tracer, limit)


def test_a_handler_meets_no_recursion_error_that_our_own_calls_cause():
    def depth(n):
        return depth(n - 1) + 1 if n else 0

    def stage(f, n):
        try:
            return f(n - 1) + depth(800) if n else 0
        except Exception:
            return 0

    assert exactgame.value(300, game=Game(stage)).value == 300 * 800


def swallow():
    try:
        signal.raise_signal(signal.SIGINT)
    except BaseException:
        return 0


def hidden(*arguments):
    return {"swallow": globals()}["swallow"]["swallow"]()  # which no search of the code finds


@pytest.mark.parametrize("swallowing", [lambda *_: swallow(), hidden])
@pytest.mark.parametrize(
    "job",
    [
        lambda code: exactgame.value(3, game=Game(lambda f, n: code() + f(n - 1) if n else 0)),
        lambda code: list(exactgame.table(max=9, game=Game(lambda f, n: code() if n > 4 else 0))),
        lambda code: exactgame.value(0, game=Game(lambda f, n: [[1]], rows=lambda n: [code()])),
        lambda code: exactgame.verify(max=1, game=Game(lambda f, n: 0, lambda f, n: code())),
        lambda code: exactgame.check(run=code, max=1, game=Game(lambda f, n: 0)),
    ],
    ids=["value", "table", "rows", "closed_form", "solver"],
)
def test_ctrl_c_is_not_swallowed(job, swallowing):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            job(swallowing)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, handler)
    assert exactgame.value(0, game=Game(lambda f, n: 1)).value == 1


STUBBORN = """
import signal
def insist():
    while True:
        try:
            signal.raise_signal({stop})
        except:
            pass
{line}
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("line", ["def stage(f, n): return insist()", "insist()"])
def test_a_signal_ends_the_command_even_in_a_loop_that_retries(game, stop, line):
    file = game(STUBBORN.format(stop=int(stop), line=line))
    ended = subprocess.run(
        [sys.executable, "-m", "exactgame", "value", "0", "--game", file],
        capture_output=True,
        timeout=60,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (ended.returncode, ended.stdout) == (128 + stop, b"")


@pytest.mark.parametrize(
    ("stage", "names_the_sum"), [(lambda f, n: sum([]) / 6, True), (lambda f, n: n / 6, False)]
)
def test_a_floats_cause_is_named(stage, names_the_sum):
    with pytest.raises(InputError, match=r"divide whole numbers as Fraction\(a, b\)") as refusal:
        exactgame.value(1, game=Game(stage))
    assert ("the sum is empty" in str(refusal.value)) is names_the_sum
