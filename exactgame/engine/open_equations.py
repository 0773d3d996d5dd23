"""The equations of states whose `stage` has run, but whose cycle is not complete yet."""

from typing import TYPE_CHECKING, Any

from exactgame.checkers.fixed_point import Equation, Form, Mix
from exactgame.equations.box import safe_mix
from exactgame.equations.unknowns import as_form, choice_equation
from exactgame.errors import InputError
from exactgame.numbers.choice import Choice, choice_of
from exactgame.rules.coordinates import RunawayError
from exactgame.rules.stage_shape import as_stage
from exactgame.states import State

if TYPE_CHECKING:
    from exactgame.engine.arithmetic import Arithmetic

MAX_OPEN_EQUATIONS = 1_000_000


class OpenEquations:
    def __init__(self, arithmetic: "Arithmetic") -> None:
        self.states: dict[int, State] = {}  # for each equation, the state whose call made it
        self.choices: list[tuple[int, Equation]] = []  # made by the calls in progress
        self._arithmetic = arithmetic
        self._equations: dict[int, Equation] = {}
        self._inner: set[int] = set()  # unknowns that are a min or max within a call, not a state
        self._matrices: set[int] = set()  # states that returned a matrix, and so show strategies

    def add(self, state: State, index: int, result: object, first_choice: int) -> None:
        """Take what `stage` returned, and the choices that its call made."""
        equation = self._as_equation(result)
        if len(equation.forms) > 1 and choice_of(result) is None:
            self._matrices.add(index)
        choices = self.choices[first_choice:]
        del self.choices[first_choice:]
        for inner, inner_equation in choices:
            self._equations[inner], self.states[inner] = inner_equation, state
            self._inner.add(inner)
        self._equations[index], self.states[index] = equation, state
        if len(self._equations) > MAX_OPEN_EQUATIONS:
            raise RunawayError(f"past the limit of {MAX_OPEN_EQUATIONS:,} states in a cycle")

    def solve_from(self, first: int) -> tuple[dict[State, Any], dict[State, Mix]]:
        """Solve the equations from this index on, which are the last added, and drop them."""
        indices = []
        for index in reversed(self._equations):
            if index < first:
                break
            indices.append(index)
        system = {index: self._equations[index] for index in reversed(indices)}
        for forms, _ in system.values():
            for form in forms:
                if not form.terms.keys() <= system.keys():
                    raise InputError("a number is from an earlier call; keep no result of f")
        solution, settle = self._arithmetic.solve(system), self._arithmetic.settle
        own = {index: self.states[index] for index in system if index not in self._inner}
        values = {state: settle(solution.values[index]) for index, state in own.items()}
        mixes = {}
        for index in self._matrices.intersection(indices):
            self._matrices.remove(index)
            if solution.box:
                mixes[own[index]] = solution.mixes.get(index) or safe_mix(
                    system[index], solution.box
                )
        for index in indices:
            self._equations.popitem()
            self.states.popitem()
            self._inner.discard(index)
        return values, mixes

    def _as_equation(self, result: object) -> Equation:
        if isinstance(result, Form):
            return Equation([result], 1)
        if isinstance(result, Choice) and any(isinstance(o, Form) for o in result.options):
            return choice_equation(result.pick, result.options)
        stage = as_stage(result, self._as_entry)
        matrix = stage if isinstance(stage, list) else [[stage]]
        entries = [entry for row in matrix for entry in row]
        if not any(isinstance(entry, Form) for entry in entries):
            return Equation([as_form(self._arithmetic.settle(stage))], 1)
        return Equation(list(map(as_form, entries)), len(matrix[0]))

    def _as_entry(self, given: object) -> Any:
        return given if isinstance(given, Form) else self._arithmetic.number(given)
