import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.files import require_outputs, write_text
from exactgame.guess_it.limits import QUANTITIES
from exactgame.judge.defaults import DEFAULT_TIMEOUT


@click.command("check")
@click.argument("file", required=False)
@click.option(
    "--run",
    metavar="COMMAND",
    help="A program that reads `x y` and prints f, and perhaps 1 - f. No shell is used.",
)
@click.option(
    "--max",
    "max_",
    type=options.WHOLE_NUMBER,
    metavar="N",
    help="Every state with each coordinate from 0 to N. Without it, --run asks a fixed sample "
    "of the contest's range, and FILE may hold any states.",
)
@click.option("--batch", is_flag=True, help="Send all states to one process, a line each.")
@click.option(
    "--timeout",
    default=str(DEFAULT_TIMEOUT),
    show_default=True,
    metavar="S",
    help="Seconds by the clock for one state, start-up included; with --batch, the longest "
    "wait for the next line of output, or for the exit.",
)
@click.option(
    "--jobs",
    type=options.WHOLE_NUMBER,
    metavar="J",
    help="Processes to run at once.  [default: one a core, from 2 to 16]",
)
@options.tolerance_option
@click.option(
    "--of",
    type=click.Choice(QUANTITIES),
    help="What the numbers are.  [default: what FILE says, or else value]",
)
@click.option("--column", metavar="NAME", help="The column of FILE that holds the values.")
@options.game_option
@options.json_option
@options.junit_option
@click.option("--plot", metavar="FILE", help="Also map the errors, as .png or .svg.")
def command(
    file: str | None,
    run: str | None,
    max_: int | None,
    batch: bool,
    timeout: str,
    jobs: int | None,
    tolerance: str,
    of: str | None,
    column: str | None,
    game: str | None,
    as_json: bool,
    junit: str | None,
    plot: str | None,
) -> None:
    """Judge your own solver, or its stored results.

    FILE holds rows of `x y value` or a square grid, as CSV, TSV, spaced text, JSON, JSON Lines
    or .npy; `-` is standard input. Every number is compared exactly with the true value.
    """
    from exactgame.commands.check import check
    from exactgame.reports.check import check_json, check_junit, check_text
    from exactgame.reports.plots import plot_errors, require_plotting

    require_outputs([junit, plot], inputs=[file, game])
    if plot is not None:
        require_plotting(plot)
    with progress_bar() as progress:
        report = check(
            file,
            run=run,
            max=max_,
            batch=batch,
            timeout=timeout,
            jobs=jobs,
            tolerance=tolerance,
            of=of,
            column=column,
            game=game,
            progress=progress,
        )
    if junit is not None:
        write_text(junit, [check_junit(report)])
    if plot is not None:
        plot_errors(
            plot,
            states=report.error_map.states,
            errors=report.error_map.errors,
            failed=report.error_map.failed,
            tolerance=report.tolerance,
            coordinates=report.coordinates,
            title=report.subject,
        )
    click.echo(check_json(report) if as_json else check_text(report))
    options.finish(report.ok)
