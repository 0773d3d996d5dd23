"""The engine's arithmetic modulo a prime.

A game without choices needs nothing but residues. With choices, each number also carries real
bounds, and a residue follows a choice only where those bounds prove it.
"""

import builtins
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from flint import nmod, nmod_mat

from exactgame.checkers.fixed_point import (
    Equation,
    Form,
    System,
    Vector,
    accepts_as_ending,
    bounds_of,
    is_non_expansive,
)
from exactgame.engine.arithmetic import RealArithmetic
from exactgame.equations.box import lengths_of_play
from exactgame.equations.elimination import (
    Elimination,
    Field,
    PivotError,
    flint_core,
    rows_of,
)
from exactgame.equations.refusals import refuse_if_never_ending
from exactgame.equations.solve import CycleSolution, solve_self_loop
from exactgame.errors import UndecidedError
from exactgame.matrix.integer_games import as_mix, solve_integers
from exactgame.numbers.choice import winner_of
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Effort
from exactgame.numbers.tracked_residue import (
    NoResidueError,
    Residue,
    divisor_error,
    needs_bounds,
    reduced,
)
from exactgame.rules.stage_shape import as_stage


class ModularArithmetic:
    """With no `effort` there are no real bounds, and any choice is undecided."""

    def __init__(self, prime: int, effort: Effort | None, endless: Fraction | None = None) -> None:
        self.endless = endless
        self.task = f"solving states modulo {prime}"
        self._prime, self._reals = prime, effort and RealArithmetic(effort, endless=endless)

    def number(self, given: object) -> Residue:
        if type(given) is Residue and given.prime == self._prime:
            return given
        real = Enclosure.of(given) if self._reals else None
        return Residue(reduced(given, self._prime), real, self._prime)

    def settle(self, result: object) -> Residue:
        result = winner_of(result)
        stage = self.number(result) if type(result) is Residue else as_stage(result, self.number)
        value = stage if isinstance(stage, Residue) else self._value_of_matrix(stage)
        if self._reals is None:
            return value
        return Residue(value.residue, self._reals.settle(value.bounds), self._prime)

    def solve(self, system: System) -> CycleSolution:
        if solution := solve_self_loop(system):
            return solution
        if self._reals is None:
            options = {unknown: equation.forms for unknown, equation in system.items()}
            if any(len(forms) > 1 for forms in options.values()):
                raise needs_bounds()
            # After either check, a solution modulo the prime shows that the real one is unique.
            if self.endless is None and is_non_expansive(system):
                refuse_if_never_ending(system)
            elif not accepts_as_ending(system, lengths_of_play(options, DEFAULT_BITS)):
                raise needs_bounds()
            return self._solve_linear({k: forms[0] for k, forms in options.items()}, {})
        real = {
            unknown: Equation(list(map(_real_form, forms)), columns)
            for unknown, (forms, columns) in system.items()
        }
        values = self._reals.solve(real).values
        unit = 1 << self._reals.effort.bits
        low, high = ({k: values[k].counted_in(unit)[end] for k in system} for end in (0, 1))
        chosen = {
            k: Form({}, values[k], 1, 0)
            if values[k].is_exact
            else system[k].forms[_proven_choice(real[k], low, high, unit)]
            for k in system
        }
        return self._solve_linear(chosen, dict(values))

    def _solve_linear(self, chosen: dict[int, Form], reals: dict[int, Enclosure]) -> CycleSolution:
        """The true values solve these equations; so do their residues, if no pivot is 0."""
        prime = self._prime
        if any(form.denominator % prime == 0 for form in chosen.values()):
            raise divisor_error(prime)
        constants = {
            unknown: nmod(self.number(form.constant).residue, prime) / form.denominator
            for unknown, form in chosen.items()
        }
        field = Field(bool, partial(flint_core, lambda m, n: nmod_mat(m, n, prime)))
        try:
            solver = Elimination(rows_of(chosen, lambda p, q: nmod(p, prime) / q), field)
            found = solver.solve(constants)
        except PivotError:
            raise divisor_error(prime) from None
        return CycleSolution({k: Residue(int(found[k]), reals.get(k), prime) for k in found}, {})

    def _value_of_matrix(self, matrix: list[list[Residue]]) -> Residue:
        entries = [entry for row in matrix for entry in row]
        if 1 in (len(matrix), len(matrix[0])):
            return entries[0].extreme(builtins.min if len(matrix) == 1 else builtins.max, entries)
        if self._reals is None:
            raise needs_bounds()
        value = self._reals.settle([[entry.bounds for entry in row] for row in matrix])
        if value.is_exact:
            return self.number(value)
        unit = 1 << self._reals.effort.bits
        middles = [sum(entry.bounds.counted_in(unit)) for entry in entries]
        mix = as_mix(solve_integers(middles, len(matrix[0]))[2], len(entries), len(matrix[0]))
        rows, columns = ([k for k, share in enumerate(odds) if share] for odds in mix)
        # The column player's strategy, and then the row player's, in the opponent's payoffs.
        self._equalised(
            [[-entry for entry in line] for line in zip(*matrix, strict=True)], columns, rows
        )
        return Residue(self._equalised(matrix, rows, columns).residue, value, self._prime)

    def _equalised(
        self, matrix: Sequence[Sequence[Residue]], rows: list[int], columns: list[int]
    ) -> Residue:
        """What a mixture of these columns pays each of these rows, once no row is shown better."""
        if len(rows) != len(columns):
            raise UndecidedError("cannot decide which rows and columns are played")
        one, zero = self.number(1), self.number(0)
        equations = [[*(matrix[i][j] for j in columns), -one, zero] for i in rows]
        *chances, value = _solve_dense([[*(one for _ in columns), zero, one], *equations])
        others = (line for i, line in enumerate(matrix) if i not in rows)
        payoffs = (
            sum(line[j] * q for j, q in zip(columns, chances, strict=True)) for line in others
        )
        if not (all(q >= 0 for q in chances) and all(value >= payoff for payoff in payoffs)):
            raise UndecidedError("cannot decide which rows and columns are played")
        return value


