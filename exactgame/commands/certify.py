"""`certify`: what two strategies guarantee, exactly. No solver is imported or trusted."""

from dataclasses import replace

from exactgame.checkers.matrix import guarantees
from exactgame.checkers.strategies import Certificate, check_strategies
from exactgame.errors import InputError
from exactgame.matrix.claim import SolutionLike, read_claim
from exactgame.matrix.input import GameLike, given_game
from exactgame.numbers.text import NumberLike, read_tolerance


def certify(game: GameLike, solution: SolutionLike, *, tolerance: NumberLike = 0) -> Certificate:
    """Check that both strategies, and the value if one is stated, are right within `tolerance`.

    A false claim gives a certificate that is not `ok`; unreadable input raises `InputError`.
    """
    allowed = read_tolerance(tolerance)
    if isinstance(game, str) and isinstance(solution, str) and game == solution == "-":
        raise InputError("the game and the solution cannot both come from standard input")
    given = given_game(game)
    rows = given.payoffs()
    claim = read_claim(solution)
    height, width = len(rows), len(rows[0])
    certificate = check_strategies(
        [("the row strategy", claim.row, height), ("the column strategy", claim.column, width)],
        lambda strategies: guarantees(rows, *strategies),
        claim.value,
        allowed,
    )
    return replace(certificate, notes=given.heading.notes, shape=(height, width))
