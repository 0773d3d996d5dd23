"""`solve`: the exact value of a matrix game, and optimal strategies for both players."""

from exactgame.matrix.input import GameLike, given_game
from exactgame.matrix.solution import Solution
from exactgame.matrix.solver import solve_matrix
from exactgame.matrix.symbolic import SymbolicSolution, solve_symbolic
from exactgame.numbers.rational import to_fraction
from exactgame.progress import Progress, silent


def solve(game: GameLike, *, progress: Progress = silent) -> Solution | SymbolicSolution:
    """Solve a game given as a path, "-", nested lists or an array. The row player maximises.

    A 2×2 game with symbols in its entries gives a `SymbolicSolution`.
    """
    given = given_game(game)
    if given.may_be_symbolic:
        return solve_symbolic(given)
    value, row, column = solve_matrix(given.payoffs(), progress)
    return Solution(
        to_fraction(value),
        tuple(map(to_fraction, row)),
        tuple(map(to_fraction, column)),
        given.heading,
    )