def _real_form(form: Form) -> Form:
    constant = form.constant.bounds if isinstance(form.constant, Residue) else form.constant
    return Form(form.terms, constant, form.denominator, form.weight_error)


def _proven_choice(equation: Equation, low: Vector, high: Vector, unit: int) -> int:
    """The place of an entry that is a saddle point wherever the unknowns are in their bounds."""
    forms, columns = equation
    bounds = [bounds_of(form, low, high, unit) for form in forms]
    place = solve_integers([least + most for least, most in bounds], columns)[2]
    if not isinstance(place, int):
        raise NoResidueError("the players mix their moves in a cycle, so it may be irrational")
    (least, most), (i, j) = bounds[place], divmod(place, columns)
    in_row = (k for k in range(i * columns, (i + 1) * columns) if k != place)
    in_column = (k for k in range(j, len(forms), columns) if k != place)
    if any(bounds[k][0] < most for k in in_row) or any(bounds[k][1] > least for k in in_column):
        raise UndecidedError("cannot decide which choice is best in a cycle")
    return place


def _solve_dense(equations: list[list[Any]]) -> list[Residue]:
    """Gauss-Jordan elimination; each equation ends with its right-hand side."""
    for k in range(len(equations)):
        usable = [i for i in range(k, len(equations)) if equations[i][k].residue]
        if not usable:
            raise NoResidueError(f"{equations[k][k].prime} divides a divisor")
        best = max(usable, key=lambda i: abs(equations[i][k].bounds).lower)
        equations[k], equations[best] = equations[best], equations[k]
        pivot = equations[k]
        pivot[k + 1 :] = [entry / pivot[k] for entry in pivot[k + 1 :]]
        for line in equations:
            if line is not pivot:
                line[k + 1 :] = [line[j] - line[k] * pivot[j] for j in range(k + 1, len(line))]
    return [line[-1] for line in equations]
