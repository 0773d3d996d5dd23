"""Guessing a fixed point by Newton's method, which on pure choices is policy iteration.

Residuals are computed in integers and corrections in floats, so every step gains some 45 bits.
Long decimals take over where floats fail. Nothing here is trusted.
"""

import decimal
import operator
import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from exactgame.checkers.fixed_point import Mix, System
from exactgame.equations.elimination import (
    Elimination,
    Field,
    PivotError,
    SparseRows,
)
from exactgame.equations.float_core import FLOATS
from exactgame.errors import LimitError
from exactgame.matrix.integer_games import cells_in_play, solve_integers

Line: TypeAlias = tuple[Sequence[tuple[int, int]], int, int]
"""A form's unknowns and weights, its constant in the unknowns' unit, and its denominator."""

Problem: TypeAlias = dict[int, tuple[list[Line], int]]
"""A `System` with lines in place of forms."""

Plays: TypeAlias = dict[int, int | Mix]
"""For each equation, the place of the one entry that is chosen, or both players' odds."""

_PLAIN_STEPS = 10  # after these, the method may be going round in circles
_CAREFUL_STEPS, _LONGEST_HORIZON = 60, 2**20
_MOST_SLOW_STEPS = 700  # at a double root, a step gains one bit


class Guess(NamedTuple):
    values: dict[int, int]
    plays: Plays
    has_converged: bool


class _Numbers(NamedTuple):
    field: Field
    ratio: Callable[[int, int], Any]
    discount: Any  # applied to the slopes while play under the present choices never ends
    bits: int  # how many of a residual's leading bits a step can use


def problem_of(system: System, unit: int) -> Problem:
    return {
        unknown: (
            [
                (tuple(form.terms.items()), _counted(form.constant, unit), form.denominator)
                for form in equation.forms
            ],
            equation.columns,
        )
        for unknown, equation in system.items()
    }


def _counted(constant: Any, unit: int) -> int:
    return constant * unit if type(constant) is int else sum(constant.counted_in(unit)) // 2


