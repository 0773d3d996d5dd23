"""The checker for games with cycles. It imports no solver and does no search.

The values of states that depend on each other solve x = T(x). Each T_k is the value of a matrix
game whose entries are affine in x: a maximum is one column, and a minimum one row.

If T is non-expansive in some weighted maximum norm, its fixed points form a connected set (Bruck,
1973). So a proof about one neighbourhood rules out fixed points everywhere else:

- `accepts_box`: T maps a box into its own interior. The box then holds a fixed point (Brouwer) and
  has none on its boundary, so it holds them all.
- `accepts_point`: T(v) = v, and T moves every point near v strictly closer to v. No other fixed
  point is near v, so there is no other at all.

All numbers here are integers that count parts of size 1/unit. Every division rounds outward.
"""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import Any, NamedTuple, TypeAlias

from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quick_enclosure import QuickEnclosure

Vector: TypeAlias = Mapping[int, int]
"""A whole number for each unknown."""

Mix: TypeAlias = tuple[Sequence[int], Sequence[int]]
"""A strategy for the row player and one for the column player, as odds."""


class Form:
    """(Σ weight · unknown + constant) / denominator, where `terms` gives each unknown's weight.

    The constant is an int or an `Enclosure`. Where a chance is known only by its bounds, the true
    weights differ from those in `terms` by at most `weight_error` in all.
    """

    __slots__ = ("constant", "denominator", "terms", "weight_error")

    def __init__(
        self, terms: dict[int, int], constant: Any, denominator: int, weight_error: int
    ) -> None:
        self.terms = terms
        self.constant = constant
        self.denominator = denominator  # positive
        self.weight_error = weight_error


class Equation(NamedTuple):
    """A matrix of forms, row after row. The row player maximises."""

    forms: list[Form]
    columns: int


System: TypeAlias = Mapping[int, Equation]


class Box(NamedTuple):
    """The claim that every solution lies between `low` and `high`."""

    low: Vector
    high: Vector
    unit: int
    mixes: Mapping[int, Mix]  # for each matrix with several rows and several columns


class Point(NamedTuple):
    """The claim that `values` is the one solution, and that play under `mixes` ends."""

    values: Vector
    unit: int
    mixes: Mapping[int, Mix]  # for every equation
    lengths: Vector  # the weights of the norm in which T contracts; about how long play lasts


