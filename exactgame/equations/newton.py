"""Guessing a fixed point by Newton's method, which on pure choices is policy iteration.

Residuals are computed in integers and corrections in floats, so every step gains some 45 bits.
Long decimals take over where floats fail. Nothing here is trusted.
"""

import decimal
import operator
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from exactgame.equations.elimination import Elimination, Field, PivotError, SparseRows
from exactgame.equations.exits_first import choices_from_exits
from exactgame.equations.floats import LinearSolver, float_solver
from exactgame.equations.lines import Plays, Problem, is_turn_based, lone_chooser, sweep
from exactgame.errors import LimitError
from exactgame.matrix.integer_games import cells_in_play

_SMALL = 200  # so few unknowns are solved in decimals, or a state a step, in under a second
_FIRST_SWEEPS = 4  # a sweep costs a tenth of a step, and a few get most choices right
_QUICK_STEPS = 12  # enough for a cycle whose choices the first sweeps get nearly right
_PLAIN_STEPS = 10  # after these, two players' choices may be going round in a circle
_MOST_SLOW_STEPS = 700  # at a double root, as in Everett's games, a step gains only one bit
_MOST_STALLS = 3  # more steps that should have solved the equations, and did not, would be wasted
# In a large cycle, so many steps without a gain, or with choices that never end play, show that
# there is no solution, or that play lasts too long for these numbers.
_MOST_IDLE_STEPS, _MOST_ENDLESS_STEPS = 40, 6
_CAREFUL_STEPS, _LONGEST_HORIZON = 60, 2**20  # these only keep `_approach` from running on


class Guess(NamedTuple):
    values: dict[int, int]
    plays: Plays
    has_converged: bool


class _Numbers(NamedTuple):
    solver: Callable[[SparseRows], LinearSolver]
    ratio: Callable[[int, int], Any]
    discount: Any  # applied to the slopes while play under the present choices never ends
    bits: int  # how many of a residual's leading bits a step can use


_FLOATS = _Numbers(float_solver, operator.truediv, 1 - 2.0**-24, 200)


