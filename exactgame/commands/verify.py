"""`verify`: every check on a range of states."""

from exactgame import limits
from exactgame.commands.open_game import GameLike, Parameters, users_game
from exactgame.errors import InputError
from exactgame.guess_it.checks.verify import verify_cards
from exactgame.guess_it.float_solver import require_precision
from exactgame.guess_it.limits import DEFAULT_PRECISION, MAX_RANGE, MAX_SOLVED, SOLVE_ALL_UP_TO
from exactgame.numbers.text import NumberLike, read_tolerance
from exactgame.progress import Progress, silent
from exactgame.recursive.verify import verify_game
from exactgame.recursive.verify_report import VerifyReport


def verify(
    *,
    max: int = limits.DEFAULT_MAX,
    precision: str = DEFAULT_PRECISION,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    max_digits: int = limits.DEFAULT_MAX_DIGITS,
    solver_max: int | None = None,
    game: GameLike | None = None,
    set: Parameters | None = None,
    parallel: bool = False,
    progress: Progress = silent,
) -> VerifyReport:
    """Check every state with each coordinate from 0 to `max`.

    The generic solver, by far the costliest check, covers the states up to `solver_max`: by
    default all of them, but only those up to 30 once `max` is over 100. `parallel` lets the
    card game's checks fork, on Linux.
    """
    max_digits = limits.require_max_digits(max_digits)
    allowed = read_tolerance(tolerance)
    require_precision(precision)
    if (own := users_game(game, set)) is not None:
        if precision != DEFAULT_PRECISION or solver_max is not None:
            raise InputError("--precision and --solver-max are for the card game, not for --game")
        return verify_game(own, max, max_digits, allowed, progress)
    max = limits.whole_number("--max", max, most=MAX_RANGE)
    if solver_max is None:
        solver_max = max if max <= SOLVE_ALL_UP_TO else limits.DEFAULT_MAX
    solver_max = min(max, limits.whole_number("--solver-max", solver_max, most=MAX_SOLVED))
    return verify_cards(max, solver_max, max_digits, precision, allowed, parallel, progress)
