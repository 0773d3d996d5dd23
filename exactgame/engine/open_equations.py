"""The equations of states whose `stage` has run, but whose cycle is not complete yet."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from exactgame.checkers.fixed_point import Box, Equation, Form, System
from exactgame.engine.play import CyclePlay
from exactgame.equations.box import safe_mix
from exactgame.equations.solve import Assurance, CycleSolution
from exactgame.equations.unknowns import as_form, choice_equation
from exactgame.errors import InputError
from exactgame.numbers.choice import Choice, choice_of
from exactgame.numbers.enclosure import Enclosure
from exactgame.rules.coordinates import RunawayError
from exactgame.rules.stage_shape import as_stage
from exactgame.states import State

if TYPE_CHECKING:
    from exactgame.engine.arithmetic import Arithmetic

MAX_OPEN_EQUATIONS = 1_000_000


@dataclass
class CycleHistory:
    """What is known of all cycles that were solved so far."""

    has_gaps: bool = False  # some strategy may fall short of its state's value
    loose_state: State | None = None  # one whose bounds are wide at any precision, as it seems


class OpenEquations:
    def __init__(self, arithmetic: "Arithmetic", history: CycleHistory) -> None:
        self.history = history
        self.states: dict[int, State] = {}  # for each equation, the state whose call made it
        self.choices: list[tuple[int, Equation]] = []  # made by the calls in progress
        self._arithmetic = arithmetic
        self._equations: dict[int, Equation] = {}
        self._inner: set[int] = set()  # unknowns that are a min or max within a call, not a state
        self._matrices: set[int] = set()  # states that returned a matrix, and so show strategies

    def add(self, state: State, index: int, result: object, first_choice: int) -> None:
        """Take what `stage` returned, and the choices that its call made."""
        equation = self._as_equation(result)
        # Where play may never end, a choice needs the checker's move: another may wait for ever.
        if len(equation.forms) > 1 and (
            choice_of(result) is None or self._arithmetic.endless is not None
        ):
            self._matrices.add(index)
        choices = self.choices[first_choice:]
        del self.choices[first_choice:]
        for inner, inner_equation in choices:
            self._equations[inner], self.states[inner] = inner_equation, state
            self._inner.add(inner)
        self._equations[index], self.states[index] = equation, state
        if len(self._equations) > MAX_OPEN_EQUATIONS:
            raise RunawayError(f"past the limit of {MAX_OPEN_EQUATIONS:,} states in a cycle")

    def solve_from(self, first: int) -> tuple[dict[State, Any], dict[State, CyclePlay]]:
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
        plays = self._plays(system, solution, own) if self._matrices else {}
        if solution.is_loose:
            self.history.loose_state = max(values, key=lambda state: values[state].width)
        for index in indices:
            self._equations.popitem()
            self.states.popitem()
            self._inner.discard(index)
        return values, plays

    def _plays(
        self, system: System, solution: CycleSolution, states: dict[int, State]
    ) -> dict[State, CyclePlay]:
        played = self._matrices.intersection(system)
        self._matrices -= played
        if not (played and (solution.box or solution.mixes)):
            return {}
        assurances = solution.assurances or {k: Assurance(solution.values[k]) for k in played}
        is_whole_game = (
            self._arithmetic.endless is not None
            and not self.history.has_gaps
            and all(
                Enclosure.of(form.constant).is_exact
                for forms, _ in system.values()
                for form in forms
            )
        )
        self.history.has_gaps |= not all(assurances[k].bounds.is_exact for k in played)
        plays = {}
        for index in played:
            mix = solution.mixes.get(index) or safe_mix(system[index], cast(Box, solution.box))
            bounds, lack_optimum = assurances[index]
            plays[states[index]] = CyclePlay(mix, bounds, is_whole_game, lack_optimum)
        return plays

    def _as_equation(self, result: object) -> Equation:
        if isinstance(result, Form):
            return Equation([result], 1)
        if isinstance(result, Choice) and any(isinstance(o, Form) for o in result.options):
            return choice_equation(result.pick, result.allowed)
        stage = as_stage(result, self._as_entry)
        matrix = stage if isinstance(stage, list) else [[stage]]
        entries = [entry for row in matrix for entry in row]
        if not any(isinstance(entry, Form) for entry in entries):
            return Equation([as_form(self._arithmetic.settle(stage))], 1)
        return Equation(list(map(as_form, entries)), len(matrix[0]))

    def _as_entry(self, given: object) -> Any:
        return given if isinstance(given, Form) else self._arithmetic.number(given)
