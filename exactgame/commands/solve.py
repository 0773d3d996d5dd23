"""`solve`: the exact value of a matrix game or a tree, and optimal strategies for both players."""

from exactgame.commands.given_game import MatrixOrTreeLike, given_game
from exactgame.formats.payoffs.game import Labels, Layout
from exactgame.formats.trees.solution import TreeSolution
from exactgame.formats.trees.tree import GameTree
from exactgame.matrix.solution import Solution
from exactgame.matrix.solver import solve_matrix
from exactgame.matrix.symbolic import SymbolicSolution, solve_symbolic
from exactgame.numbers.rational import to_fraction
from exactgame.numbers.text import NumberLike
from exactgame.progress import Progress, silent


def solve(
    game: MatrixOrTreeLike,
    *,
    labels: Labels | None = None,
    pairs: bool = False,
    blank: NumberLike | None = None,
    progress: Progress = silent,
) -> Solution | SymbolicSolution | TreeSolution:
    """Solve a game given as a path, "-", lists, an array, a frame or dictionaries.

    The row player maximises. `labels` says where a table's labels are, `pairs` that each line is
    a row, a column and their payoff, and `blank` what a blank cell or a missing pair pays.
    A 2×2 game with symbols in its entries gives a `SymbolicSolution`. An .efg file or an
    OpenSpiel game gives a `TreeSolution`.
    """
    given = given_game(game, Layout.stated(labels, pairs, blank))
    if isinstance(given, GameTree):
        from exactgame.trees.solver import solve_tree

        return solve_tree(given, progress)
    if given.may_be_symbolic:
        return solve_symbolic(given)
    value, row, column = solve_matrix(given.payoffs(), progress)
    return Solution(
        to_fraction(value),
        tuple(map(to_fraction, row)),
        tuple(map(to_fraction, column)),
        given.heading,
    )
