"""`certify`: what strategies guarantee, exactly.

Two strategies need no solver. One alone is paired with the solver's strategy for the other player,
and the same checker finds the bounds of both.
"""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

from flint import fmpq

from exactgame.checkers.matrix import guarantees
from exactgame.checkers.strategies import Certificate, check_strategies
from exactgame.commands.given_game import MatrixOrTreeLike, given_game
from exactgame.errors import InputError
from exactgame.formats.payoffs.game import Labels, Layout, MatrixGame
from exactgame.formats.solution import read_claim
from exactgame.formats.trees.solution import TreeSolution, TreeSolutionLike
from exactgame.formats.trees.tree import GameTree
from exactgame.matrix.solution import Solution
from exactgame.numbers.text import NumberLike, read_tolerance
from exactgame.progress import Progress, silent

SolutionLike: TypeAlias = Solution | TreeSolutionLike  # a path or a mapping fits the second


def certify(
    game: MatrixOrTreeLike,
    solution: SolutionLike,
    *,
    tolerance: NumberLike = 0,
    labels: Labels | None = None,
    pairs: bool = False,
    blank: NumberLike | None = None,
    progress: Progress = silent,
) -> Certificate:
    """Check that both strategies, and the value if one is stated, are right within `tolerance`.

    One player's strategy is enough; it is measured against the game's exact value. The game is
    read as by `solve`. A false claim gives a certificate that is not `ok`; unreadable input raises
    `InputError`.
    """
    allowed = read_tolerance(tolerance)
    if isinstance(game, str) and isinstance(solution, str) and game == solution == "-":
        raise InputError("the game and the solution cannot both come from standard input")
    given = given_game(game, Layout.stated(labels, pairs, blank))
    stated: Any = vars(solution) if isinstance(solution, Solution) else solution
    if isinstance(given, GameTree):
        from exactgame.trees.certify import certify_tree

        return certify_tree(given, stated, allowed, partial(_solved_tree, given, progress))
    return _certify_matrix(given, stated, allowed, progress)


def _solved_tree(tree: GameTree, progress: Progress) -> TreeSolution:
    from exactgame.trees.solver import solve_tree

    return solve_tree(tree, progress)


def _certify_matrix(
    game: MatrixGame, solution: Any, tolerance: Fraction, progress: Progress
) -> Certificate:
    rows, heading, (height, width) = game.payoffs(), game.heading, game.shape
    claim = read_claim(solution, heading)
    player = 2 if claim.row is None else 1 if claim.column is None else None

    def bounds(given: list[list[fmpq]]) -> tuple[fmpq, fmpq]:
        if player is None:
            return guarantees(rows, *given)
        from exactgame.matrix.solver import solve_matrix

        _, row, column = solve_matrix(rows, progress)
        return guarantees(rows, *((given[0], column) if player == 1 else (row, given[0])))

    both = ("the row strategy", claim.row, height), ("the column strategy", claim.column, width)
    claims = [(name, strategy, length) for name, strategy, length in both if strategy is not None]
    certificate = check_strategies(claims, bounds, claim.value, tolerance, player)
    return replace(certificate, notes=heading.notes, reading=heading.reading, shape=game.shape)
