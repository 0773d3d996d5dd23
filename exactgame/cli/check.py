from typing import Any

import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.guess_it.limits import QUANTITIES
from exactgame.judge.defaults import DEFAULT_TIMEOUT


@click.command("check")
@click.argument("file", required=False)
@click.option(
    "--run",
    metavar="COMMAND",
    help="A program that reads a state, such as `x y`, and prints its value. No shell is used.",
)
@click.option(
    "--max",
    "max_",
    type=options.BOUNDS,
    metavar="N|A,B,...",
    help="Every state with each coordinate from 0 to N, or to a bound of its own. By default, "
    "--run is asked a sample of the card game or your game's small states, and FILE may hold any.",
)
@options.states_option
@options.from_option
@options.fix_option
@options.sample_option
@options.inputs_option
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
    "--relative",
    metavar="T",
    help="An answer also passes within T times the true value's size.",
)
@options.mod_option
@click.option(
    "--of",
    type=click.Choice([*QUANTITIES, "all"]),
    help="What the numbers are, or all three.  [default: what FILE says, or else value]",
)
@click.option("--column", metavar="NAME", help="The column of FILE that holds the values.")
@options.game_option
@options.set_option
@options.json_option
@options.junit_option
@click.option("--plot", metavar="FILE", help="Also map the errors, as .pdf, .png or .svg.")
def command(max_: int | None, set_: dict[str, str], as_json: bool, **keywords: Any) -> None:
    """Judge your own solver, or its stored results.

    FILE holds rows of `x y value` or a grid, as CSV, TSV, spaced text, JSON, JSON Lines, a
    workbook, .npy or .npz; `-` is standard input. Every number is compared exactly with the true
    value.
    """
    from exactgame.commands.check import check
    from exactgame.reports.check import check_text
    from exactgame.reports.check_json import check_json

    with progress_bar() as progress:
        report = check(max=max_, set=set_, progress=progress, **keywords)
    click.echo(check_json(report) if as_json else check_text(report))
    options.finish(report.ok)