def approximate(
    problem: Problem,
    start: dict[int, int] | None,
    tolerance: int,
    bits: int,
    is_hopeless: Callable[[Plays], object] = lambda _: False,
    most_steps: int | None = None,
) -> Guess:
    """Values, of about `bits` bits, at which no equation is off by more than the tolerance.

    If the first attempt fails on plays that are hopeless, the slower ones are not made.
    """
    steps = most_steps or 100 + min(bits, _MOST_SLOW_STEPS) + bits // 30 + 2 * len(problem)
    is_small, is_cold = len(problem) <= _SMALL, start is None
    if start is None:
        start = dict.fromkeys(problem, 0)
        for _ in range(_FIRST_SWEEPS):
            sweep(problem, start, start)
    # A step in floats gains a fixed number of bits, and one in decimals doubles them.
    if bits < 1000 or not is_small:
        ways_out = None
        if is_cold and is_turn_based(problem):
            if is_small:
                guess = _iterate(problem, start, tolerance, _FLOATS, _QUICK_STEPS)
                if guess.has_converged:
                    return guess
            start, ways_out = _from_exits(problem, start)
        guess = _iterate(problem, start, tolerance, _FLOATS, steps, ways_out)
        if guess.has_converged or is_hopeless(guess.plays):
            return guess
        if not lone_chooser(problem):  # or else steps only ever improve, and floats have failed
            with _unless_floats_fail():
                start = _approach(problem, start, min(steps, _CAREFUL_STEPS))
                if (guess := _iterate(problem, start, tolerance, _FLOATS, steps)).has_converged:
                    return guess
    largest = max(abs(line[1]) // line[2] for lines, _ in problem.values() for line in lines)
    with _decimals(max(bits, largest.bit_length()) + 32) as decimals:
        return _iterate(problem, start, tolerance, decimals, steps)


@contextmanager
def _unless_floats_fail() -> Iterator[None]:
    """Leave the block at a zero pivot, an overflow or a nan."""
    try:
        yield
    except LimitError:
        raise
    except (ArithmeticError, ValueError):
        pass


@contextmanager
def _decimals(bits: int) -> Iterator[_Numbers]:
    """With twice the bits, since dividing by the least pivot loses as many."""
    with decimal.localcontext(decimal.Context(prec=bits * 2 // 3, Emin=-(10**9), Emax=10**9)):
        tiny = decimal.Decimal(2) ** -bits
        field = Field(lambda pivot: abs(pivot) > tiny)
        yield _Numbers(
            lambda rows: Elimination(rows, field).solve,
            lambda p, q: decimal.Decimal(p) / q,
            1 - tiny * 256,
            2 * bits,
        )


def _from_exits(problem: Problem, start: dict[int, int]) -> tuple[dict[int, int], dict[int, int]]:
    """The values of choices that lead to the exits, and those; of two such, the better fit."""

    def values_of(choices: dict[int, int]) -> dict[int, int]:
        chosen = _only(problem, choices)
        with _unless_floats_fail():
            plays, residuals, _ = _residuals(chosen, start)
            return _stepped(start, residuals, _factored(chosen, plays, _FLOATS)[0], _FLOATS)
        return start

    found = [(values_of(choices), choices) for choices in choices_from_exits(problem)]
    return min(found, key=lambda pair: sum(map(abs, _residuals(problem, pair[0])[1].values())))


def _only(problem: Problem, choices: dict[int, int]) -> Problem:
    return {k: ([problem[k][0][place]], 1) for k, place in choices.items()}


def _iterate(
    problem: Problem,
    values: dict[int, int],
    tolerance: int,
    numbers: _Numbers,
    steps: int,
    ways_out: dict[int, int] | None = None,
) -> Guess:
    """`ways_out` win all ties.

    Far from a goal, values round to 0. Other choices there would let news of it spread only one
    state a step.
    """
    leaving = _only(problem, ways_out or {})
    chance, least, solved_for, stalls = random.Random(0), None, None, 0
    last_gain = endless_steps = 0
    is_short, is_large = False, len(problem) > _SMALL
    plays: Plays = {}
    side, record = lone_chooser(problem), None
    with _unless_floats_fail():
        for step in range(steps):
            plays, residuals, size = _residuals(problem, values)
            if size <= tolerance:
                return Guess(values, plays, True)
            if ways_out:
                sweep(leaving, values, paid := dict[int, int]())
                plays |= {k: ways_out[k] for k in paid if paid[k] == values[k] + residuals[k]}
            has_gained = least is None or size < least - least // 8
            # A whole step that changes no choice should have solved the equations.
            has_stalled = not is_short and _has_same_choices(plays, solved_for)
            stalls = 0 if has_gained else stalls + has_stalled
            if stalls > _MOST_STALLS:
                break
            # While good news spreads a few states a step, values improve and residuals stay large.
            total = side * sum(values.values())
            has_advanced = record is None or total > record + size
            record = total if has_advanced else record
            last_gain = step if has_gained or has_advanced else last_gain
            is_idle = step - last_gain > _MOST_IDLE_STEPS and numbers is _FLOATS
            if is_large and (is_idle or endless_steps > _MOST_ENDLESS_STEPS):
                break
            least = size if has_gained else least
            if plays != solved_for:
                (solver, is_endless), solved_for = _factored(problem, plays, numbers), plays
            endless_steps += is_endless
            # Whole steps can visit the same few choices for ever; one of random length cannot.
            is_short = step >= _PLAIN_STEPS and last_gain < step and chance.random() < 0.5
            length = chance.randrange(1, 16) if is_short else 16
            values = _stepped(values, residuals, solver, numbers, length)
    return Guess(values, plays, False)


def _approach(problem: Problem, values: dict[int, int], steps: int) -> dict[int, int]:
    """Get near the solution, where Newton's steps jump over it from one side to the other.

    Such a step assumes that the present choices are kept for ever. These assume it only for about
    `horizon` rounds, and fewer whenever the residual grows. A horizon of 1 is plain iteration.
    """
    (plays, residuals, size), horizon = _residuals(problem, values), 4
    for _ in range(steps):
        if not 1 <= horizon <= _LONGEST_HORIZON:
            break
        solver = _discounted(problem, plays, _FLOATS, 1 - 1 / horizon)
        trial = _stepped(values, residuals, solver, _FLOATS)
        found = _residuals(problem, trial)
        if found[2] <= size + (size >> 20):  # no larger, apart from rounding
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
    solver: LinearSolver,
    numbers: _Numbers,
    sixteenths: int = 16,
) -> dict[int, int]:
    shift = max(max(map(abs, residuals.values())).bit_length() - numbers.bits, 0)
    change = solver({k: numbers.ratio(r >> shift, 1) for k, r in residuals.items()})
    return {k: v + (int(change[k] * sixteenths) << shift >> 4) for k, v in values.items()}


def _has_same_choices(plays: Plays, before: Plays | None) -> bool:
    """Whether nothing has changed but the odds of mixed strategies."""
    return before is not None and all(
        play == before[unknown] or type(play) is type(before[unknown]) is tuple
        for unknown, play in plays.items()
    )


def _factored(problem: Problem, plays: Plays, numbers: _Numbers) -> tuple[LinearSolver, bool]:
    """A solver for the equations under these plays, and whether play under them may never end."""
    try:
        return numbers.solver(_slopes(problem, plays, numbers.ratio)), False
    except PivotError:
        return _discounted(problem, plays, numbers, numbers.discount), True


def _discounted(problem: Problem, plays: Plays, numbers: _Numbers, discount: Any) -> LinearSolver:
    return numbers.solver(_slopes(problem, plays, lambda p, q: numbers.ratio(p, q) * discount))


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
