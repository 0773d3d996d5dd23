"""Checking a solver that is asked state by state: a Python function or a program."""

import shlex
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice

import numpy as np

from exactgame.formats.claims import state_array
from exactgame.judge.answers import Answers, Reply, ReplyForm, until_hopeless
from exactgame.judge.findings import build_report
from exactgame.judge.functions import Solver, call_each, name_of
from exactgame.judge.judge import PASSED
from exactgame.judge.panel import Panel
from exactgame.judge.programs import TASK, Program
from exactgame.judge.records import CheckReport, Failure, Reason
from exactgame.judge.request import Request
from exactgame.judge.states import States
from exactgame.states import State, format_state

_TRIAL_STATES = 1000


def reply_form(request: Request) -> ReplyForm:
    game = request.game
    return ReplyForm(
        request.quantities,
        complement=game.has_complement and not request.wants_all,
        offered=game.quantities,
        residues=request.closeness.prime is not None,
    )


def check_function(solver: Solver, states: States, request: Request) -> CheckReport:
    name, replies = name_of(solver), call_each(solver, states, reply_form(request))
    answers = _listen(replies, states, request)
    return _report(name, request, states, answers, lambda state: name + format_state(state))


def check_program(program: Program, states: States, request: Request) -> CheckReport:
    answers = _listen(program.ask_each(states), states, request)
    return _report(shlex.join(program.command), request, states, answers, program.replay)


def check_batch(program: Program, states: States, request: Request) -> CheckReport:
    answers = program.ask_all(states, request.progress)
    report = _report(shlex.join(program.command), request, states, answers, program.replay)
    if report.ok or _fails_alone(program, first := report.failures[0], request):
        return report
    report = replace(report, replay=request.batch_command(program.command, program.timeout))
    if first.reason is Reason.MISSING or answers.remarks:
        return report
    advice = (
        f"The cause need not lie at {format_state(first.state)}: a batch may keep its output in "
        "a buffer, or carry data from line to line. Check again without --batch."
    )
    return replace(report, diagnosis=(*report.diagnosis, advice), stage=None)


def _report(
    subject: str, request: Request, asked: States, answers: Answers, replay: Callable[[State], str]
) -> CheckReport:
    report = build_report(subject, request, answers)
    first = replay(report.failures[0].state) if report.failures else None
    return replace(report, skipped=len(asked) - report.checked, replay=first)


def _fails_alone(program: Program, failure: Failure, request: Request) -> bool:
    """In a batch, a failure may be due to the lines before it."""
    if failure.reason in (Reason.TIMEOUT, Reason.MISSING):
        return False
    states = state_array([failure.state], len(failure.state))
    return _count_failed(states, list(program.ask_each(states)), request) == 1


def counted(replies: Iterable[Reply], total: int, request: Request) -> Iterator[Reply]:
    for done, reply in enumerate(replies):
        request.progress(TASK, done, total)
        yield reply


def _listen(replies: Generator[Reply, None, None], states: States, request: Request) -> Answers:
    """Take replies until all have come, or until the solver has proved hopeless."""
    taken: list[Reply] = []
    shown = counted(replies, len(states), request)
    with closing(replies):
        stopped = until_hopeless(islice(shown, _TRIAL_STATES), taken)
        if not stopped and len(taken) < len(states):
            if 2 * _count_failed(states, taken, request) > _TRIAL_STATES:
                stopped = f"most of the first {_TRIAL_STATES:,} states failed"
            else:
                stopped = until_hopeless(shown, taken)
    return reply_form(request).gather(states, taken, stopped=stopped)


def _count_failed(states: States, replies: list[Reply], request: Request) -> int:
    panel = Panel(request, reply_form(request).gather(states, replies).claims)
    return int(np.count_nonzero(panel.codes != PASSED))