def approximate(
    problem: Problem,
    start: dict[int, int],
    tolerance: int,
    bits: int,
    is_hopeless: Callable[[Plays], object] = lambda _: False,
) -> Guess:
    """Values, of about `bits` bits, at which no equation is off by more than the tolerance.

    If the first attempt fails on plays that are hopeless, the slower ones are not made.
    """
    if bits < 1000 or len(problem) > 200:
        floats = _Numbers(FLOATS, operator.truediv, 1 - 2.0**-24, 200)
        guess = _iterate(problem, start, tolerance, floats, bits)
        if not guess.has_converged:
            if is_hopeless(guess.plays):
                return guess
            with suppress(ArithmeticError, ValueError):
                start = _approach(problem, start, floats)
                guess = _iterate(problem, start, tolerance, floats, bits)
        if guess.has_converged:
            return guess
    largest = max(abs(line[1]) // line[2] for lines, _ in problem.values() for line in lines)
    bits = max(bits, largest.bit_length()) + 32
    with decimal.localcontext(decimal.Context(prec=bits * 2 // 3, Emin=-(10**9), Emax=10**9)):
        tiny = decimal.Decimal(2) ** -bits
        field = Field(lambda pivot: abs(pivot) > tiny)
        decimals = _Numbers(field, lambda p, q: decimal.Decimal(p) / q, 1 - tiny * 256, 2 * bits)
        return _iterate(problem, start, tolerance, decimals, bits)


def sweep(problem: Problem, values: Mapping[int, int], into: dict[int, int]) -> Plays:
    """Evaluate each equation once. `into` may be `values` itself, as in Gauss-Seidel."""
    plays: Plays = {}
    for unknown, (lines, columns) in problem.items():
        entries = []
        for terms, total, denominator in lines:
            for other, weight in terms:
                total += values[other] if weight == 1 else weight * values[other]
            entries.append(total if denominator == 1 else total // denominator)
        if len(lines) == 2:  # the usual choice, without the cost of calls
            plays[unknown] = play = 1 if (entries[1] > entries[0]) == (columns == 1) else 0
            into[unknown] = entries[play]
        elif len(lines) == 1:
            into[unknown], plays[unknown] = entries[0], 0
        elif columns == 1 or columns == len(lines):
            into[unknown] = best = max(entries) if columns == 1 else min(entries)
            plays[unknown] = entries.index(best)
        else:
            numerator, denominator, plays[unknown] = solve_integers(entries, columns)
            into[unknown] = numerator // denominator
    return plays


def _iterate(
    problem: Problem, values: dict[int, int], tolerance: int, numbers: _Numbers, bits: int
) -> Guess:
    chance, least, solved_for, stalls = random.Random(0), None, None, 0
    is_short = False
    for step in range(100 + min(bits, _MOST_SLOW_STEPS) + bits // 30 + 2 * len(problem)):
        plays, residuals, size = _residuals(problem, values)
        if size <= tolerance:
            return Guess(values, plays, True)
        has_gained = least is None or size < least - least // 8
        # A whole step that changes no choice should have solved the equations.
        has_stalled = not is_short and _has_same_choices(plays, solved_for)
        stalls = 0 if has_gained else stalls + has_stalled
        if stalls > (3 if plays == solved_for else 60):
            break
        least = size if has_gained else least
        try:
            if plays != solved_for:
                solver, solved_for = _factored(problem, plays, numbers), plays
            # A step of random length leaves any circle.
            is_short = step >= _PLAIN_STEPS and not has_gained and chance.random() < 0.5
            length = chance.randrange(1, 16) if is_short else 16
            values = _stepped(values, residuals, solver, numbers, length)
        except LimitError:
            raise
        except (ArithmeticError, ValueError):  # a zero pivot, an overflow or a nan
            break
    return Guess(values, plays, False)


def _approach(problem: Problem, values: dict[int, int], numbers: _Numbers) -> dict[int, int]:
    """Where Newton's steps overshoot: steps that look ahead only as far as the residual allows.

    With no look ahead, a step is plain iteration, which never raises a non-expansive residual.
    """
    (plays, residuals, size), horizon = _residuals(problem, values), 4
    for _ in range(_CAREFUL_STEPS):
        if not 1 <= horizon <= _LONGEST_HORIZON:
            break
        solver = _discounted(problem, plays, numbers, 1 - 1 / horizon)
        trial = _stepped(values, residuals, solver, numbers)
        found = _residuals(problem, trial)
        if found[2] <= size + (size >> 20):
            values, (plays, residuals, size), horizon = trial, found, horizon * 4
        else:
            horizon //= 2
    return values


def _residuals(problem: Problem, values: dict[int, int]) -> tuple[Plays, dict[int, int], int]:
    """The best plays at these values, what each equation is off by, and the most of that."""
    image: dict[int, int] = {}
    plays = sweep(problem, values, image)
    residuals = {unknown: image[unknown] - value for unknown, value in values.items()}
    return plays, residuals, max(map(abs, residuals.values()))


def _stepped(
    values: dict[int, int],
    residuals: dict[int, int],
    solver: Elimination,
    numbers: _Numbers,
    sixteenths: int = 16,
) -> dict[int, int]:
    shift = max(max(map(abs, residuals.values())).bit_length() - numbers.bits, 0)
    change = solver.solve({k: numbers.ratio(r >> shift, 1) for k, r in residuals.items()})
    return {k: v + (int(change[k] * sixteenths) << shift >> 4) for k, v in values.items()}


def _has_same_choices(plays: Plays, before: Plays | None) -> bool:
    """Whether nothing has changed but the odds of mixed strategies."""
    return before is not None and all(
        play == before[unknown] or type(play) is type(before[unknown]) is tuple
        for unknown, play in plays.items()
    )


def _factored(problem: Problem, plays: Plays, numbers: _Numbers) -> Elimination:
    try:
        return Elimination(_slopes(problem, plays, numbers.ratio), numbers.field)
    except PivotError:
        return _discounted(problem, plays, numbers, numbers.discount)


def _discounted(problem: Problem, plays: Plays, numbers: _Numbers, discount: Any) -> Elimination:
    rows = _slopes(problem, plays, lambda p, q: numbers.ratio(p, q) * discount)
    return Elimination(rows, numbers.field)


def _slopes(problem: Problem, plays: Plays, ratio: Callable[[int, int], Any]) -> SparseRows:
    rows: SparseRows = {}
    for unknown, play in plays.items():
        lines = problem[unknown][0]
        rows[unknown] = row = {}
        if isinstance(play, int):
            terms, _, denominator = lines[play]
            for other, weight in terms:
                row[other] = ratio(weight, denominator)
            continue
        total = sum(play[0]) * sum(play[1])
        for place, odds in cells_in_play(play):
            terms, _, denominator = lines[place]
            for other, weight in terms:
                row[other] = row.get(other, 0) + ratio(odds * weight, total * denominator)
    return rows
