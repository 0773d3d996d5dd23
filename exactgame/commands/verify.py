"""`verify`: every check on a range of states."""

from fractions import Fraction
from functools import partial

from exactgame import limits
from exactgame.commands.open_game import GameLike, as_game
from exactgame.errors import InputError
from exactgame.guess_it.checks.reasoning import reasoning_checks
from exactgame.guess_it.checks.side_processes import Job, run_jobs
from exactgame.guess_it.checks.state_by_state import state_by_state_checks
from exactgame.guess_it.float_solver import require_precision
from exactgame.guess_it.values import CardValues
from exactgame.numbers.text import NumberLike, read_tolerance
from exactgame.progress import Progress, silent
from exactgame.recursive.verify import verify_game
from exactgame.recursive.verify_report import VerifyReport


def verify(
    *,
    max: int = limits.DEFAULT_MAX,
    precision: str = limits.DEFAULT_PRECISION,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    max_digits: int = limits.DEFAULT_MAX_DIGITS,
    solver_max: int | None = None,
    game: GameLike | None = None,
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
    if game is not None:
        if precision != limits.DEFAULT_PRECISION or solver_max is not None:
            raise InputError("--precision and --solver-max are for the card game, not for --game")
        return verify_game(as_game(game), max, max_digits, allowed, progress)
    max = limits.whole_number("--max", max, most=limits.MAX_RANGE)
    if solver_max is None:
        solver_max = max if max <= limits.SOLVE_ALL_UP_TO else limits.DEFAULT_MAX
    solver_max = min(max, limits.whole_number("--solver-max", solver_max, most=limits.MAX_SOLVED))
    return _verify_cards(max, solver_max, max_digits, precision, allowed, parallel, progress)


def _verify_cards(
    max: int,
    solver_max: int,
    max_digits: int,
    precision: str,
    tolerance: Fraction,
    parallel: bool,
    progress: Progress,
) -> VerifyReport:
    def sweep(progress: Progress) -> object:
        from exactgame.guess_it.checks.whole_range import whole_range_checks  # loads NumPy

        return whole_range_checks(max, max_digits, precision, tolerance, progress)

    jobs: dict[str, Job] = {
        "solved": partial(state_by_state_checks, solver_max, max_digits),
        "swept": sweep,
        "reasoned": partial(reasoning_checks, max),
    }
    longest = "solved" if 40 * solver_max > max else "swept"
    done = run_jobs(jobs, longest, progress, parallel=parallel)
    swept = done["swept"]
    return VerifyReport(
        game=CardValues.name,
        coordinates=CardValues.coordinates,
        max=max,
        exact=swept.exact,
        enclosed=(max + 1) ** 2 - swept.exact,
        checks=(*done["reasoned"], *done["solved"], *swept.checks),
        max_error=swept.float_error.absolute,
        float_error=swept.float_error,
    )
