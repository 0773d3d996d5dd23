"""Finding a box that the checker accepts: a guess at its centre, and then its radii.

The radii solve r = |J| r + (what the guess and the known values' widths are off by) + a margin.
The margin is added, not multiplied in. A box twice as wide as needed would double the widths at
each cycle of a long chain of cycles.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exactgame.checkers import fixed_point
from exactgame.checkers.fixed_point import Box, Equation, Form, Mix, System, Vector, bounds_of
from exactgame.equations import refusals
from exactgame.equations.floats import float_solver
from exactgame.equations.lines import Line, Plays, Problem, lone_chooser, problem_of, sweep
from exactgame.equations.newton import Guess, approximate
from exactgame.equations.unknowns import new_index
from exactgame.matrix.integer_games import as_mix, solve_integers

TOLERANCE = 256  # of a guess, in units of its last place; rounding alone leaves a few units
_LEAST_MARGIN = 32  # in the same units: the checker rounds outward, and wants strict inequalities
_MARGIN_BITS = 24  # the radii come from floats, whose error the margin must cover
_LARGE = 200  # for a cycle of more unknowns, a failed search is not repeated by slower means


class Enclosed(NamedTuple):
    box: Box  # accepted by the checker
    norm: Vector | None
    guess: Guess


def enclose(system: System, bits: int) -> Enclosed:
    """Bounds on the system's solutions, or a `CycleError`."""
    norm = None if fixed_point.is_non_expansive(system) else _weighted_norm(system, bits)
    if all(len(equation.forms) == 1 for equation in system.values()):
        refusals.refuse_if_never_ending(system)
    unit = 1 << bits
    problem = problem_of(system, unit)

    def is_hopeless(plays: Plays) -> bool:
        return len(system) > _LARGE and bool(refusals.endless_loop(problem, plays, bits))

    last = guess = approximate(problem, None, TOLERANCE, bits, is_hopeless)
    if guess.has_converged:
        radii = _radii_without_ties(system, guess, unit)
        if radii and (box := _accepted_box(system, guess, radii, unit, norm)):
            return Enclosed(box, norm, guess)
        refusals.refuse_if_tied(system, problem, guess.values, 4 * TOLERANCE)
        problem, margin = _radius_problem(system, guess, unit)
        last = _least_solution(problem, margin // 4, bits)
        # A box far wider than rounding explains may hold a whole range of fixed points.
        explained = max(unit >> bits // 4, margin << _MARGIN_BITS + bits // 4)
        if max(last.values.values()) > explained:
            # Well inside that box, the choices that keep the radii large show the loop to blame.
            inside = {unknown: radius // 16 for unknown, radius in last.values.items()}
            last = last._replace(plays=sweep(problem, inside, inside.copy()))
        elif box := _accepted_box(system, guess, last.values, unit, norm):
            return Enclosed(box, norm, guess)
    refusals.refuse_if_never_ending(system)
    raise refusals.unproven(system, problem, last.plays, bits)


def lengths_of_play(options: Mapping[int, Sequence[Form]], bits: int) -> Vector:
    """A guess at the longest that play can last, if each unknown may take any of its options."""
    unit = 1 << 16
    problem: Problem = {
        unknown: ([(_sizes(form), form.denominator * unit, form.denominator) for form in forms], 1)
        for unknown, forms in options.items()
    }
    return _least_solution(problem, unit // 4, bits).values


def _least_solution(problem: Problem, tolerance: int, bits: int) -> Guess:
    def is_hopeless(plays: Plays) -> bool:
        # Where every choice is a maximum, a loop that keeps gaining has no bound.
        return lone_chooser(problem) > 0 and bool(refusals.endless_loop(problem, plays, bits))

    return approximate(problem, dict.fromkeys(problem, 0), tolerance, bits, is_hopeless)


def _weighted_norm(system: System, bits: int) -> Vector:
    """Weights that add up to more than 1 do no harm if play ends whatever is chosen."""
    norm = lengths_of_play({k: equation.forms for k, equation in system.items()}, bits)
    if not fixed_point.is_non_expansive(system, norm):
        raise refusals.expanding(system)
    return norm


def _accepted_box(
    system: System, guess: Guess, radii: Vector, unit: int, norm: Vector | None
) -> Box | None:
    low = {unknown: value - radii[unknown] for unknown, value in guess.values.items()}
    high = {unknown: value + radii[unknown] for unknown, value in guess.values.items()}
    box = Box(low, high, unit, _mixes(system, low, high, unit))
    return box if fixed_point.accepts_box(system, box, norm) else None


def _radii_without_ties(system: System, guess: Guess, unit: int) -> Vector | None:
    """Most often the choices are pure and clear, and one linear solve in floats is enough."""
    centre, chosen, strays = guess.values, {}, {}
    for unknown, play in guess.plays.items():
        if not isinstance(play, int):
            return None
        form, value = system[unknown].forms[play], centre[unknown]
        low, high = bounds_of(form, centre, centre, unit)
        strays[unknown] = max(high - value, value - low)
        chosen[unknown] = form
    margin = _margin(max(strays.values()))
    try:
        rows = {
            unknown: {k: abs(weight) / form.denominator for k, weight in form.terms.items()}
            for unknown, form in chosen.items()
        }
        radii = float_solver(rows)({k: stray + margin for k, stray in strays.items()})
        return {unknown: int(radius) for unknown, radius in radii.items()}
    except (ArithmeticError, ValueError):  # a zero pivot, an overflow or a nan
        return None


def _margin(widest: int) -> int:
    return _LEAST_MARGIN + (widest >> _MARGIN_BITS)


def _radius_problem(system: System, guess: Guess, unit: int) -> tuple[Problem, int]:
    """Equations that make each radius exceed, by a margin, how far T strays from the guess."""
    centre, problem, widest = guess.values, Problem(), 0
    for unknown, (forms, columns) in system.items():
        value, play = centre[unknown], guess.plays[unknown]
        bounds = [bounds_of(form, centre, centre, unit) for form in forms]
        if columns in (1, len(forms)):
            # The best option's value strays if any option gets better, or the chosen one worse.
            strays = [high - value if columns == 1 else value - low for low, high in bounds]
            assert isinstance(play, int)
            strays[play] = max(bounds[play][1] - value, value - bounds[play][0])
            widest = max(widest, *strays)
            lines = [
                _line(form, stray)
                for form, stray in zip(forms, strays, strict=True)
                if form.terms or stray >= 0
            ]
            problem[unknown] = lines, 1
            continue
        # Two more unknowns: how far the matrix's value rises, and how far it falls.
        rise, fall = new_index(), new_index()
        above = [_line(form, high - value) for form, (_, high) in zip(forms, bounds, strict=True)]
        below = [_line(form, value - low) for form, (low, _) in zip(forms, bounds, strict=True)]
        problem[rise] = above, columns
        problem[fall] = (
            [line for j in range(columns) for line in below[j::columns]],
            len(forms) // columns,
        )
        problem[unknown] = [([(rise, 1)], 0, 1), ([(fall, 1)], 0, 1)], 1
        widest = max(widest, *(high - low for low, high in bounds))
    margin = _margin(widest)
    for unknown in system:
        lines = problem[unknown][0]
        lines[:] = [(terms, constant + margin * q, q) for terms, constant, q in lines]
    return problem, margin


def _line(form: Form, stray: int) -> Line:
    return _sizes(form), stray * form.denominator, form.denominator


def _sizes(form: Form) -> list[tuple[int, int]]:
    return [(unknown, abs(weight) + form.weight_error) for unknown, weight in form.terms.items()]


def _mixes(system: System, low: Vector, high: Vector, unit: int) -> dict[int, Mix]:
    return {
        unknown: cautious_mix([bounds_of(form, low, high, unit) for form in forms], columns)
        for unknown, (forms, columns) in system.items()
        if columns not in (1, len(forms))
    }


def safe_mix(equation: Equation, box: Box) -> Mix:
    """Where one player chooses, the option by which the checker kept the value in the box."""
    bounds = [bounds_of(form, box.low, box.high, box.unit) for form in equation.forms]
    return cautious_mix(bounds, equation.columns)


def cautious_mix(bounds: Sequence[tuple[int, int]], columns: int) -> Mix:
    """Each player's best strategy, were every entry at the bound that is worse for them."""
    lows, highs = zip(*bounds, strict=True)
    row, column = as_mix(solve_integers(lows, columns)[2], len(bounds), columns)
    if highs != lows:
        _, column = as_mix(solve_integers(highs, columns)[2], len(bounds), columns)
    return row, column
