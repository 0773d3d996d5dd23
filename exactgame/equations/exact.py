"""From a cycle's bounds to its fractions, where they are rational and not too long.

Once pure choices are fixed the equations are linear, and are solved exactly. Otherwise fractions
are read off a long guess. Either way the checker must accept them as the one solution.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mat, fmpz

from exactgame.checkers import fixed_point
from exactgame.checkers.fixed_point import Equation, Form, Mix, Point, System, Vector, bounds_of
from exactgame.equations.box import TOLERANCE, Enclosed, cautious_mix, lengths_of_play
from exactgame.equations.elimination import (
    CoreSolver,
    Elimination,
    Field,
    PivotError,
    flint_core,
    rows_of,
)
from exactgame.equations.graphs import reaching
from exactgame.equations.lines import Plays, problem_of
from exactgame.equations.newton import approximate
from exactgame.matrix.integer_games import cells_in_play, solve_integers
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.quick_enclosure import QuickEnclosure
from exactgame.numbers.rational import bits_for, power_of_ten, to_fmpq

_LONG_PIVOT_BITS = 1000  # from here on, a user who waits is told how to skip the fractions
_QUICK_CORE = 2500  # a core of this size is always tried: short fractions take it seconds
_LEAST_READING_BITS = 768  # enough to recognise a denominator of 100 digits


def exact_part(
    system: System, found: Enclosed, effort: Effort, on_long_fractions: Callable[[], None]
) -> Point | None:
    """The fractions of those unknowns whose best play meets only exact numbers."""
    low, high, unit, _ = found.box
    if not any(_may_fit(low[k], high[k], unit, effort.max_digits) for k in system):
        return None
    plays = found.guess.plays
    inexact = {k for k, play in plays.items() if not _has_exact_cells(system[k].forms, play)}
    mixed = {k for k, play in plays.items() if not isinstance(play, int)}
    part = _apart_from(inexact, system, found)
    if not mixed.isdisjoint(part):
        if point := _read_off(part, found, effort):
            return point
        part = _apart_from(inexact | mixed, system, found)
    if not part:
        return None
    field = _fractions(effort.max_digits, on_long_fractions)
    return _solve_linear(part, found, field) or _read_off(part, found, effort)


def _may_fit(low: int, high: int, unit: int, max_digits: int) -> bool:
    """False if no fraction between the bounds has a short enough denominator."""
    longest, low_unit, high_unit = power_of_ten(max_digits), unit, unit
    before, denominator = 0, 1
    # The continued fractions of the two bounds, for as long as they agree.
    while denominator < longest:
        whole, rest = divmod(low, low_unit)
        if not rest or (whole + 1) * high_unit <= high:
            return True
        low, low_unit, high, high_unit = high_unit, high - whole * high_unit, low_unit, rest
        before, denominator = denominator, low // low_unit * denominator + before
    return False


def _has_exact_cells(forms: Sequence[Form], play: int | Mix) -> bool:
    if isinstance(play, int):
        return _is_exact(forms[play])
    return all(_is_exact(forms[place]) for place, _ in cells_in_play(play))


def _is_exact(form: Form) -> bool:
    return not form.weight_error and (type(form.constant) is int or form.constant.is_exact)


def _apart_from(unwanted: set[int], system: System, found: Enclosed) -> System:
    """The equations whose best play avoids these unknowns. The rest enter by their bounds."""
    if not unwanted:
        return system
    graph = {
        k: [other for place, _ in cells_in_play(play) for other in system[k].forms[place].terms]
        for k, play in found.guess.plays.items()
        if k not in unwanted
    }
    outside = reaching(unwanted, graph)
    low, high, unit, _ = found.box

    def with_bounds(form: Form) -> Form:
        if not (known := {k: weight for k, weight in form.terms.items() if k in outside}):
            return form
        terms = {k: weight for k, weight in form.terms.items() if k not in outside}
        least, most = bounds_of(Form(known, form.constant, 1, form.weight_error), low, high, unit)
        constant = QuickEnclosure(least, most + 1, unit)
        return Form(terms, constant, form.denominator, form.weight_error if terms else 0)

    return {
        unknown: Equation(list(map(with_bounds, forms)), columns)
        for unknown, (forms, columns) in system.items()
        if unknown not in outside
    }


def _fractions(max_digits: int, on_long_fractions: Callable[[], None]) -> Field:
    """Elimination gives up once its fractions are far too long for the values to fit."""
    most_bits = bits_for(max_digits) * 3 // 2 + 256

    def accepts(pivot: fmpq) -> bool:
        if pivot.height_bits() > _LONG_PIVOT_BITS:
            on_long_fractions()
        return pivot != 0 and pivot.height_bits() <= most_bits

    def dense(rows: list[dict[int, Any]]) -> CoreSolver:
        if len(rows) > most_bits:  # as a rule, each row lengthens the fractions by a bit or more
            raise PivotError
        on_long_fractions()
        return flint_core(fmpq_mat, rows)

    # The whole cycle has several times as many states as its core, so with a larger core its
    # fractions are likely too long to keep, and it would take hours to find that out.
    return Field(accepts, dense, largest_core=max(max_digits // 4, _QUICK_CORE))


def _solve_linear(system: System, found: Enclosed, field: Field) -> Point | None:
    """Solve for the guessed choices; where a near tie misled the guess, choose again."""
    plays = {unknown: found.guess.plays[unknown] for unknown in system}
    tried: list[Plays] = []
    while plays not in tried and len(tried) < len(system) + 10:
        tried.append(plays)
        chosen = {k: system[k].forms[play] for k, play in plays.items() if isinstance(play, int)}
        if len(chosen) < len(system) or not all(map(_is_exact, chosen.values())):
            return None
        # Over a common denominator, elimination needs no gcd of two long numbers.
        constants, unit = _over_one_denominator({k: _constant(form) for k, form in chosen.items()})
        try:
            solver = Elimination(rows_of(chosen, fmpq), field)
            values, finer = _over_one_denominator(
                solver.solve({k: fmpq(constant) for k, constant in constants.items()})
            )
        except PivotError:
            return None
        point, plays = _prove(system, values, unit * finer, found, plays)
        if point:
            return point
    return None


def _read_off(system: System, found: Enclosed, effort: Effort) -> Point | None:
    """A fraction is fixed by a little over twice as many bits as its denominator has."""
    forms = [form for equation in system.values() for form in equation.forms if _is_exact(form)]
    longest = max(max(_constant(f).height_bits(), f.denominator.bit_length()) for f in forms)
    bits = min(_LEAST_READING_BITS + 8 * longest, 2 * bits_for(effort.max_digits) + 96)
    start = {k: (found.guess.values[k] << bits) // found.box.unit for k in system}
    guess = approximate(problem_of(system, 1 << bits), start, TOLERANCE, bits)
    fractions = {}
    for unknown, value in guess.values.items():
        near = Fraction(value, 1 << bits)
        short = near.limit_denominator(1 << (bits // 2 - 40))
        if abs(near - short) * (1 << (bits - 64)) > 1:
            return None
        fractions[unknown] = to_fmpq(short)
    return _prove(system, *_over_one_denominator(fractions), found, guess.plays)[0]


def _prove(
    system: System, values: Vector, unit: int, found: Enclosed, plays: Plays
) -> tuple[Point | None, Plays]:
    """The accepted claim, if there is one; and the plays, bettered wherever the values allow."""
    # The unit must be fine enough that rounding makes no false tie, and that each exact entry of
    # a matrix is a whole number of units.
    matrices = [forms for forms, columns in system.values() if columns not in (1, len(forms))]
    exact = [form for forms in matrices for form in forms if _is_exact(form)]
    finer = math.lcm(found.box.unit, *(form.denominator * int(_constant(form).q) for form in exact))
    values, unit = {k: value * finer for k, value in values.items()}, unit * finer
    mixes, best_replies, better = {}, {}, {}
    for unknown, (forms, columns) in system.items():
        bounds = [bounds_of(form, values, values, unit) for form in forms]
        # The box's strategies come first: of several equilibria, they pick one that ends play.
        mix = found.box.mixes.get(unknown)
        if not mix or (replies := _best_replies(forms, bounds, mix, values[unknown])) is None:
            mix = cautious_mix(bounds, columns)
            replies = _best_replies(forms, bounds, mix, values[unknown])
        if replies is None:
            better[unknown] = solve_integers([low + high for low, high in bounds], columns)[2]
        else:
            mixes[unknown], best_replies[unknown] = mix, replies
    if better:
        return None, plays | better
    point = Point(values, unit, mixes, lengths_of_play(best_replies, found.box.unit.bit_length()))
    return (point if fixed_point.accepts_point(system, point, found.norm) else None), plays


def _best_replies(
    forms: Sequence[Form], bounds: Sequence[tuple[int, int]], mix: Mix, value: int
) -> list[Form] | None:
    """Where play goes after each best reply to either strategy; None if a reply beats the value."""
    (row, column), (lows, highs) = mix, zip(*bounds, strict=True)
    floors = [payoff - value * sum(row) for payoff in fixed_point.against_columns(row, lows)]
    ceilings = [value * sum(column) - paid for paid in fixed_point.against_rows(column, highs)]
    if min(floors) < 0 or min(ceilings) < 0:
        return None
    width = len(column)
    if 1 in (width, len(row)):
        slacks = ceilings if width == 1 else floors
        return [form for form, slack in zip(forms, slacks, strict=True) if not slack]
    return [_blend(forms[j::width], row) for j, slack in enumerate(floors) if not slack] + [
        _blend(forms[i * width : (i + 1) * width], column)
        for i, slack in enumerate(ceilings)
        if not slack
    ]


def _blend(forms: Sequence[Form], odds: Sequence[int]) -> Form:
    """The average size of each weight."""
    common, terms = math.lcm(*(form.denominator for form in forms)), dict[int, int]()
    for form, share in zip(forms, odds, strict=True):
        for unknown, weight in form.terms.items():
            size = (abs(weight) + form.weight_error) * share * (common // form.denominator)
            terms[unknown] = terms.get(unknown, 0) + size
    return Form(terms, 0, common * sum(odds), 0)


def _constant(form: Form) -> fmpq:
    return Enclosure.of(form.constant).lower / form.denominator


def _over_one_denominator(fractions: Mapping[int, fmpq]) -> tuple[dict[int, int], int]:
    common = fmpz(1)
    for fraction in fractions.values():
        if common % fraction.q:
            common = common.lcm(fraction.q)
    return {k: int(x.p * (common // x.q)) for k, x in fractions.items()}, int(common)
