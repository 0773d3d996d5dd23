"""`verify` for the card game: every check on a range of states."""

from fractions import Fraction
from functools import partial
from math import prod

from exactgame.guess_it.checks.public_routes import large_hands_check
from exactgame.guess_it.checks.reasoning import reasoning_checks
from exactgame.guess_it.checks.side_processes import Job, run_jobs
from exactgame.guess_it.checks.state_by_state import state_by_state_checks
from exactgame.guess_it.values import CardValues
from exactgame.progress import Progress
from exactgame.states import Selection, State
from exactgame.values.verify_report import Check, VerifyReport

_SWEPT_PER_SOLVED = 1600  # states that the arrays cover while the generic solver does one


def verify_cards(
    bounds: State,
    solver_bounds: State,
    max_digits: int,
    precision: str,
    tolerance: Fraction,
    parallel: bool,
    progress: Progress,
) -> VerifyReport:
    jobs: dict[str, Job] = {
        "solved": partial(state_by_state_checks, solver_bounds, max_digits, parallel=parallel),
        "swept": partial(_sweep, bounds, max_digits, precision, tolerance),
        "reasoned": partial(reasoning_checks, bounds),
    }
    longest = "solved" if _SWEPT_PER_SOLVED * prod(solver_bounds) > prod(bounds) else "swept"
    done = run_jobs(jobs, longest, progress, parallel=parallel)
    large_hands, swept = done["swept"]
    on_range: list[Check] = [*done["solved"], large_hands, *swept.checks]
    skipped = [check for check in on_range if check.ok and check.states == 0]
    whole = Selection(bounds)
    return VerifyReport(
        game=CardValues.name,
        coordinates=CardValues.coordinates,
        max=whole.max or 0,
        exact=swept.exact,
        enclosed=whole.count - swept.exact,
        checks=(*done["reasoned"], *(check for check in on_range if check not in skipped)),
        max_error=swept.float_error.absolute,
        float_error=swept.float_error,
        skipped=tuple(check.name for check in skipped),
    )


def _sweep(
    bounds: State, max_digits: int, precision: str, tolerance: Fraction, progress: Progress
) -> object:
    from exactgame.guess_it.checks.whole_range import whole_range_checks  # loads NumPy

    swept = whole_range_checks(bounds, max_digits, precision, tolerance, progress)
    return large_hands_check(progress), swept
