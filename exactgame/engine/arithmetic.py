"""The numbers that the engine computes with: exact while the fractions fit, and enclosed after."""

from fractions import Fraction
from functools import partial
from typing import Any, Protocol

from exactgame.checkers.fixed_point import System
from exactgame.engine.stage import solve_stage
from exactgame.equations.solve import CycleSolution, solve_cycle
from exactgame.errors import LimitError, UndecidedError
from exactgame.matrix.integer_games import cells_in_play, solve_integers
from exactgame.numbers.choice import winner_of
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.quick_enclosure import QuickEnclosure, bounds_in, on_grid
from exactgame.numbers.rational import bits_for, fits, to_fmpq
from exactgame.progress import Progress, silent
from exactgame.rules.stage_shape import as_stage

_MAX_WHOLE_DIGITS = 100_000
_LONG_FRACTION_BITS = 1000  # from about here, a fraction costs more than its state does
_MOST_FRACTION_BYTES = 8 * 10**9
_HINT = "(--max-digits 1 skips the fractions)"


class Arithmetic(Protocol):
    task: str  # what to tell a user who waits
    endless: Fraction | None  # what play that never ends is worth, if the game says

    def number(self, given: object) -> Any:
        """A number that `stage` returned, in this arithmetic."""

    def settle(self, result: object) -> Any:
        """The value to keep for what `stage` returned."""

    def solve(self, system: System) -> CycleSolution: ...


class RealArithmetic:
    def __init__(
        self, effort: Effort, progress: Progress = silent, endless: Fraction | None = None
    ) -> None:
        self.endless = endless
        self.effort, self.task, self._progress = effort, "solving states", progress
        self._unit = 1 << effort.bits
        self._whole_digits = max(effort.max_digits, _MAX_WHOLE_DIGITS)
        self._largest = self._unit << bits_for(self._whole_digits)
        self._least = -self._largest
        self._fraction_bytes = 0

    def number(self, given: object) -> Enclosure:
        return Enclosure.of(given)

    def settle(self, result: object) -> Enclosure:
        if not isinstance(result, Enclosure):
            result = self._value_of(result)
        if type(result) is QuickEnclosure:
            if result.unit == self._unit and self._least < result.low < result.high < self._largest:
                return result
        elif result.is_exact and self._keeps(result):
            return result
        low, high = result.counted_in(self._unit)
        if not self._least < low <= high < self._largest:
            if high - low >= min(abs(low), abs(high)):
                raise UndecidedError("the bounds have grown too wide to use")
            raise LimitError(f"the value is past the limit of 10^{self._whole_digits}")
        return on_grid(low, high, self._unit)

    def solve(self, system: System) -> CycleSolution:
        on_long_fractions = partial(self._progress, f"solving a cycle {_HINT}", 0, 0)
        if self.endless is None:
            return solve_cycle(system, self.effort, on_long_fractions)
        from exactgame.equations.endless import solve_endless

        return solve_endless(system, to_fmpq(self.endless), self.effort, on_long_fractions)

    def _keeps(self, exact: Enclosure) -> bool:
        bits, max_digits = exact.lower.height_bits(), self.effort.max_digits
        if bits > 3 * max_digits and not fits(exact.lower, max_digits):
            return False
        if bits > _LONG_FRACTION_BITS:
            self.task = f"solving states {_HINT}"
            self._fraction_bytes += bits // 4
            if self._fraction_bytes > _MOST_FRACTION_BYTES:
                raise LimitError(
                    f"the fractions are past the limit of {_MOST_FRACTION_BYTES // 10**9} GB in "
                    "all; --max-digits 1 gives the same digits without them"
                )
        return True

    def _value_of(self, result: object) -> Enclosure:
        match result:
            case [[a, b], [c, d]]:  # the usual matrix, which needs no check of its shape
                if (value := self._enclose_matrix([a, b, c, d], 2)) is not None:
                    return value
        stage = as_stage(winner_of(result), Enclosure.of)
        if isinstance(stage, Enclosure):
            return stage
        value = self._enclose_matrix([entry for row in stage for entry in row], len(stage[0]))
        return solve_stage(stage, self.effort.bits).value if value is None else value

    def _enclose_matrix(self, entries: list[Any], columns: int) -> Enclosure | None:
        """A game's value rises with its entries, so the lower and the upper matrix enclose it.

        None if only exact entries are played: then the value may be exact, and is not rounded.
        """
        if QuickEnclosure not in map(type, entries):
            return None
        lows, highs = [], []
        for entry in entries:
            if (bounds := bounds_in(entry, self._unit)) is None:
                return None
            lows.append(bounds[0])
            highs.append(bounds[1])
        least, divisor, play = solve_integers(lows, columns)
        plays_all = type(play) is tuple and all(play[0]) and all(play[1])
        if not plays_all and all(
            type(entries[k]) is not QuickEnclosure for k, _ in cells_in_play(play)
        ):
            return None
        most, other_divisor, _ = solve_integers(highs, columns)
        return on_grid(least // divisor, -(-most // other_divisor), self._unit)
