"""Judging within a tolerance: by proven bounds where they suffice, and exactly elsewhere."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from exactgame.formats.claims import Claims
from exactgame.judge.diagnosis import diagnose
from exactgame.judge.error_bounds import ErrorBounds
from exactgame.judge.judge import CODES, PASSED, Codes, Comparison, Judge, Worst
from exactgame.judge.records import Reason
from exactgame.judge.states import RowNumbers, each_state
from exactgame.judge.worst import sharp_upper_bound, worst_error
from exactgame.limits import DEFAULT_DIGITS
from exactgame.numbers.balls import Floats
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import round_up
from exactgame.numbers.tolerance import Tolerance
from exactgame.values.game_values import GameValues

_BITS = 128  # finer than the array bounds, which left these rows open
_MOST_DIGITS = 100
_MOST_SHARPENED = 100_000


class NumberJudge(Judge):
    def __init__(self, game: GameValues, claims: Claims, tolerance: Tolerance) -> None:
        super().__init__(game, claims)
        self.tolerance = tolerance
        values = game.balls(claims.states)
        self.bounds = [ErrorBounds(name, column, values) for name, column in self.columns.items()]
        self.codes = np.array([self._judge(bounds) for bounds in self.bounds])

    def _judge(self, bounds: ErrorBounds) -> Codes:
        def passes(row: int, true: Enclosure) -> bool:
            return self.tolerance.accepts(bounds.exact(row), true)

        within, beyond = bounds.sides(self.tolerance)
        bounds.sharpen(~within & ~beyond)
        within, beyond = bounds.sides(self.tolerance)
        # A number is undecided until it is proven to be on one side of the tolerance.
        codes = np.full(len(self.states), CODES[Reason.UNDECIDED], np.int8)
        codes[within], codes[beyond] = PASSED, CODES[Reason.WRONG]
        open_rows = np.flatnonzero(bounds.has_number & ~within & ~beyond)
        for row, verdict in self.ask(bounds, open_rows, passes).items():
            codes[row] = PASSED if verdict else CODES[Reason.WRONG]
        others = np.flatnonzero(~bounds.has_number)
        codes[others] = self.codes_without_number(bounds.name, others)
        return codes

    def ask(
        self,
        bounds: ErrorBounds,
        rows: RowNumbers,
        question: Callable[[int, Enclosure], Answer],
        bits: int = _BITS,
    ) -> dict[int, Answer]:
        """`GameValues.decide` by row: the question gets the number that the column should hold."""
        row_of = dict(zip(each_state(self.states[rows]), rows.tolist(), strict=True))
        if not row_of:
            return {}
        answers = self.game.decide(
            row_of, lambda state, value: question(row_of[state], bounds.true_number(value)), bits
        )
        return {row_of[state]: answer for state, answer in answers.items()}

    def compare(self, index: int, rows: RowNumbers) -> dict[int, Comparison]:
        bounds = self.bounds[index]

        def comparison(row: int, true: Enclosure) -> Comparison:
            if self.codes[index, row] != CODES[Reason.WRONG]:
                return Comparison(Quantity.of(true, DEFAULT_DIGITS))
            error = round_up(sharp_upper_bound(abs(true - bounds.exact(row))))
            # Enough digits to show where the two numbers part.
            zeros = round(math.log10(error.denominator) - math.log10(error.numerator))
            digits = min(max(DEFAULT_DIGITS, zeros + 3), _MOST_DIGITS)
            return Comparison(Quantity.of(true, digits), error)

        # The precision that the game has already reached is enough for most wrong numbers.
        return self.ask(bounds, rows, comparison, DEFAULT_BITS)

    def worst_errors(self, *, as_share: bool) -> list[Worst | None]:
        if not any(bounds.has_number.any() for bounds in self.bounds):
            return []
        worst = worst_error(
            self.bounds, self.states, self.ask, self.tolerance if as_share else None
        )
        all_within = not np.isin(self.codes, [CODES[Reason.WRONG], CODES[Reason.UNDECIDED]]).any()
        if worst and all_within and (as_share or not self.tolerance.relative):
            # Rounding up must not carry the bound past what every number is proven to meet.
            limit = Fraction(1) if as_share else self.tolerance.absolute
            return [worst._replace(bound=min(worst.bound, limit))]
        return [worst]

    def plotted_errors(self) -> Floats:
        """An error that cannot be told from 0 is 0, not half of its upper bound."""
        estimates = []
        for bounds in self.bounds:
            if len(self.states) <= _MOST_SHARPENED:
                bounds.sharpen(bounds.lower == 0)
            lower, upper = bounds.in_units_of(self.tolerance if self.tolerance.relative else None)
            middle = np.where(np.isinf(upper), lower, lower / 2 + upper / 2)
            estimates.append(np.where(bounds.has_number, np.where(lower > 0, middle, 0), np.nan))
        errors: Floats = np.fmax.reduce(estimates)
        return errors

    def diagnose(self, index: int) -> list[str]:
        wrong = self.codes[index] == CODES[Reason.WRONG]
        return diagnose(self.game, self.states, self.bounds[index], wrong, self.tolerance)
