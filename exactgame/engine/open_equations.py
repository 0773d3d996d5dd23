"""The equations of states whose `stage` has run, but whose cycle is not complete yet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from exactgame.checkers.fixed_point import Equation, Form, Mix
from exactgame.engine.stage import as_stage
from exactgame.equations.box import safe_mix
from exactgame.equations.refusals import CycleError
from exactgame.equations.unknowns import Unknown, as_form
from exactgame.errors import ExactGameError, InputError, LimitError
from exactgame.states import State, format_state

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
        choices = self.choices[first_choice:]
        del self.choices[first_choice:]
        if choices and type(result) is Unknown and _is_just(result, choices[-1][0]):
            equation = choices.pop()[1]
        else:
            equation = self._as_equation(result)
            if len(equation.forms) > 1:
                self._matrices.add(index)
        for inner, inner_equation in choices:
            self._equations[inner], self.states[inner] = inner_equation, state
            self._inner.add(inner)
        self._equations[index], self.states[index] = equation, state
        if len(self._equations) > MAX_OPEN_EQUATIONS:
            raise LimitError(
                f"a cycle runs away, past {MAX_OPEN_EQUATIONS:,} states that depend on each "
                "other; is a base case missing?"
            )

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

    def explain(self, refusal: CycleError) -> tuple[State, ExactGameError]:
        """The state to blame, and the refusal in the game's own terms."""
        path = [self.states[index] for index in refusal.path]
        states = [state for k, state in enumerate(path) if state != path[k - 1]] or path[:1]
        cycle = name_states([*states, states[0]], " -> ")
        cause = refusal.cause
        return path[-1], type(cause)(f"the states form a cycle: {cycle}; {cause}")

    def _as_equation(self, result: object) -> Equation:
        if isinstance(result, Form):
            return Equation([result], 1)
        stage = as_stage(result, self._as_entry)
        matrix = stage if isinstance(stage, list) else [[stage]]
        entries = [entry for row in matrix for entry in row]
        if not any(isinstance(entry, Form) for entry in entries):
            return Equation([as_form(self._arithmetic.settle(stage))], 1)
        return Equation(list(map(as_form, entries)), len(matrix[0]))

    def _as_entry(self, given: object) -> Any:
        return given if isinstance(given, Form) else self._arithmetic.number(given)


def name_states(states: Sequence[State], separator: str) -> str:
    shown = states if len(states) <= 8 else [*states[:4], None, *states[-3:]]
    return separator.join("..." if state is None else format_state(state) for state in shown)


def _is_just(form: Form, unknown: int) -> bool:
    is_plain = type(form.constant) is int and not form.constant and not form.doubt
    return is_plain and form.terms == {unknown: form.denominator}
