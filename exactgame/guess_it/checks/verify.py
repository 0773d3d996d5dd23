"""`verify` for the card game: every check on a range of states."""

from fractions import Fraction
from functools import partial

from exactgame.guess_it.checks.reasoning import reasoning_checks
from exactgame.guess_it.checks.side_processes import Job, run_jobs
from exactgame.guess_it.checks.state_by_state import state_by_state_checks
from exactgame.guess_it.values import CardValues
from exactgame.progress import Progress
from exactgame.recursive.verify_report import VerifyReport


def verify_cards(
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
