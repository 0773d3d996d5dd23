"""`certify`: what two strategies guarantee, exactly. No solver is imported or trusted."""

from dataclasses import replace
from typing import Any, TypeAlias

from exactgame.checkers.matrix import guarantees
from exactgame.checkers.strategies import Certificate, check_strategies
from exactgame.commands.given_game import MatrixOrTreeLike, given_game
from exactgame.errors import InputError
from exactgame.formats.payoffs.game import Labels, Layout
from exactgame.formats.solution import read_claim
from exactgame.formats.trees.solution import TreeSolutionLike
from exactgame.formats.trees.tree import GameTree
from exactgame.matrix.solution import Solution
from exactgame.numbers.text import NumberLike, read_tolerance

SolutionLike: TypeAlias = Solution | TreeSolutionLike  # a path or a mapping fits the second


def certify(
    game: MatrixOrTreeLike,
    solution: SolutionLike,
    *,
    tolerance: NumberLike = 0,
    labels: Labels | None = None,
    pairs: bool = False,
    blank: NumberLike | None = None,
) -> Certificate:
    """Check that both strategies, and the value if one is stated, are right within `tolerance`.

    The game is read as by `solve`. A false claim gives a certificate that is not `ok`; unreadable
    input raises `InputError`.
    """
    allowed = read_tolerance(tolerance)
    if isinstance(game, str) and isinstance(solution, str) and game == solution == "-":
        raise InputError("the game and the solution cannot both come from standard input")
    given = given_game(game, Layout.stated(labels, pairs, blank))
    stated: Any = vars(solution) if isinstance(solution, Solution) else solution
    if isinstance(given, GameTree):
        from exactgame.trees.certify import certify_tree

        return certify_tree(given, stated, allowed)
    rows = given.payoffs()
    claim = read_claim(stated, given.heading)
    height, width = given.shape
    certificate = check_strategies(
        [("the row strategy", claim.row, height), ("the column strategy", claim.column, width)],
        lambda strategies: guarantees(rows, *strategies),
        claim.value,
        allowed,
    )
    heading = given.heading
    return replace(certificate, notes=heading.notes, reading=heading.reading, shape=given.shape)
