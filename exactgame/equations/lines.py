"""A cycle's equations in plain integers, on which guesses are made. Nothing here is trusted."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from exactgame.checkers.fixed_point import Mix, System
from exactgame.matrix.integer_games import solve_integers

Line: TypeAlias = tuple[Sequence[tuple[int, int]], int, int]
"""A form's unknowns and weights, its constant in the unknowns' unit, and its denominator."""

Problem: TypeAlias = dict[int, tuple[list[Line], int]]
"""A `System` with lines in place of forms."""

Plays: TypeAlias = dict[int, int | Mix]
"""For each equation, the place of the one entry that is chosen, or both players' odds."""


def is_turn_based(equations: System | Problem) -> bool:
    """Whether at most one player has a choice in each equation."""
    return all(columns in (1, len(entries)) for entries, columns in equations.values())


def lone_chooser(equations: System | Problem) -> int:
    """1 if every choice is a maximum, -1 if every one is a minimum, and else 0."""
    if all(columns == 1 for _, columns in equations.values()):
        return 1
    return -1 if all(len(entries) == columns for entries, columns in equations.values()) else 0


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
