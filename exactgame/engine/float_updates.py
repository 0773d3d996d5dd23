"""A user's game as steps of value iteration in floats, for a diagnosis to replay."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeAlias

from exactgame.checkers.fixed_point import Equation, Form
from exactgame.engine.stage_reader import StageEquation, StageReader
from exactgame.errors import ExactGameError
from exactgame.matrix.integer_games import solve_integers
from exactgame.numbers.enclosure import Enclosure
from exactgame.rules.game import Game
from exactgame.signals import watching_signals
from exactgame.states import State
from exactgame.values.mistakes import Estimates, Update, Updates

MOST_STATES = 20_000

# What these take, counted in the multiplications of a form's terms.
_STATE_COST, _FORM_COST, _ENTRY_COST_2X2, _ENTRY_COST = 15, 15, 40, 500

_MATRIX_BITS = 62  # a matrix is solved in whole numbers of this length

_Formula: TypeAlias = Callable[[Estimates], float]


def float_updates(game: Game, roots: Collection[State]) -> Updates | None:
    """None if there are too many states, or if `stage` is not linear apart from min and max."""
    reader, waiting, updates = StageReader(game), list(roots), dict[State, Update]()
    with suppress(ExactGameError, OverflowError), watching_signals():
        while waiting and len(reader.states) <= MOST_STATES:
            if (state := waiting.pop()) not in updates:
                stage = reader.read(state)
                updates[state] = _update(reader.variable(state).index, stage)
                waiting += stage.asked
        return None if waiting else updates
    return None


def _update(unknown: int, stage: StageEquation) -> Update:
    inner = [(index, _formula(choice)) for index, choice in stage.inner.items()]
    outer = _formula(stage.own)

    def apply(estimates: Estimates) -> float:
        for index, formula in inner:
            estimates[index] = formula(estimates)
        return outer(estimates)

    cost = _STATE_COST + sum(map(_cost, (stage.own, *stage.inner.values())))
    return Update(unknown, apply, cost, set(stage.asked))


def _cost(equation: Equation) -> int:
    forms, columns = equation
    entry = _ENTRY_COST_2X2 if len(forms) == 4 else _ENTRY_COST
    each = entry if 1 < columns < len(forms) else _FORM_COST
    return sum(each + len(form.terms) for form in forms)


def _formula(equation: Equation) -> _Formula:
    entries, columns = list(map(_linear, equation.forms)), equation.columns
    if len(entries) == 1:
        return entries[0]
    if columns in (1, len(entries)):
        pick = max if columns == 1 else min
        return lambda estimates: pick([entry(estimates) for entry in entries])
    return lambda estimates: _matrix_value([entry(estimates) for entry in entries], columns)


def _linear(form: Form) -> _Formula:
    constant = float(Enclosure.of(form.constant).lower / form.denominator)
    terms = [(index, weight / form.denominator) for index, weight in form.terms.items() if weight]
    return lambda estimates: sum([weight * estimates[index] for index, weight in terms], constant)


def _matrix_value(entries: list[float], columns: int) -> float:
    shift = _MATRIX_BITS - math.frexp(max(map(abs, entries)))[1]
    top, bottom, _ = solve_integers([round(math.ldexp(e, shift)) for e in entries], columns)
    return math.ldexp(top / bottom, -shift)
