"""The engine's arithmetic on formulas in a parameter."""

from fractions import Fraction

from exactgame.checkers.fixed_point import Form, System
from exactgame.checkers.parametric import Affine, Cycle, Values, accepts_cycle, is_non_expansive
from exactgame.equations.refusals import CycleError, loop_through
from exactgame.equations.solve import CycleSolution
from exactgame.errors import InputError
from exactgame.numbers.rational import to_fmpq
from exactgame.numbers.rational_function import RationalFunction
from exactgame.rules.stage_shape import as_stage
from exactgame.theorems.parametric.cycles import IrrationalError, guess_at
from exactgame.theorems.parametric.probe import Probe
from exactgame.theorems.parametric.stages import stage_value
from exactgame.theorems.parametric.symbolic import Symbolic, function_of


class SymbolicArithmetic:
    endless: Fraction | None = None  # with one, the engine would keep choices, to show strategies

    def __init__(self, probe: Probe, endless: Fraction | None) -> None:
        self._endless = None if endless is None else to_fmpq(endless)
        self.task, self._probe = f"solving states in {probe.name}", probe

    def number(self, given: object) -> Symbolic:
        if type(given) is Symbolic and given.probe is self._probe:
            return given
        return Symbolic(function_of(given, self._probe), self._probe)

    def settle(self, result: object) -> Symbolic:
        stage = self.number(result) if type(result) is Symbolic else as_stage(result, self.number)
        if isinstance(stage, Symbolic):
            return stage
        matrix = [[entry.function for entry in row] for row in stage]
        return Symbolic(stage_value(matrix, self._probe), self._probe)

    def solve(self, system: System) -> CycleSolution:
        cycle = {
            unknown: [
                list(map(self._affine, forms[start : start + columns]))
                for start in range(0, len(forms), columns)
            ]
            for unknown, (forms, columns) in system.items()
        }
        if isinstance(found := self._values_or_cause(cycle), str):
            raise CycleError(loop_through(min(system), system), InputError(found))
        return CycleSolution({k: Symbolic(found[k], self._probe) for k in found}, {})

    def _values_or_cause(self, cycle: Cycle) -> Values | str:
        probe = self._probe
        if not is_non_expansive(cycle, probe.sign):
            return "the weights of its values add up to more than 1, which --symbol does not allow"
        endless = None if self._endless is None else RationalFunction.of(self._endless)
        cause = "play can go on for ever in it, and no formula was proved"
        cause += "; `endless` says what such play is worth" * (endless is None)
        for x in probe.near_points():
            try:
                guess = guess_at(cycle, x, probe.point, self._endless)
            except IrrationalError:
                cause = (
                    "the players mix their moves in it, and no rational function of "
                    f"{probe.name} fits its values: they may be irrational"
                )
                continue
            if guess and accepts_cycle(cycle, *guess, probe.sign, endless):
                return guess.values
        return cause

    def _affine(self, form: Form) -> Affine:
        weights = {k: function_of(w, self._probe) / form.denominator for k, w in form.terms.items()}
        return Affine(weights, function_of(form.constant, self._probe) / form.denominator)
