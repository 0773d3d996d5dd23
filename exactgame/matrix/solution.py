"""A solved matrix game."""

from dataclasses import dataclass
from fractions import Fraction

from exactgame.formats.payoffs.game import Heading
from exactgame.limits import DEFAULT_DIGITS
from exactgame.numbers.quantity import Quantity
from exactgame.record import Record


@dataclass(frozen=True, repr=False)
class Solution(Record):
    """`row` earns at least `value` against any reply, and `column` concedes at most `value`."""

    value: Fraction
    row: tuple[Fraction, ...]
    column: tuple[Fraction, ...]
    heading: Heading

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.row), len(self.column)

    def __repr__(self) -> str:
        # The default would call str() on integers that may be past the interpreter's limit.
        value = Quantity.exactly(self.value, DEFAULT_DIGITS)
        return f"<Solution of a {len(self.row)}×{len(self.column)} game with value {value}>"
