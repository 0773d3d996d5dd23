"""`certify`: what strategies guarantee, exactly.

Two strategies need no solver. One alone is paired with the solver's strategy for the other player,
and the same checker finds the bounds of both.
"""

import os
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, Unpack, cast, overload

from flint import fmpq

from exactgame.checkers.matrix import guarantees
from exactgame.checkers.strategies import Certificate, check_strategies
from exactgame.commands.given_game import MatrixOrTreeLike, given_game
from exactgame.errors import InputError
from exactgame.formats.payoffs.game import Labels, Layout, MatrixGame
from exactgame.formats.solution import read_claim
from exactgame.formats.trees.solution import TreeSolution, TreeSolutionLike
from exactgame.formats.trees.tree import GameTree
from exactgame.limits import DEFAULT_DIGITS, require_digits
from exactgame.matrix.solution import Solution
from exactgame.numbers.text import NumberLike, read_tolerance
from exactgame.progress import Progress, silent
from exactgame.rules.game import Game

if TYPE_CHECKING:
    from exactgame.commands.open_game import GameLike, Parameters
    from exactgame.values.policy_report import PolicyReport
    from exactgame.values.selection import FixLike, MaxLike, StateLike, StatesLike

SolutionLike: TypeAlias = Solution | TreeSolutionLike  # a path or a mapping fits the second
PolicyLike: TypeAlias = object


class _PolicyOptions(TypedDict, total=False):
    tolerance: NumberLike
    set: "Parameters | None"
    max: "MaxLike | None"
    states: "StatesLike | None"
    start: "StateLike | None"
    fix: "FixLike | None"
    digits: int
    progress: Progress


@overload
def certify(  # type: ignore[overload-overlap]  # a path's type does not say what the file holds
    game: MatrixOrTreeLike,
    solution: SolutionLike,
    *,
    tolerance: NumberLike = ...,
    labels: Labels | None = ...,
    pairs: bool = ...,
    blank: NumberLike | None = ...,
    progress: Progress = ...,
) -> Certificate: ...
@overload
def certify(
    game: "GameLike", solution: PolicyLike, **options: Unpack[_PolicyOptions]
) -> "PolicyReport": ...
def certify(
    game: "MatrixOrTreeLike | Game",
    solution: "SolutionLike | PolicyLike",
    *,
    tolerance: NumberLike = 0,
    labels: Labels | None = None,
    pairs: bool = False,
    blank: NumberLike | None = None,
    set: "Parameters | None" = None,
    max: "MaxLike | None" = None,
    states: "StatesLike | None" = None,
    start: "StateLike | None" = None,
    fix: "FixLike | None" = None,
    digits: int = DEFAULT_DIGITS,
    progress: Progress = silent,
) -> "Certificate | PolicyReport":
    """Check that both strategies, and the value if one is stated, are right within `tolerance`.

    One player's strategy is enough; it is measured against the game's exact value. The game is
    read as by `solve`. A false claim gives a certificate that is not `ok`; unreadable input raises
    `InputError`.

    With a `Game` or the path of a .py file, `solution` is a policy: a file, a table of strategies,
    an array, a dict or a function; or {"row": ..., "column": ...} with one for each player. It is
    judged from the chosen states, or else from its own.
    """
    allowed, layout = read_tolerance(tolerance), Layout.stated(labels, pairs, blank)
    options = {"max": max, "states": states, "start": start, "fix": fix}
    chosen = {name: option for name, option in options.items() if option is not None}
    if _is_recursive(game):
        from exactgame.commands.certify_policy import certify_in_game  # loads the engine
        from exactgame.commands.open_game import users_game

        layout.require_unstated("a recursive game is no table")
        own = cast(Game, users_game(cast("GameLike", game), set))
        return certify_in_game(own, solution, chosen, allowed, require_digits(digits), progress)
    if chosen or set:
        raise InputError("--set and the choice of states are for a policy; give --game FILE.py")
    if isinstance(game, str) and isinstance(solution, str) and game == solution == "-":
        raise InputError("the game and the solution cannot both come from standard input")
    given = given_game(cast(MatrixOrTreeLike, game), layout)
    stated: Any = vars(solution) if isinstance(solution, Solution) else solution
    if isinstance(given, GameTree):
        from exactgame.trees.certify import certify_tree

        return certify_tree(given, stated, allowed, partial(_solved_tree, given, progress))
    return _certify_matrix(given, stated, allowed, progress)


def _is_recursive(game: object) -> bool:
    is_path = isinstance(game, str | os.PathLike)
    return isinstance(game, Game) or (is_path and str(game).endswith(".py"))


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
