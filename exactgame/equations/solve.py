"""The values of one set of states that all depend on each other."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from flint import fmpq

from exactgame.checkers import fixed_point
from exactgame.checkers.fixed_point import Box, Mix, System
from exactgame.equations.box import enclose
from exactgame.equations.exact import exact_part
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.quick_enclosure import QuickEnclosure


class Assurance(NamedTuple):
    """What the strategies earn and concede from one state on, through all rounds of the cycle."""

    bounds: Enclosure
    lack_optimum: tuple[bool, bool] = (False, False)  # proven of the row and of the column player


class CycleSolution(NamedTuple):
    values: Mapping[int, Any]
    mixes: Mapping[int, Mix]  # strategies that the checker accepted
    box: Box | None = None
    assurances: Mapping[int, Assurance] | None = None  # if they are not just the values' bounds
    is_loose: bool = False  # some bounds are wide, and more precision is unlikely to help


def solve_self_loop(system: System) -> CycleSolution | None:
    """x = (wx + c) / d with |w| < d has the one solution c / (d - w), in any kind of number."""
    if len(system) == 1:
        ((unknown, (forms, _)),) = system.items()
        weight, denominator = forms[0].terms.get(unknown, 0), forms[0].denominator
        if len(forms) == 1 and not forms[0].weight_error and abs(weight) < denominator:
            constant = forms[0].constant
            number = Enclosure.of(constant) if type(constant) is int else constant
            return CycleSolution({unknown: number / (denominator - weight)}, {})
    return None


def solve_cycle(
    system: System, effort: Effort, on_long_fractions: Callable[[], None] = lambda: None
) -> CycleSolution:
    """Exact values where they can be had, and enclosures elsewhere; or a `CycleError`."""
    loop = solve_self_loop(system)
    if loop and fixed_point.accepts_self_loop(system, *loop.values.values()):
        return loop
    found = enclose(system, effort.bits)
    low, high, unit, mixes = found.box
    values: dict[int, Enclosure] = {k: QuickEnclosure(low[k], high[k], unit) for k in system}
    if point := exact_part(system, found, effort, on_long_fractions):
        values |= {k: Enclosure(fmpq(value, point.unit)) for k, value in point.values.items()}
        mixes = {**mixes, **point.mixes}
    return CycleSolution(values, mixes, found.box)
