"""`verify`: every check on a range of states."""

import os

from exactgame import limits
from exactgame.commands.open_game import GameLike, Parameters, users_game
from exactgame.engine.engine_values import EngineValues
from exactgame.engine.verify import verify_game
from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.guess_it.checks.verify import verify_cards
from exactgame.guess_it.float_solver import require_precision
from exactgame.guess_it.limits import DEFAULT_PRECISION, MAX_SOLVED, SOLVE_ALL_UP_TO
from exactgame.guess_it.values import CardValues
from exactgame.numbers.text import NumberLike, format_short, read_tolerance
from exactgame.progress import Progress, silent
from exactgame.reports.junit import JUnitFile, suite_name
from exactgame.reports.verify import verify_junit
from exactgame.states import State
from exactgame.values.selection import (
    FixLike,
    MaxLike,
    StateLike,
    StatesLike,
    select,
    select_range,
    unless_chosen,
)
from exactgame.values.verify_report import VerifyReport


def verify(
    *,
    max: MaxLike = limits.DEFAULT_MAX,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    precision: str = DEFAULT_PRECISION,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    max_digits: int = limits.DEFAULT_MAX_DIGITS,
    solver_max: int | None = None,
    game: GameLike | None = None,
    set: Parameters | None = None,
    junit: PathLike | None = None,
    parallel: bool = False,
    progress: Progress = silent,
) -> VerifyReport:
    """Check every state with each coordinate from 0 to `max`, or to its own entry in `max`.

    In a user's game, `states`, `start` and `fix` choose others, as they do for `table`.
    The generic solver, by far the costliest check, covers hands of up to `solver_max` cards. By
    default that is all of them, but only those up to 30 of a hand whose bound is over 100.
    `parallel` lets the card game's checks fork, on Linux.
    """
    junit_file = JUnitFile(junit, inputs=[game, states])
    max_digits = limits.require_max_digits(max_digits)
    allowed = read_tolerance(tolerance)
    require_precision(precision)
    if (own := users_game(game, set)) is not None:
        if precision != DEFAULT_PRECISION or solver_max is not None:
            raise InputError("--precision and --solver-max are for the card game, not for --game")
        values, most = EngineValues(own, max_digits, progress), unless_chosen(max, states, start)
        selection = select(values, max=most, states=states, start=start, fix=fix)
        report = verify_game(own, values, selection, allowed, progress)
    elif states is not None or start is not None or fix:
        raise InputError("--states, --from and --fix are for --game; the card game takes --max")
    else:
        selection = select_range(CardValues("value", max_digits), max)
        bounds = selection.bounds or ()
        solved = _solver_bounds(bounds, solver_max)
        report = verify_cards(bounds, solved, max_digits, precision, allowed, parallel, progress)
    usual_tolerance = allowed == read_tolerance(limits.DEFAULT_TOLERANCE)
    settings = {
        "game": os.fspath(game) if isinstance(game, str | os.PathLike) else None,
        "set": ",".join(f"{name}={number}" for name, number in set.items()) if set else None,
        "states": os.fspath(states) if isinstance(states, str | os.PathLike) else None,
        **selection.settings,
        "fix": ",".join(selection.fixed_settings) or None,
        "precision": None if precision == DEFAULT_PRECISION else precision,
        "tolerance": None if usual_tolerance else format_short(allowed),
        "solver-max": solver_max,
    }
    junit_file.write(suite_name("verify", report.game, settings), verify_junit(report))
    return report


def _solver_bounds(bounds: State, solver_max: int | None) -> State:
    if solver_max is None:
        return tuple(most if most <= SOLVE_ALL_UP_TO else limits.DEFAULT_MAX for most in bounds)
    solver_max = limits.whole_number("--solver-max", solver_max, most=MAX_SOLVED)
    return tuple(min(most, solver_max) for most in bounds)
