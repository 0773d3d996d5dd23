"""Asking a Python function, in this process."""

import traceback
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import TypeAlias

import numpy as np

from exactgame.formats.columns import exact_text
from exactgame.judge.answers import Reply, ReplyForm
from exactgame.judge.records import Mishap, Reason
from exactgame.judge.states import States, each_state
from exactgame.numbers.text import quoted
from exactgame.signals import raise_swallowed_signal, watching_signals

Solver: TypeAlias = Callable[..., object]


def name_of(solver: Solver) -> str:
    name = getattr(solver, "__name__", "")
    return name if name.isidentifier() else "solver"


def call_each(solver: Solver, states: States, form: ReplyForm) -> Generator[Reply, None, None]:
    return call_in_turn(solver, ((state, form) for state in each_state(states)))


def call_in_turn(
    solver: Solver, calls: Iterable[tuple[tuple[object, ...], ReplyForm]]
) -> Generator[Reply, None, None]:
    with watching_signals():
        for arguments, form in calls:
            reply = _call(solver, arguments, form)
            raise_swallowed_signal()
            yield reply


def _call(solver: Solver, arguments: tuple[object, ...], form: ReplyForm) -> Reply:
    try:
        result = solver(*arguments)
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        detail = f"{type(error).__name__} {quoted(str(error), 200)}"
        return Mishap(Reason.CRASHED, f"{detail} at {place.filename}, line {place.lineno}")
    if isinstance(result, np.ndarray):
        result = result.tolist()
    if isinstance(result, Mapping) and form.quantities[0] in result and form.quantities[1:]:
        result = [result.get(quantity) for quantity in form.quantities]
    parts = result[: form.width + 2] if isinstance(result, tuple | list) else [result]
    # A blank keeps its place, so that the numbers after it are not taken for other quantities.
    return form.read([word for part in parts for word in exact_text(part).split() or [repr(part)]])
