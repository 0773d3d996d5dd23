"""Judge results, a program or a Python function against a game's true values."""

import os
from collections.abc import Sequence
from dataclasses import replace

from exactgame import limits
from exactgame.commands.open_game import (
    GameLike,
    Parameters,
    open_game,
    spelled_parameters,
)
from exactgame.commands.open_inputs import find_inputs, open_inputs
from exactgame.errors import InputError
from exactgame.files import PathLike, require_outputs
from exactgame.formats.results import ALL
from exactgame.guess_it.limits import QUANTITIES
from exactgame.judge import solvers
from exactgame.judge.defaults import DEFAULT_TIMEOUT
from exactgame.judge.functions import Solver
from exactgame.judge.inputs import check_inputs
from exactgame.judge.process import split_command
from exactgame.judge.programs import Program, read_jobs, read_timeout
from exactgame.judge.records import CheckReport
from exactgame.judge.request import Request
from exactgame.judge.states import states_to_ask
from exactgame.judge.stored import check_results
from exactgame.numbers.text import NumberLike
from exactgame.numbers.tolerance import read_closeness
from exactgame.progress import Progress, silent
from exactgame.reports.check import check_cases
from exactgame.reports.junit import JUnitFile, suite_name
from exactgame.reports.plots import plot_errors, require_plotting
from exactgame.values.game_values import GameValues
from exactgame.values.input_values import InputValues
from exactgame.values.selection import FixLike, MaxLike, StateLike, StatesLike, select


def check(
    file: object = None,
    *,
    run: str | Sequence[PathLike] | Solver | None = None,
    max: MaxLike | None = None,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    sample: int | None = None,
    inputs: PathLike | None = None,
    batch: bool = False,
    timeout: NumberLike = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    tolerance: NumberLike = limits.DEFAULT_TOLERANCE,
    relative: NumberLike | None = None,
    mod: int | None = None,
    of: str | None = None,
    column: str | None = None,
    game: GameLike | None = None,
    set: Parameters | None = None,
    junit: PathLike | None = None,
    plot: PathLike | None = None,
    progress: Progress = silent,
) -> CheckReport:
    """Judge the results in `file`, or the answers that `run` gives.

    `file` is a path ("-" is standard input), an array, a frame or a dict of states. Every row is
    judged, and none of the states that `max`, `states`, `start`, `fix` or `sample` choose may be
    missing.
    `run` is a command, as a string or as words, or a function of a state's coordinates. It is
    asked the chosen states; by default a sample of the card game, or a user's game's small states.
    With `inputs`, it is asked that folder's tests instead, and a function gets each one's text.
    Wrong answers are reported, not raised: see `CheckReport.ok`.
    """
    junit_file = JUnitFile(junit, inputs=[file, game, states])
    _require_one_subject(file, run, batch, column)
    command = () if run is None or callable(run) else split_command(run)
    require_outputs([junit, plot], inputs=[file, game, states, *command])
    if plot is not None:
        require_plotting(plot)
    seconds, jobs = read_timeout(timeout), read_jobs(jobs)
    closeness = read_closeness(tolerance, relative, mod)
    wants_all = of == ALL and game is None  # a user's game has only a value, and refuses the rest
    values: GameValues
    if inputs is None:
        quantity = "value" if wants_all else of or "value"
        values = open_game(game, set, of=quantity, progress=progress)
        selection = select(values, max=max, states=states, start=start, fix=fix, sample=sample)
    else:
        others = {"FILE": file, "--max": max, "--states": states, "--sample": sample}
        others |= {"--from": start, "--fix": fix or None}
        others |= {"--batch": batch or None, "--of": None if of == "value" else of, "--plot": plot}
        paths = find_inputs(inputs, others)
        require_outputs([junit], inputs=paths)
        values, selection = open_inputs(paths, game, set, closeness.prime, progress), None
    request = Request(
        values, wants_all, closeness, selection, progress, game, states, spelled_parameters(set)
    )
    if run is None:
        if selection and selection.is_default and sample is None:
            request = replace(request, selection=None)
        # Any game's results may have columns with the names of the card game's strategies.
        report = check_results(file, request, of=of, column=column, side_columns=QUANTITIES[1:])
    else:
        form = solvers.reply_form(request)
        solver = run if callable(run) else Program(command, seconds, jobs, form)
        report = _check_solver(solver, request, batch)
    if wants_all and report.ok:
        _require_every_quantity(report, values)
    if plot is not None:
        _plot(plot, report, values.meanings)
    if junit is not None:
        settings = {**request.settings, "column": column, "set": request.parameters_text}
        settings["fix"] = ",".join(request.fixed_settings) or None
        settings["inputs"] = None if inputs is None else os.fspath(inputs)
        junit_file.write(suite_name("check", report.subject, settings), check_cases(report))
    return report


def _check_solver(solver: Program | Solver, request: Request, batch: bool) -> CheckReport:
    if isinstance(request.game, InputValues):
        return check_inputs(solver, request.game, request)
    assert request.selection is not None
    states = states_to_ask(request.selection)
    if not isinstance(solver, Program):
        return solvers.check_function(solver, states, request)
    return (solvers.check_batch if batch else solvers.check_program)(solver, states, request)


def _require_one_subject(file: object, run: object, batch: bool, column: str | None) -> None:
    if (file is None) == (run is None):
        raise InputError("give either a results FILE or --run COMMAND, and not both")
    if callable(file):
        raise InputError("give a function as run=, and results as the first argument")
    if batch and (run is None or callable(run)):
        raise InputError("--batch is for a program: give --run COMMAND, or drop --batch")
    if column is not None and file is None:
        raise InputError("--column is for a results FILE; drop it")


def _require_every_quantity(report: CheckReport, game: GameValues) -> None:
    """States at the edges alone must not pass for a check of the strategies."""
    innermost = report.error_map.states.min(axis=1).max()
    for quantity in game.quantities:
        if innermost < game.asking(quantity).least:
            raise InputError(f"none of these states has a {quantity}; add some, or drop --of all")


def _plot(output: PathLike, report: CheckReport, meanings: Sequence[str]) -> None:
    plot_errors(
        output,
        states=report.error_map.states,
        errors=report.error_map.errors,
        failed=report.error_map.failed,
        closeness=report.closeness,
        coordinates=report.coordinates,
        meanings=meanings,
        title=report.subject,
    )
