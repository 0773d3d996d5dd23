"""One state of a user's game, laid open: the matrix that is played there, and its solution."""

from dataclasses import dataclass

from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort, bits_to_round, first_decided
from exactgame.numbers.quantity import Quantity
from exactgame.record import Record
from exactgame.states import State
from exactgame.values.game_values import GameValues, MoveNames, undecided_rounding
from exactgame.values.state_value import StateValue


@dataclass(frozen=True)
class StageView(Record):
    """`matrix` has the true values of other states put in. It is empty if `stage` gave a number."""

    game: str
    coordinates: tuple[str, ...]
    state: State
    matrix: tuple[tuple[Quantity, ...], ...]
    solution: StateValue
    moves: MoveNames = ((), ())  # of the matrix, which has no row or column for a forbidden move

    def __repr__(self) -> str:
        return f"<StageView of {self.game} at {self.state}, with value {self.solution.value}>"


def view_stage(game: GameValues, state: State, digits: int) -> StageView:
    def attempt(effort: Effort) -> tuple[tuple[Quantity, ...], ...] | None:
        stage = game.stage(state, effort)
        try:
            rows = [] if isinstance(stage, Enclosure) else stage
            return tuple(tuple(Quantity.of(entry, digits) for entry in row) for row in rows)
        except UndecidedError:
            return None

    solution = game.solve(state, digits)
    matrix = first_decided(attempt, Effort(bits_to_round(digits), game.max_digits))
    if matrix is None:
        raise undecided_rounding(state, digits)
    return StageView(game.name, game.coordinates, state, matrix, solution, game.labels(state))
