"""Checking a solver on a problem's own tests, each of which may ask for several numbers."""

import shlex
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from exactgame.formats.claims import Claims
from exactgame.formats.columns import Column
from exactgame.formats.contest_inputs import encoding_notes, input_text
from exactgame.formats.source import read_bytes
from exactgame.judge.answers import Answer, Answers, Reply, until_hopeless
from exactgame.judge.findings import build_report
from exactgame.judge.functions import Solver, call_in_turn, name_of
from exactgame.judge.programs import Program
from exactgame.judge.records import CheckReport, ErrorMap, Failure, Mishap
from exactgame.judge.request import Request
from exactgame.judge.solvers import counted, reply_form
from exactgame.values.input_values import InputValues


def check_inputs(solver: Program | Solver, tests: InputValues, request: Request) -> CheckReport:
    """A program gets a test's bytes, and a function its text."""
    forms = (replace(reply_form(request), count=width) for width in tests.widths)
    if isinstance(solver, Program):
        command = shlex.join(solver.command)
        replies = solver.ask_in_turn(zip(map(read_bytes, tests.paths), forms, strict=True))
        report = _report(
            command, replies, tests, request, lambda path: f"{command} < {shlex.quote(path)}"
        )
        return replace(report, notes=(*report.notes, *encoding_notes(tests.paths)))
    name, texts = name_of(solver), ((input_text(path),) for path in tests.paths)
    replies = call_in_turn(solver, zip(texts, forms, strict=True))
    return _report(name, replies, tests, request, lambda path: f"{name}(open({path!r}).read())")


def _report(
    subject: str,
    replies: Generator[Reply, None, None],
    tests: InputValues,
    request: Request,
    replay: Callable[[str], str],
) -> CheckReport:
    """The judge's report is about single numbers; this one is about whole tests."""
    taken: list[Reply] = []
    with closing(replies):
        stopped = until_hopeless(counted(replies, len(tests.paths), request), taken, tests.unit)
    skipped = len(tests.paths) - len(taken)
    answers = _gather(taken, tests, stopped if skipped else None)
    report = build_report(subject, request, answers)
    failures = tuple(_of_test(failure, tests) for failure in report.failures)
    starts, numbers = tests.starts[: len(taken)], report.error_map
    return replace(
        report,
        inputs=tests.paths[0].parent,
        checked=len(taken),
        skipped=skipped,
        worst_state=report.worst_state and tests.as_test(report.worst_state),
        max_share_state=report.max_share_state and tests.as_test(report.max_share_state),
        failures=failures,
        replay=replay(tests.format_state(report.failures[0].state)) if failures else None,
        error_map=ErrorMap(
            np.arange(len(taken)).reshape(-1, 1),
            np.fmax.reduceat(numbers.errors, starts),
            np.logical_or.reduceat(numbers.failed, starts),
        ),
    )


def _gather(replies: Sequence[Reply], tests: InputValues, stopped: str | None) -> Answers:
    """A row for each number. What concerns a whole reply is put at its first row."""
    words: list[str] = []
    for reply, width in zip(replies, tests.widths, strict=False):
        words += reply.words if isinstance(reply, Answer) else [""] * width
    by_row = dict(zip(tests.starts, replies, strict=False))
    return Answers(
        Claims(np.arange(len(words)).reshape(-1, 1), Column(words)),
        {row: reply for row, reply in by_row.items() if isinstance(reply, Mishap)},
        stopped,
        unusual={
            row: r.unusual for row, r in by_row.items() if isinstance(r, Answer) and r.unusual
        },
        starts=list(by_row),
    )


def _of_test(failure: Failure, tests: InputValues) -> Failure:
    test, place = tests.locate(failure.state)
    # Output that cannot be read fails as a whole, and no number of it is to blame.
    is_one_of_many = tests.widths[test] > 1 and failure.received is not None
    column = f"number {place + 1:,} of {tests.widths[test]:,}" if is_one_of_many else "value"
    return replace(failure, state=tests.as_test(failure.state), column=column)
