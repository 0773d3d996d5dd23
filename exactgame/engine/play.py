"""How to play at one state of a user's game."""

import builtins
from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from exactgame.checkers.fixed_point import Mix
from exactgame.engine.stage import StageSolution, assess_strategies, solve_stage
from exactgame.numbers.choice import Choice
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.rules.game import Game
from exactgame.rules.move_names import Names, PossibleNames, names_at
from exactgame.states import State
from exactgame.values.game_values import MoveNames, Stage


class CyclePlay(NamedTuple):
    """Strategies that a checker accepted. In a cycle, another equilibrium may stall for ever."""

    mix: Mix
    bounds: Enclosure  # what they earn and concede, through all rounds of the cycle
    is_whole_game: bool = False  # no gap of a later state adds to theirs
    lack_optimum: tuple[bool, bool] = (False, False)  # proven of the row and the column player


class Played(NamedTuple):
    """A state's number or matrix. That of a `choice` leaves out its forbidden moves."""

    stage: Stage
    choice: Choice | None = None

    def names(self, game: Game, state: State) -> MoveNames:
        """For every move, the forbidden ones too; or none."""
        if isinstance(self.stage, Enclosure):
            return (), ()
        rows, columns = (len(moves) for moves in self._places())
        return (
            names_at(self._lenient(game.rows), state, rows, "rows"),
            names_at(self._lenient(game.columns), state, columns, "columns"),
        )

    def matrix_names(self, game: Game, state: State) -> MoveNames:
        """For the rows and the columns of `stage`."""
        if isinstance(self.stage, Enclosure):
            return (), ()

        def allowed(names: Sequence[str], places: list[int | None]) -> tuple[str, ...]:
            if None not in places:
                return tuple(names)
            names = names or [str(number) for number in range(1, len(places) + 1)]
            return tuple(name for name, k in zip(names, places, strict=True) if k is not None)

        rows, columns = map(allowed, self.names(game, state), self._places())
        return rows, columns

    def chances(self, solution: StageSolution, digits: int) -> list[tuple[Quantity, ...]]:
        """Of every move of each player, the forbidden ones too."""
        return [
            tuple(Quantity.of_chance(0 if k is None else mix[k], digits) for k in places)
            for mix, places in zip((solution.row, solution.column), self._places(), strict=True)
        ]

    def _places(self) -> tuple[list[int | None], list[int | None]]:
        """Where each move is in the matrix."""
        assert not isinstance(self.stage, Enclosure)
        if self.choice is None:
            return [*range(len(self.stage))], [*range(len(self.stage[0]))]
        places = self.choice.places
        return (places, [0]) if self.choice.pick is builtins.max else ([0], places)

    def _lenient(self, names: Names | None) -> Names | None:
        """A game's names may be meant for its matrices only."""
        if self.choice is None or names is None:
            return names
        return PossibleNames(names.names if isinstance(names, PossibleNames) else names, False)


def strategies(matrix: list[list[Enclosure]], cycle: CyclePlay | None, bits: int) -> StageSolution:
    if cycle is None:
        return solve_stage(matrix, bits)
    found = assess_strategies(matrix, cycle.mix)
    ends = (*found.value.corners(), *cycle.bounds.corners())
    return found._replace(value=Enclosure(min(ends), max(ends)))


def gap_of(matrix: list[list[Enclosure]], solution: StageSolution) -> fmpq:
    """0 where one player chooses, and the bounds show the move to be the only best one."""
    for sign, mix, other in (1, solution.row, solution.column), (-1, solution.column, solution.row):
        if len(other) == 1 and max(mix) == 1:
            options = [sign * entry for row in matrix for entry in row]
            chosen = options.pop(mix.index(fmpq(1)))
            if all(option.upper < chosen.lower for option in options):
                return fmpq(0)
    return solution.value.width
