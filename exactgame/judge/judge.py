"""The verdict on every claim: by proven bounds where they suffice, and exactly elsewhere."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from exactgame.errors import UndecidedError
from exactgame.formats.claims import Claims
from exactgame.judge.error_bounds import ErrorBounds
from exactgame.judge.records import Reason
from exactgame.judge.states import Rows, each_state, smallest, state_at
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import to_fraction
from exactgame.numbers.text import format_bound, parse_number
from exactgame.recursive.values import GameValues
from exactgame.states import State, state_order

Answer = TypeVar("Answer")

PASSED = 0
CODES = {reason: code for code, reason in enumerate(Reason, start=1)}

_BITS = 128  # finer than the screen, which has already failed where this is needed
_MOST_EXACT_CONTENDERS = 10_000
_FINE_ENOUGH = fmpq(1, 2**1000)


class Judge:
    """Holds, for each column and row, a code: `PASSED`, or one of `CODES`."""

    def __init__(self, truth: GameValues, claims: Claims, tolerance: Fraction) -> None:
        self.truth, self.states, self.tolerance = truth, claims.states, tolerance
        self.values = truth.balls(claims.states)
        columns = {
            "value": claims.value,
            "complement": claims.complement,
            "fraction": claims.fraction,
        }
        self.screens = [
            ErrorBounds(name, column, self.values)
            for name, column in columns.items()
            if column is not None
        ]
        self.codes = np.array([self._judge(screen) for screen in self.screens])

    def row_codes(self) -> NDArray[np.int8]:
        """Each row's code: that of its first failing column."""
        first = (self.codes != PASSED).argmax(axis=0)
        codes: NDArray[np.int8] = self.codes[first, np.arange(len(self.states))]
        return codes

    def ask(
        self, screen: ErrorBounds, rows: Rows, question: Callable[[int, Enclosure], Answer]
    ) -> dict[int, Answer]:
        """`GameValues.decide` by row: the question gets the number that the column should hold."""
        row_of = dict(zip(each_state(self.states[rows]), rows.tolist(), strict=True))
        if not row_of:
            return {}
        answers = self.truth.decide(
            row_of, lambda state, value: question(row_of[state], screen.true_number(value)), _BITS
        )
        return {row_of[state]: answer for state, answer in answers.items()}

    def _judge(self, screen: ErrorBounds) -> NDArray[np.int8]:
        within, beyond = screen.sides(self.tolerance)
        screen.sharpen(~within & ~beyond)
        within, beyond = screen.sides(self.tolerance)
        # A row passes only by one of the three assignments of PASSED below.
        codes = np.full(len(self.states), CODES[Reason.UNDECIDED], np.int8)
        codes[within], codes[beyond] = PASSED, CODES[Reason.WRONG]
        open_rows = np.flatnonzero(screen.has_number & ~within & ~beyond)
        for row, passes in self.ask(
            screen, open_rows, lambda row, true: abs(true - screen.exact(row)) <= self.tolerance
        ).items():
            codes[row] = PASSED if passes else CODES[Reason.WRONG]
        others = np.flatnonzero(~screen.has_number)
        written = np.fromiter(map(bool, map(screen.column.text, map(int, others))), bool)
        blank = CODES[Reason.MISSING] if screen.name == "value" else PASSED
        codes[others] = np.where(written, CODES[Reason.MALFORMED], blank)
        return codes

    def worst_error(self) -> tuple[Fraction, State] | None:
        """A proven upper bound on every error, in two digits, and the state that sets it."""
        if not any(screen.has_number.any() for screen in self.screens):
            return None
        if not self._worst_is_clear():
            for screen in self.screens:
                screen.sharpen(self._contenders(screen))
        bounds = [bound for screen in self.screens for bound in self._upper_bounds(screen)]
        if any(bound is None for bound, _ in bounds):
            return None
        known = [(bound, state) for bound, state in bounds if bound is not None]
        worst, state = min(known, key=lambda pair: (-pair[0], state_order(pair[1])))
        if not np.isin(self.codes, [CODES[Reason.WRONG], CODES[Reason.UNDECIDED]]).any():
            return min(two_digits(worst), self.tolerance), state
        return two_digits(worst), state

    def _least_worst(self) -> float:
        return max(float(screen.lower.max()) for screen in self.screens)

    def _contenders(self, screen: ErrorBounds) -> NDArray[np.bool_]:
        return screen.has_number & (screen.upper >= self._least_worst())

    def _worst_is_clear(self) -> bool:
        most = max(float(s.upper.max(where=s.has_number, initial=0)) for s in self.screens)
        return math.isfinite(most) and _same_digits(Fraction(self._least_worst()), Fraction(most))

    def _upper_bounds(self, screen: ErrorBounds) -> list[tuple[Fraction | None, State]]:
        """Bounds that between them cover every row that may hold the worst error."""
        contenders = self._contenders(screen)
        exact: dict[int, Fraction] = {}
        if not self._worst_is_clear():
            few = np.count_nonzero(contenders) <= _MOST_EXACT_CONTENDERS
            exact = self._exact_bounds(screen, contenders & (few | np.isinf(screen.upper)))
            contenders[list(exact)] = False
        bounds: list[tuple[Fraction | None, State]] = [
            (bound, state_at(self.states, row)) for row, bound in exact.items()
        ]
        if contenders.any():
            most = float(screen.upper[contenders].max())
            row = smallest(self.states, contenders & (screen.upper == most), 1)[0]
            bound = Fraction(most) if math.isfinite(most) else None
            bounds.append((bound, state_at(self.states, row)))
        return bounds

    def _exact_bounds(self, screen: ErrorBounds, among: NDArray[np.bool_]) -> dict[int, Fraction]:
        least_worst = Fraction(self._least_worst())

        def upper_bound(row: int, true: Enclosure) -> Fraction:
            error = abs(true - screen.exact(row))
            upper = to_fraction(error.upper)
            return upper if upper < least_worst else sharp_upper_bound(error)

        return self.ask(screen, np.flatnonzero(among), upper_bound)


def two_digits(error: Fraction) -> Fraction:
    """Round up to two significant digits."""
    mantissa, _, exponent = format_bound(error).partition("e")
    return parse_number(mantissa) * Fraction(10) ** int(exponent or 0)


def sharp_upper_bound(error: Enclosure) -> Fraction:
    """The upper bound, once it is right to two digits or as close as is worth the work."""
    upper = to_fraction(error.upper)
    if error.width > _FINE_ENOUGH and not _same_digits(to_fraction(error.lower), upper):
        raise UndecidedError("the error is not yet known to two digits")
    return upper


def _same_digits(lower: Fraction, upper: Fraction) -> bool:
    return format_bound(lower) == format_bound(upper)
