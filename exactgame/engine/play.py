"""How to play at one state of a user's game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from flint import arb, arb_mat, ctx, fmpq

from exactgame.checkers.fixed_point import Mix
from exactgame.engine.stage import StageSolution, assess_strategies, solve_stage
from exactgame.numbers.choice import Choice
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.rules.game import Game
from exactgame.rules.move_names import Names, if_they_fit, names_at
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
        return (places, [0]) if self.choice.is_max else ([0], places)

    def _lenient(self, names: Names | None) -> Names | None:
        """A game's names may be meant for its matrices only."""
        return names if self.choice is None else if_they_fit(names)


def strategies(matrix: list[list[Enclosure]], cycle: CyclePlay | None, bits: int) -> StageSolution:
    if cycle is None:
        return solve_stage(matrix, bits)
    found = assess_strategies(matrix, cycle.mix)
    ends = (*found.value.corners(), *cycle.bounds.corners())
    return found._replace(value=Enclosure(min(ends), max(ends)))


def gap_of(matrix: list[list[Enclosure]], solution: StageSolution) -> fmpq:
    """0 where the bounds show each player's one move to be the only best reply to the other's."""
    if max(solution.row) == max(solution.column) == 1:
        i, j = solution.row.index(fmpq(1)), solution.column.index(fmpq(1))
        other_rows = (row[j] for k, row in enumerate(matrix) if k != i)
        other_columns = (entry for k, entry in enumerate(matrix[i]) if k != j)
        if all(entry.upper < matrix[i][j].lower for entry in other_rows) and all(
            entry.lower > matrix[i][j].upper for entry in other_columns
        ):
            return fmpq(0)
    return solution.value.width


def may_mix_by_fractions(
    matrix: list[list[Enclosure]], solution: StageSolution, digits: int
) -> bool:
    """Whether the exact equilibrium on the same moves may have a chance of so few digits."""
    rows, columns = ([k for k, p in enumerate(mix) if p] for mix in (solution.row, solution.column))
    if len(rows) != len(columns):
        return True
    with ctx.workprec(256), suppress(ZeroDivisionError):
        played = arb_mat([[_as_arb(matrix[i][j]) for j in columns] for i in rows])
        chances = [*_equalising(played), *_equalising(played.transpose())]
        return any(True for chance in chances for _ in chance.short_fractions(digits))
    return True


def _equalising(played: arb_mat) -> Iterator[Enclosure]:
    """The chances of the columns at which every row pays the same."""
    size = played.nrows()
    lines: list[list[Any]] = [[*row, -1] for row in played.tolist()]
    equations = arb_mat([*lines, [*[1] * size, 0]])
    for chance in equations.solve(arb_mat([*[[0]] * size, [1]])).entries()[:size]:
        yield Enclosure(chance.lower().fmpq(), chance.upper().fmpq())


def _as_arb(entry: Enclosure) -> arb:
    return arb(entry.lower).union(arb(entry.upper))
