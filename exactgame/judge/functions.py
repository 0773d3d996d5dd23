"""Asking a Python function, in this process."""

import numbers
import traceback
from collections.abc import Callable, Generator
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from exactgame.judge.answers import Reply, read_reply
from exactgame.judge.records import Mishap, Reason
from exactgame.judge.states import States, each_state
from exactgame.numbers.text import format_fraction, quoted
from exactgame.states import State

Solver: TypeAlias = Callable[..., object]


def name_of(solver: Solver) -> str:
    name = getattr(solver, "__name__", "")
    return name if name.isidentifier() else "solver"


def call_each(solver: Solver, states: States, *, complement: bool) -> Generator[Reply, None, None]:
    return (_call(solver, state, complement) for state in each_state(states))


def _call(solver: Solver, state: State, complement: bool) -> Reply:
    try:
        result = solver(*state)
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        detail = f"{type(error).__name__} {quoted(str(error), 200)}"
        return Mishap(Reason.CRASHED, f"{detail} at {place.filename}, line {place.lineno}")
    if isinstance(result, np.ndarray):
        result = result.tolist()
    parts = result if isinstance(result, tuple | list) else [result]
    words = [word for part in parts[:3] for word in _spell(part).split()]
    return read_reply(words, complement=complement)


def _spell(number: object) -> str:
    """Text that spells exactly the number returned: a float is the rational that it stores."""
    if isinstance(number, numbers.Rational) and not isinstance(number, bool):
        return format_fraction(Fraction(int(number.numerator), int(number.denominator)))
    if isinstance(number, np.longdouble) and np.isfinite(number):
        return format_fraction(Fraction(*number.as_integer_ratio()))
    if isinstance(number, float | np.floating):
        return str(Decimal.from_float(float(number)))
    return str(number)
