"""Judge a results file, a program or a Python function against a game's true values."""

import shlex
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import cast

import numpy as np

from exactgame import limits
from exactgame.commands.open_game import GameLike, open_game
from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats import source
from exactgame.formats.results import ResultsSpec, read_results
from exactgame.judge.answers import Answers, Reply, gather, until_hopeless
from exactgame.judge.defaults import DEFAULT_TIMEOUT
from exactgame.judge.findings import build_report
from exactgame.judge.functions import Solver, call_each, name_of
from exactgame.judge.judge import PASSED, Judge
from exactgame.judge.process import split_command
from exactgame.judge.programs import TASK, Program, default_jobs
from exactgame.judge.records import CheckReport, Failure, Reason
from exactgame.judge.request import Request
from exactgame.judge.states import States, absent_states, states_to_ask
from exactgame.numbers.text import NumberLike, as_spelled, read_tolerance
from exactgame.progress import Progress, silent
from exactgame.recursive.selection import select
from exactgame.states import format_state

_TRIAL_STATES = 1000
_MAX_TIMEOUT = 1_000_000
_MAX_JOBS = 128


def check(
    file: PathLike | None = None,
    *,
    run: str | Sequence[PathLike] | Solver | None = None,
    max: int | None = None,
    batch: bool = False,
    timeout: NumberLike = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    of: str | None = None,
    column: str | None = None,
    game: GameLike | None = None,
    progress: Progress = silent,
) -> CheckReport:
    """Judge the results in `file` ("-" is standard input), or the answers that `run` gives.

    `run` is a command, as a string or as words, or a function of a state's coordinates. It is
    asked every state up to `max`; without `max`, a fixed sample of the contest's range, or for
    a user's game the small states. Every row of a file is judged, and with `max` none may be
    missing; `column` names its column of values. Wrong answers are reported, not raised: see
    `CheckReport.ok`.
    """
    if (file is None) == (run is None):
        raise InputError("give either a results FILE or --run COMMAND, and not both")
    if batch and (run is None or callable(run)):
        raise InputError("--batch is for a program: give --run COMMAND, or drop --batch")
    if column is not None and file is None:
        raise InputError("--column is for a results FILE; drop it")
    seconds, exact_tolerance = _read_timeout(timeout), read_tolerance(tolerance)
    jobs = default_jobs() if jobs is None else jobs
    jobs = limits.whole_number("--jobs", jobs, least=1, most=_MAX_JOBS)
    truth = open_game(game, of=of or "value", progress=progress)
    if run is None:
        demanded = None if max is None else select(truth, max=max)
        request = Request(game, truth, exact_tolerance, demanded, progress)
        return _check_file(cast(PathLike, file), request, column, of_was_given=of is not None)
    selection = select(truth, max=max)
    request = Request(game, truth, exact_tolerance, selection, progress)
    states = states_to_ask(selection)
    if callable(run):
        report = _check_function(run, states, request)
    else:
        program = Program(split_command(run), seconds, jobs, request.truth.has_complement)
        report = (_check_batch if batch else _check_program)(program, states, request)
    return replace(report, skipped=len(states) - report.checked)


def _read_timeout(timeout: NumberLike) -> float:
    try:
        seconds = as_spelled(timeout)
    except InputError as error:
        raise InputError(f"--timeout: {error}") from None
    if not 0 < seconds <= _MAX_TIMEOUT:
        raise InputError(f"--timeout must be more than 0 and at most {_MAX_TIMEOUT:,} seconds")
    return float(seconds)


def _check_file(
    file: PathLike, request: Request, column: str | None, *, of_was_given: bool
) -> CheckReport:
    name = source.name_of(file)
    truth = request.truth
    spec = ResultsSpec(
        truth.coordinates,
        truth.quantities,
        truth.of if of_was_given else None,
        column,
        truth.has_complement,
        truth.first_column,
    )
    claims = read_results(file, spec)
    if claims.of is not None and claims.of != request.truth.of:
        truth = request.truth.asking(claims.of)
        demanded = request.selection and replace(request.selection, least=truth.least)
        request = replace(request, truth=truth, selection=demanded)
    # The rows that are least or most in some coordinate are the ones that may be no states.
    for row in (*claims.states.argmin(axis=0), *claims.states.argmax(axis=0)):
        state = claims.states[row].tolist()
        try:
            request.truth.require_state(state)
        except InputError as error:
            raise type(error)(f"{name}, state {format_state(state)}: {error}") from None
    absent = None
    if request.selection is not None:
        absent = absent_states(request.selection, claims.states)
    report = build_report(name, request, Answers(claims), absent)
    if report.ok:
        return report
    return replace(report, replay=request.value_command(report.failures[0].state))


def _check_function(solver: Solver, states: States, request: Request) -> CheckReport:
    replies = call_each(solver, states, complement=request.truth.has_complement)
    report = build_report(name_of(solver), request, _listen(replies, states, request))
    if report.ok:
        return report
    return replace(report, replay=name_of(solver) + format_state(report.failures[0].state))


def _check_program(program: Program, states: States, request: Request) -> CheckReport:
    answers = _listen(program.ask_each(states), states, request)
    report = build_report(shlex.join(program.command), request, answers)
    return report if report.ok else replace(report, replay=program.replay(report.failures[0].state))


def _check_batch(program: Program, states: States, request: Request) -> CheckReport:
    answers = program.ask_all(states, request.progress)
    report = build_report(shlex.join(program.command), request, answers)
    if report.ok:
        return report
    first = report.failures[0]
    if _fails_alone(program, first, request):
        return replace(report, replay=program.replay(first.state))
    report = replace(report, replay=request.batch_command(program.command, program.timeout))
    if first.reason is Reason.MISSING or answers.remarks:
        return report
    advice = (
        f"The cause need not lie at {format_state(first.state)}: a batch may keep its output in "
        "a buffer, or carry data from line to line. Check again without --batch."
    )
    return replace(report, diagnosis=(*report.diagnosis, advice), stage=None)


def _fails_alone(program: Program, failure: Failure, request: Request) -> bool:
    """In a batch, a failure may be due to the lines before it."""
    if failure.reason in (Reason.TIMEOUT, Reason.MISSING):
        return False
    states = np.array([failure.state], np.int64)
    return _count_failed(states, list(program.ask_each(states)), request) == 1


def _listen(replies: Generator[Reply, None, None], states: States, request: Request) -> Answers:
    """Take replies until all have come, or until the solver has proved hopeless."""
    taken: list[Reply] = []

    def counted(reply: Reply) -> Reply:
        request.progress(TASK, len(taken), len(states))
        return reply

    with closing(replies):
        stopped = until_hopeless(map(counted, islice(replies, _TRIAL_STATES)), taken)
        if not stopped and len(taken) < len(states):
            if 2 * _count_failed(states, taken, request) > _TRIAL_STATES:
                stopped = f"most of the first {_TRIAL_STATES:,} states failed"
            else:
                stopped = until_hopeless(map(counted, replies), taken)
    return gather(states, taken, stopped=stopped)


def _count_failed(states: States, replies: list[Reply], request: Request) -> int:
    judge = Judge(request.truth, gather(states, replies).claims, request.tolerance)
    return int(np.count_nonzero(judge.row_codes() != PASSED))
