"""Asking a program: a state on standard input, its value on standard output."""

import os
import shlex
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from dataclasses import dataclass

from exactgame.errors import InputError
from exactgame.judge.answers import Answers, Reply, ReplyForm
from exactgame.judge.process import MAX_LINE_BYTES, Ending, Execution
from exactgame.judge.records import Mishap, Reason
from exactgame.judge.spelling import unusual_number
from exactgame.judge.states import States, each_state
from exactgame.judge.workers import Workers
from exactgame.limits import whole_number
from exactgame.numbers.text import NumberLike, as_spelled, quoted
from exactgame.progress import Progress
from exactgame.states import State
from exactgame.states.spelling import state_words

TASK = "Running the solver"

_OUTPUT_BYTES = 4_000_000
_OUTPUT_BYTES_PER_STATE = 200
_LINES_FOR_ONE_STATE = 100
_QUEUED_RUNS = 256
_MOST_DEFAULT_JOBS = 16
_MAX_JOBS = 128
_MAX_TIMEOUT = 1_000_000


def read_timeout(timeout: NumberLike) -> float:
    try:
        seconds = as_spelled(timeout)
    except InputError as error:
        raise InputError(f"--timeout: {error}") from None
    if not 0 < seconds <= _MAX_TIMEOUT:
        raise InputError(f"--timeout must be more than 0 and at most {_MAX_TIMEOUT:,} seconds")
    return float(seconds)


def read_jobs(jobs: int | None) -> int:
    if jobs is not None:
        return whole_number("--jobs", jobs, least=1, most=_MAX_JOBS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(max(cores or 1, 2), _MOST_DEFAULT_JOBS)


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...]
    timeout: float
    jobs: int
    form: ReplyForm

    def replay(self, state: State) -> str:
        line = state_words(state)
        # `echo` may take a word for an option, and a backslash for an escape.
        is_plain = all(type(coordinate) is int for coordinate in state)
        printer = f"echo {line}".rstrip() if is_plain else f"printf '%s\\n' {shlex.quote(line)}"
        return f"{printer} | {shlex.join(self.command)}"

    def ask_each(self, states: States) -> Generator[Reply, None, None]:
        return self.ask_in_turn((_question(s).encode(), self.form) for s in each_state(states))

    def ask_in_turn(
        self, questions: Iterable[tuple[bytes, ReplyForm]]
    ) -> Generator[Reply, None, None]:
        """Run one process for each question, in parallel, and yield the replies in their order."""
        with Workers(self.jobs) as workers:
            queued: deque[Future[Reply]] = deque()
            for question, form in questions:
                queued.append(workers.submit(self._ask_one, question, form, workers.stop))
                if len(queued) == _QUEUED_RUNS:
                    yield workers.result(queued.popleft())
            while queued:
                yield workers.result(queued.popleft())

    def ask_all(self, states: States, progress: Progress) -> Answers:
        """Run one process on all the states, a line each."""
        with Workers(1) as workers:
            execution = Execution(
                self.command,
                timeout=self.timeout,
                timeout_is_per_line=True,
                max_lines=len(states),
                max_bytes=_OUTPUT_BYTES + _OUTPUT_BYTES_PER_STATE * len(states),
                stop=workers.stop,
            )
            questions = "".join(map(_question, each_state(states)))
            running = workers.submit(execution.run, questions.encode())
            ending = workers.result(
                running, lambda: progress(TASK, len(execution.lines), len(states))
            )
        return self._pair_lines(states, execution, ending)

    def _ask_one(self, question: bytes, form: ReplyForm, stop: threading.Event) -> Reply:
        execution = Execution(
            self.command,
            timeout=self.timeout,
            timeout_is_per_line=False,
            max_lines=_LINES_FOR_ONE_STATE * form.count,
            max_bytes=_OUTPUT_BYTES + _OUTPUT_BYTES_PER_STATE * form.count,
            max_line_bytes=MAX_LINE_BYTES + _OUTPUT_BYTES_PER_STATE * form.count,
            stop=stop,
        )
        ending = execution.run(question)
        return self._mishap(execution, ending) or _read(b" ".join(execution.lines), form)

    def _pair_lines(self, states: States, execution: Execution, ending: Ending) -> Answers:
        replies = [_read(line, self.form) for line in execution.lines[: len(states)]]
        if ending is Ending.TOO_MANY_LINES:
            replies[-1] = Mishap(Reason.MALFORMED, f"more than {len(states):,} lines of output")
            remark = (
                "Extra lines: with --batch each state gets exactly one line, so the answers may "
                "be out of step. Print anything else to standard error."
            )
            return self.form.gather(states, replies, remarks=(remark,))
        answered = f"{len(replies):,} of {len(states):,} answers"
        if mishap := self._mishap(execution, ending):
            # Blame the first state without an answer; if all have one, blame the last.
            replies[len(states) - 1 :] = []
            replies.append(Mishap(mishap.reason, f"after {answered}: {mishap.detail}"))
            return self.form.gather(states, replies, stopped="the one process of --batch failed")
        remarks: tuple[str, ...] = ()
        if len(replies) == 1 < len(states):
            remarks = ("Only the first line was answered: loop over the input, or drop --batch.",)
        elif 1 < len(replies) < len(states):
            remarks = (
                f"Too few lines: only {answered} came. If a state was left out, the answers after "
                "it are out of step. Check again without --batch.",
            )
        unanswered = Mishap(Reason.MISSING, f"the solver exited after {answered}")
        return self.form.gather(
            states, replies + [unanswered] * (len(states) - len(replies)), remarks=remarks
        )

    def _mishap(self, execution: Execution, ending: Ending) -> Mishap | None:
        if ending is Ending.TIMED_OUT:
            return Mishap(Reason.TIMEOUT, f"still running after {self.timeout:g} s")
        if ending is not Ending.EXITED:
            return Mishap(Reason.MALFORMED, "far too much output")
        if execution.status == 0:
            return None
        detail = _describe_status(execution.status)
        if execution.last_error_line:
            detail += f"; standard error ends with {quoted(execution.last_error_line, 200)}"
        return Mishap(Reason.CRASHED, detail)


def _read(output: bytes, form: ReplyForm) -> Reply:
    text = output.decode(errors="replace").removeprefix("\ufeff")
    unusual = unusual_number(output, residues=form.residues)
    return form.read(text.split(maxsplit=10 + form.count), unusual)


def _question(state: State) -> str:
    return state_words(state) + "\n"


def _describe_status(status: int) -> str:
    if status > 0:
        return f"exit status {status}"
    return f"killed by signal {-status} ({signal.strsignal(-status)})"
