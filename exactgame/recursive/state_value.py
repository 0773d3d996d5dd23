"""One state of a user's game: its value, and both players' strategies."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import to_fraction
from exactgame.recursive.values import MoveNames, StateValue
from exactgame.states import State

if TYPE_CHECKING:
    from exactgame.recursive.stage import StageSolution


@dataclass(frozen=True)
class GameValue(StateValue):
    """A state of a user's game; the strategies are None where no matrix game is played.

    What `row` guarantees and what `column` concedes are proven to be at most `gap` apart, with
    the value between them. Only where `gap` is 0 are they an equilibrium: near a tie, strategies
    that are almost optimal may be far from it. In a cycle, a gap of 0 also means that play is
    proven to end.
    """

    row: tuple[Quantity, ...] | None
    column: tuple[Quantity, ...] | None
    gap: Fraction = field(repr=False)  # repr() refuses a long fraction
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()


def game_value(
    state: State, value: Quantity, solution: "StageSolution | None", labels: MoveNames, digits: int
) -> GameValue:
    if solution is None:
        return GameValue(state, value, None, None, Fraction(0))
    row, column = (
        tuple(Quantity.exactly(share, digits) for share in strategy)
        for strategy in (solution.row, solution.column)
    )
    return GameValue(state, value, row, column, to_fraction(solution.value.width), *labels)
