"""One state at a time as an equation: `stage` runs with an unknown for every state that it asks."""

from typing import Any, NamedTuple

from exactgame.checkers.fixed_point import Equation
from exactgame.equations.unknowns import (
    NotLinearError,
    Variable,
    as_form,
    new_index,
    recording_choices,
)
from exactgame.errors import ExactGameError, InputError, recorded
from exactgame.numbers.choice import Choice, choice_of, keeping_choices
from exactgame.rules.coordinates import Spellings
from exactgame.rules.game import Game
from exactgame.rules.guard import Guard
from exactgame.rules.places import place_of
from exactgame.rules.stage_shape import as_stage
from exactgame.states import State


class StageEquation(NamedTuple):
    own: Equation  # a `min` or `max` that `stage` returns is a matrix here
    inner: dict[int, Equation]  # each choice within a calculation, by its unknown, in order
    asked: list[State]
    choice: Choice | None  # if `own` is one


class StageReader:
    def __init__(self, game: Game) -> None:
        self.states: dict[int, State] = {}  # by unknown
        self._guard, self._spellings = Guard(game.stage), Spellings(len(game.coordinates))
        self._variables: dict[State, Variable] = {}

    def variable(self, state: State) -> Variable:
        if state not in self._variables:
            self._variables[state] = Variable(index := new_index())
            self.states[index] = state
        return self._variables[state]

    def read(self, state: State) -> StageEquation:
        """Raises `NotLinearError` if `stage` does more with `f` than a cycle allows."""
        asked, inner = list[State](), list[tuple[int, Equation]]()

        def f(*other: Any) -> Variable:
            try:
                asked.append(self._spellings.state(other))
            except ExactGameError as error:
                raise recorded(error) from None
            return self.variable(asked[-1])

        with self._guard.calling(), keeping_choices(), recording_choices(inner):
            result = self._guard.call((f, *state))
            if self._guard.mishaps:
                error = self._guard.mishaps[0]
                place = place_of(error, self._guard.file)
                if isinstance(error, NotLinearError):
                    error = NotLinearError(f"stage {error}")
                raise self._guard.located(error, state, place)
            try:
                stage = as_stage(result, as_form)
            except ExactGameError as error:
                raise self._guard.located(error, state) from error
        matrix = stage if isinstance(stage, list) else [[stage]]
        own = Equation([form for row in matrix for form in row], len(matrix[0]))
        found = StageEquation(own, dict(inner), asked, choice_of(result))
        for forms, _ in (own, *found.inner.values()):
            if not all(k in self.states or k in found.inner for form in forms for k in form.terms):
                stale = InputError("a number is from an earlier call; keep no result of f")
                raise self._guard.located(stale, state)
        return found
