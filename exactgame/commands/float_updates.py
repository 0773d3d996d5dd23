"""A user's game as steps of value iteration in floats, for a diagnosis to replay.

`stage` runs once at each state, on unknowns, as it does for the states of a cycle.
"""

import math
import operator
import sys
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import redirect_stdout, suppress
from typing import Any, TypeAlias

from exactgame.checkers.fixed_point import Equation, Form
from exactgame.engine.stage import as_stage
from exactgame.equations.unknowns import Variable, as_form, new_index, recording_choices
from exactgame.judge.sweeps import Estimates, Update, Updates
from exactgame.matrix.integer_games import solve_integers
from exactgame.numbers.enclosure import Enclosure, recording_doubts
from exactgame.rules.game import Game
from exactgame.states import State

MOST_STATES = 20_000

# What these take, counted in the multiplications of a form's terms.
_STATE_COST, _FORM_COST, _ENTRY_COST_2X2, _ENTRY_COST = 15, 15, 40, 500

_MATRIX_BITS = 62  # a matrix is solved in whole numbers of this length

_Formula: TypeAlias = Callable[[Estimates], float]


def float_updates(game: Game, roots: Collection[State]) -> Updates | None:
    """None if there are too many states, or if `stage` is not linear apart from min and max."""
    unknowns: defaultdict[State, int] = defaultdict(new_index)
    waiting, updates = list(roots), dict[State, Update]()
    asked: list[State] = []  # by the call in progress, which also makes the `choices`
    choices: list[tuple[int, Equation]] = []
    refusals: list[BaseException] = []  # recorded, since the user's code may catch them

    def f(*state: Any) -> Variable:
        asked.append(tuple(map(operator.index, state)))
        return Variable(unknowns[asked[-1]])

    with (
        suppress(Exception, SystemExit),
        redirect_stdout(sys.stderr),
        recording_doubts(refusals),
        recording_choices(choices),
    ):
        while waiting and not refusals and len(unknowns) <= MOST_STATES:
            if (state := waiting.pop()) not in updates:
                asked.clear()
                choices.clear()
                stage = as_stage(game.stage(f, *state), as_form)
                matrix = stage if isinstance(stage, list) else [[stage]]
                equation = Equation([form for row in matrix for form in row], len(matrix[0]))
                updates[state] = _update(unknowns[state], equation, choices, set(asked))
                waiting += asked
        return None if waiting or refusals else updates
    return None


def _update(
    unknown: int, equation: Equation, choices: list[tuple[int, Equation]], successors: set[State]
) -> Update:
    """Each of the `choices` is a min or a max within the stage, which has an unknown of its own."""
    inner, outer = [(index, _formula(choice)) for index, choice in choices], _formula(equation)

    def apply(estimates: Estimates) -> float:
        for index, formula in inner:
            estimates[index] = formula(estimates)
        return outer(estimates)

    cost = _STATE_COST + sum(map(_cost, (equation, *dict(choices).values())))
    return Update(unknown, apply, cost, successors)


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