def accepts_box(system: System, box: Box, norm: Vector | None = None) -> bool:
    if box.unit <= 0 or not is_non_expansive(system, norm):
        return False
    for unknown, (forms, columns) in system.items():
        bounds = [bounds_of(form, box.low, box.high, box.unit) for form in forms]
        lows, highs = zip(*bounds, strict=True)
        if columns in (1, len(forms)):
            pick = max if columns == 1 else min
            least, most = pick(lows), pick(highs)
        elif _is_mix(mix := box.mixes.get(unknown, ((), ())), len(forms), columns):
            row, column = mix
            least = min(against_columns(row, lows)) // sum(row)
            most = -(-max(against_rows(column, highs)) // sum(column))
        else:
            return False
        if not box.low[unknown] < least <= most < box.high[unknown]:
            return False
    return True


def accepts_point(system: System, point: Point, norm: Vector | None = None) -> bool:
    """Each strategy must hold the opponent to the value, and end play against any best reply.

    Move the unknowns by at most ε times their lengths. For a small ε, a reply that is not best
    stays so. Against the others, each strategy holds T_k to less than ε times its own length.
    """
    values, unit, mixes, lengths = point
    if unit <= 0 or not is_non_expansive(system, norm) or min(lengths.values()) <= 0:
        return False
    for unknown, (forms, columns) in system.items():
        if not _is_mix(mixes[unknown], len(forms), columns):
            return False
        row, column = mixes[unknown]
        lows, highs = zip(*(bounds_of(form, values, values, unit) for form in forms), strict=True)
        moves = [-(-_reach(form, lengths) // form.denominator) for form in forms]
        for sign, odds, against, payoffs in (
            (1, row, against_columns, lows),
            (-1, column, against_rows, highs),
        ):
            for payoff, move in zip(against(odds, payoffs), against(odds, moves), strict=True):
                slack = sign * (payoff - sum(odds) * values[unknown])
                if slack < 0 or (slack == 0 and move >= sum(odds) * lengths[unknown]):
                    return False
    return True


def accepts_self_loop(system: System, value: Enclosure) -> bool:
    """Whether the system is x = (wx + c) / d with |w| < d, and c / (d - w) is within `value`."""
    (unknown, (forms, _)), *others = system.items()
    form, weight = forms[0], forms[0].terms.get(unknown, 0)
    if others or forms[1:] or form.weight_error or len(form.terms) > (unknown in form.terms):
        return False
    constant, rest = Enclosure.of(form.constant), form.denominator - weight
    if type(value) is QuickEnclosure:
        least, most = constant.counted_in(value.unit)
        is_within = value.low * rest <= least and most <= value.high * rest
    else:
        is_within = value.lower * rest <= constant.lower and constant.upper <= value.upper * rest
    return abs(weight) < form.denominator and is_within


def accepts_as_ending(system: System, lengths: Vector) -> bool:
    """Whether T is a contraction whatever is chosen: then any constants give it one fixed point."""
    return min(lengths.values()) > 0 and all(
        _reach(form, lengths) < form.denominator * lengths[unknown]
        for unknown, equation in system.items()
        for form in equation.forms
    )


def is_non_expansive(system: System, norm: Vector | None = None) -> bool:
    """In the norm max |x_k| / norm[k]; with none given, in the plain maximum norm."""
    if norm is None:
        return all(
            sum(map(abs, form.terms.values())) + form.weight_error <= form.denominator
            for equation in system.values()
            for form in equation.forms
        )
    return min(norm.values()) > 0 and all(
        _reach(form, norm) <= form.denominator * norm[unknown]
        for unknown, equation in system.items()
        for form in equation.forms
    )


def bounds_of(form: Form, low: Vector, high: Vector, unit: int) -> tuple[int, int]:
    """The least and the most that the form can be while each unknown is within its bounds."""
    if type(form.constant) is int:
        least = most = form.constant * unit
    else:
        least, most = form.constant.counted_in(unit)
    for unknown, weight in form.terms.items():
        if weight > 0:
            least += weight * low[unknown]
            most += weight * high[unknown]
        else:
            least += weight * high[unknown]
            most += weight * low[unknown]
    if form.weight_error:
        error = form.weight_error * max(max(-low[unknown], high[unknown]) for unknown in form.terms)
        least, most = least - error, most + error
    return least // form.denominator, -(-most // form.denominator)


def against_columns(row: Sequence[int], entries: Sequence[int]) -> list[int]:
    """What the row player's odds earn against each column, times the sum of the odds."""
    columns = len(entries) // len(row)
    return [sum(map(mul, row, entries[j::columns])) for j in range(columns)]


def against_rows(column: Sequence[int], entries: Sequence[int]) -> list[int]:
    starts = range(0, len(entries), len(column))
    return [sum(map(mul, column, entries[i : i + len(column)])) for i in starts]


def _reach(form: Form, moves: Vector) -> int:
    """How far the form's numerator can move, if each unknown moves at most so far."""
    reach = sum(abs(weight) * moves[unknown] for unknown, weight in form.terms.items())
    return (
        reach + form.weight_error * max(map(moves.__getitem__, form.terms))
        if form.weight_error
        else reach
    )


def _is_mix(mix: Mix, entries: int, columns: int) -> bool:
    has_shape = (len(mix[0]), len(mix[1])) == (entries // columns, columns)
    return has_shape and all(min(odds) >= 0 < sum(odds) for odds in mix)
