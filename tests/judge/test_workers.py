import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from exactgame.judge.workers import Workers


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a runner may ignore it
    yield
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.parametrize("method", ["submit", "shutdown"])
def test_ctrl_c_waits_until_a_call_into_the_pool_is_over(monkeypatch, method):
    real, finished = getattr(ThreadPoolExecutor, method), []

    def interrupted(*arguments, **keywords):
        signal.raise_signal(signal.SIGINT)
        finished.append(real(*arguments, **keywords))

    monkeypatch.setattr(ThreadPoolExecutor, method, interrupted)
    with pytest.raises(KeyboardInterrupt), Workers(1) as workers:
        workers.submit(int)
    assert finished


def test_ctrl_c_that_reaches_a_worker_stops_its_job():
    def job(stop):
        time.sleep(0.05)  # let the main thread start waiting
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)
        was_stopped.append(stop.wait(20))

    was_stopped = []
    with pytest.raises(KeyboardInterrupt), Workers(1) as workers:
        workers.result(workers.submit(job, workers.stop))
    assert was_stopped == [True]


def test_workers_can_be_used_from_another_thread():
    def use():
        with Workers(1) as workers:
            return workers.result(workers.submit(abs, -3))

    with ThreadPoolExecutor(1) as outer:
        assert outer.submit(use).result() == 3
