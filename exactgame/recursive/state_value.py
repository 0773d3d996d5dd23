"""One state of a user's game: its value, and both players' strategies."""

from dataclasses import dataclass, field
from fractions import Fraction

from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import bits_to_round
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import to_fraction
from exactgame.recursive.stage import solve_stage
from exactgame.recursive.values import GameValues, StateValue
from exactgame.states import State


@dataclass(frozen=True)
class GameValue(StateValue):
    """A state of a user's game; the strategies are None where no matrix game is played.

    What `row` guarantees and what `column` concedes are proven to be at most `gap` apart, with
    the value between them. Only where `gap` is 0 are they an equilibrium: near a tie, strategies
    that are almost optimal may be far from it.
    """

    row: tuple[Quantity, ...] | None
    column: tuple[Quantity, ...] | None
    gap: Fraction = field(repr=False)  # repr() refuses a long fraction
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()


def game_value(game: GameValues, state: State, digits: int) -> GameValue:
    quantity = game.quantity(state, digits)
    stage = game.stage(state)
    if isinstance(stage, Enclosure):
        return GameValue(state, quantity, None, None, Fraction(0))
    # The engine has by now reached the precision that settles the digits; lose little of it.
    solution = solve_stage(stage, bits_to_round(digits) + 16)
    row, column = (
        tuple(Quantity.exactly(share, digits) for share in strategy)
        for strategy in (solution.row, solution.column)
    )
    gap = to_fraction(solution.value.width)
    return GameValue(state, quantity, row, column, gap, *game.labels(state))
