"""Guessing a cycle's values as formulas. The checker decides.

The cycle is solved in numbers at one point, which shows the best moves there. With those moves
fixed its equations are linear, and are solved in formulas. Where nobody mixes, that is all.
Otherwise it is one step of Newton's method, and each step doubles the number of right terms in the
values' power series at the point. A rational function is recognised from enough of them.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from exactgame.checkers.fixed_point import Equation, Form
from exactgame.checkers.parametric import Affine, Cycle, Play, Values, payoff
from exactgame.equations.elimination import Elimination, Field, PivotError
from exactgame.equations.endless import solve_endless
from exactgame.equations.graphs import reaching
from exactgame.equations.refusals import CycleError
from exactgame.equations.solve import solve_cycle
from exactgame.numbers.algebraic import Algebraic
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.rational_function import ONE, ZERO, RationalFunction
from exactgame.theorems.parametric.stages import best_play

_EFFORT = Effort(256, 10_000)
_TERMS = (2, 4, 8, 16, 32)  # of the power series, after each step


class Guess(NamedTuple):
    values: Values
    plays: Mapping[int, Play]


class IrrationalError(Exception):
    """The players mix their moves, and no rational function fits the values."""


def guess_at(cycle: Cycle, x: fmpq, point: Algebraic, endless: fmpq | None) -> Guess | None:
    """Formulas that solve the equations at `point`, which is near x. None if none are found."""
    with suppress(CycleError, PivotError, ZeroDivisionError):
        if all(len(stage) == len(stage[0]) == 1 for stage in cycle.values()):
            plays = dict.fromkeys(cycle, Play({0: ONE}, {0: ONE}))
        elif endless is None:
            return _improved(cycle, x, solve_cycle(_in_numbers(cycle, x), _EFFORT).values)
        else:
            found = solve_endless(_in_numbers(cycle, x), endless, _EFFORT, lambda: None)
            mixes = [found.mixes[k] for k in cycle] if found.assurances else []
            if not mixes or any(max(odds) < sum(odds) for mix in mixes for odds in mix):
                return _improved(cycle, x, found.values)
            # The values do not show these moves: one that keeps the value may wait for ever.
            plays = {
                k: Play(*({odds.index(max(odds)): ONE} for odds in mix))
                for k, mix in zip(cycle, mixes, strict=True)
            }
        worth = RationalFunction.of(endless or 0)
        return Guess(_values_under(cycle, plays, worth, lambda term: term.sign_at(point)), plays)
    return None


def _improved(cycle: Cycle, x: fmpq, numbers: Mapping[int, Enclosure]) -> Guess:
    point = Algebraic.of(x)

    def looked_ahead(values: Values) -> tuple[Guess, bool]:
        """The best moves given these values, and whether the values are what they earn."""
        matrices = {k: [[e.at(values) for e in row] for row in cycle[k]] for k in cycle}
        plays = {k: best_play(matrices[k], point) for k in cycle}
        return Guess(values, plays), all(payoff(matrices[k], plays[k]) == values[k] for k in cycle)

    guess, _ = looked_ahead({k: RationalFunction.of(numbers[k].lower) for k in cycle})
    for terms in _TERMS:
        guess, is_solution = looked_ahead(_values_under(cycle, guess.plays))
        if not is_solution and any(len(play.row) > 1 for play in guess.plays.values()):
            if not all(number.is_exact for number in numbers.values()):
                break  # a rational function is rational at x
            guess, is_solution = looked_ahead({k: _pade(guess.values[k], x, terms) for k in cycle})
        if is_solution:
            return guess
    raise IrrationalError


def _values_under(
    cycle: Cycle,
    plays: Mapping[int, Play],
    endless: RationalFunction = ZERO,
    counts: Callable[[RationalFunction], object] = bool,
) -> Values:
    """Solved for how far each value lies above `endless`. A term that does not count is 0."""
    rows: dict[int, dict[int, RationalFunction]] = {}
    constants = dict.fromkeys(cycle, ZERO)
    for unknown, (row, column) in plays.items():
        weights: dict[int, RationalFunction] = defaultdict(lambda: ZERO)
        for chance, entry in (
            (row[i] * column[j], cycle[unknown][i][j]) for i in row for j in column
        ):
            constants[unknown] += chance * entry.constant
            for other, weight in entry.weights.items():
                weights[other] += chance * weight
        rows[unknown] = {other: weight for other, weight in weights.items() if counts(weight)}
        if endless:
            constants[unknown] += endless * (sum(weights.values(), ZERO) - 1)
    paying = reaching((k for k in cycle if counts(constants[k])), rows)  # elsewhere it is 0
    rows = {k: {j: w for j, w in rows[k].items() if j in paying} for k in cycle}
    constants = {k: constants[k] if k in paying else ZERO for k in cycle}
    above = Elimination(rows, Field(bool)).solve(constants)
    return {unknown: above[unknown] + endless for unknown in cycle}


def _in_numbers(cycle: Cycle, x: fmpq) -> dict[int, Equation]:
    def form(entry: Affine) -> Form:
        weights = {unknown: weight(x) for unknown, weight in entry.weights.items()}
        common = math.lcm(*(int(weight.q) for weight in weights.values()))
        terms = {unknown: int(weight * common) for unknown, weight in weights.items()}
        return Form(terms, Enclosure(entry.constant(x) * common), common, 0)

    return {
        unknown: Equation([form(entry) for row in stage for entry in row], len(stage[0]))
        for unknown, stage in cycle.items()
    }


def _pade(function: RationalFunction, x: fmpq, terms: int) -> RationalFunction:
    """A function of low degree whose power series at x starts with the same `terms` terms."""
    modulus = fmpq_poly([-x, 1]) ** terms
    inverse = fmpq_poly(function.denominator).xgcd(modulus)[1]
    series = fmpq_poly(function.numerator) * inverse % modulus
    # Throughout Euclid's algorithm, top = bottom · series, up to a multiple of the modulus.
    (top_before, bottom_before), (top, bottom) = (modulus, fmpq_poly()), (series, fmpq_poly([1]))
    while 2 * top.degree() >= terms:
        quotient, rest = divmod(top_before, top)
        top_before, top = top, rest
        bottom_before, bottom = bottom, bottom_before - quotient * bottom
    if bottom(x) == 0:
        top, bottom = series, fmpq_poly([1])
    return RationalFunction.quotient(top, bottom)
