"""The worst of many errors, as a proven upper bound that is right to two digits."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from exactgame.errors import UndecidedError
from exactgame.judge.error_bounds import ErrorBounds
from exactgame.judge.judge import Worst
from exactgame.judge.states import Mask, RowNumbers, States, smallest, state_at
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import NEGLIGIBLE
from exactgame.numbers.rational import to_fraction
from exactgame.numbers.text import round_up
from exactgame.numbers.tolerance import Tolerance
from exactgame.states import state_order

Bound: TypeAlias = Fraction | None  # None where none is known
Ask: TypeAlias = Callable[
    [ErrorBounds, RowNumbers, Callable[[int, Enclosure], Bound]], dict[int, Bound]
]

_MOST_EXACT_CONTENDERS = 10_000


class _Contest:
    """Which rows of which columns may hold the worst error, by the array bounds as they stand."""

    def __init__(self, columns: Sequence[ErrorBounds], unit: Tolerance | None) -> None:
        lowers, self.uppers = zip(*(column.in_units_of(unit) for column in columns), strict=True)
        least = max(float(lower.max()) for lower in lowers)
        self.least = Fraction(least)  # the worst error is at least this
        pairs = list(zip(columns, self.uppers, strict=True))
        self.contenders: list[Mask] = [c.has_number & (upper >= least) for c, upper in pairs]
        most = max(float(upper.max(where=c.has_number, initial=0)) for c, upper in pairs)
        self.is_clear = math.isfinite(most) and round_up(self.least) == round_up(Fraction(most))


def worst_error(
    columns: Sequence[ErrorBounds], states: States, ask: Ask, unit: Tolerance | None
) -> Worst | None:
    """With a `unit`, each error counts as its share of what that tolerance allows at its state."""
    contest = _Contest(columns, unit)
    if not contest.is_clear:
        for column, contenders in zip(columns, contest.contenders, strict=True):
            column.sharpen(contenders)
        contest = _Contest(columns, unit)

    def upper_bounds(index: int) -> Iterator[tuple[int, Bound]]:
        """Rows with bounds that between them cover all of a column's contenders."""
        column, upper, contenders = columns[index], contest.uppers[index], contest.contenders[index]

        def exactly(row: int, true: Enclosure) -> Bound:
            error = abs(true - column.exact(row))
            if unit is not None and error.upper > 0:
                if (allowed := unit.allowance(true)).upper == 0:
                    return None
                error /= allowed
            bound = to_fraction(error.upper)
            return bound if bound < contest.least else sharp_upper_bound(error)

        if not contest.is_clear:
            few = np.count_nonzero(contenders) <= _MOST_EXACT_CONTENDERS
            exact = ask(column, np.flatnonzero(contenders & (few | np.isinf(upper))), exactly)
            contenders[list(exact)] = False
            yield from exact.items()
        if contenders.any():
            most = float(upper[contenders].max())
            row = smallest(states, contenders & (upper == most), 1)[0]
            yield row, Fraction(most) if math.isfinite(most) else None

    found = [pair for index in range(len(columns)) for pair in upper_bounds(index)]
    worst = worst_of([None if b is None else Worst(b, state_at(states, row)) for row, b in found])
    return worst and worst._replace(bound=round_up(worst.bound))


def worst_of(candidates: Sequence[Worst | None]) -> Worst | None:
    """The largest, at the smallest state that has it; None if any of them has no bound."""
    known = [worst for worst in candidates if worst is not None]
    if not known or len(known) < len(candidates):
        return None
    return min(known, key=lambda worst: (-worst.bound, state_order(worst.state)))


def sharp_upper_bound(error: Enclosure) -> Fraction:
    """The upper bound, once it is right to two digits or as close as is worth the work."""
    if error.width > NEGLIGIBLE and round_up(error.lower) != round_up(error.upper):
        raise UndecidedError("the error is not yet known to two digits")
    return to_fraction(error.upper)
