"""The numbers that the engine computes with: exact while the fractions fit, and enclosed after."""

from typing import Any, Protocol

from exactgame.checkers.fixed_point import System
from exactgame.errors import LimitError, UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.quick_enclosure import QuickEnclosure, on_grid
from exactgame.numbers.rational import bits_for, fits
from exactgame.recursive.cycles.solve import CycleSolution, solve_cycle
from exactgame.recursive.integer_games import cells_in_play, solve_integers
from exactgame.recursive.stage import as_stage, solve_stage

_MAX_WHOLE_DIGITS = 100_000
_LONG_FRACTION_BITS = 1000  # from about here, a fraction costs more than its state does
_MOST_FRACTION_BYTES = 8 * 10**9


class Arithmetic(Protocol):
    task: str  # what to tell a user who waits

    def number(self, given: object) -> Any:
        """A number that `stage` returned, in this arithmetic."""

    def settle(self, result: object) -> Any:
        """The value to keep for what `stage` returned."""

    def solve(self, system: System) -> CycleSolution: ...


class RealArithmetic:
    def __init__(self, effort: Effort) -> None:
        self.effort, self.task = effort, "solving states"
        self._unit = 1 << effort.bits
        self._whole_digits = max(effort.max_digits, _MAX_WHOLE_DIGITS)
        self._largest = self._unit << bits_for(self._whole_digits)
        self._least = -self._largest
        self._fraction_bytes = 0

    def number(self, given: object) -> Enclosure:
        return Enclosure.of(given)

    def settle(self, result: object) -> Enclosure:
        if not isinstance(result, Enclosure):
            stage = as_stage(result, Enclosure.of)
            result = stage if isinstance(stage, Enclosure) else self._value_of_matrix(stage)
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
        return solve_cycle(system, self.effort)

    def _keeps(self, exact: Enclosure) -> bool:
        bits, max_digits = exact.lower.height_bits(), self.effort.max_digits
        if bits > 3 * max_digits and not fits(exact.lower, max_digits):
            return False
        if bits > _LONG_FRACTION_BITS:
            self.task = "solving states (--max-digits 1 skips the fractions)"
            self._fraction_bytes += bits // 4
            if self._fraction_bytes > _MOST_FRACTION_BYTES:
                raise LimitError(
                    f"the fractions are past the limit of {_MOST_FRACTION_BYTES // 10**9} GB in "
                    "all; --max-digits 1 gives the same digits without them"
                )
        return True

    def _value_of_matrix(self, matrix: list[list[Enclosure]]) -> Enclosure:
        """A game's value rises with its entries, so the lower and the upper matrix enclose it."""
        entries, unit = [entry for row in matrix for entry in row], self._unit
        if QuickEnclosure in map(type, entries):
            lows, highs = zip(*[entry.counted_in(unit) for entry in entries], strict=True)
            least, divisor, play = solve_integers(lows, len(matrix[0]))
            # If only exact entries are played, the value may be exact, and must not be rounded.
            if not all(entries[place].is_exact for place, _ in cells_in_play(play)):
                most, other_divisor, _ = solve_integers(highs, len(matrix[0]))
                return on_grid(least // divisor, -(-most // other_divisor), unit)
        return solve_stage(matrix, self.effort.bits).value
