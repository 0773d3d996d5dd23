"""`exactgame plot`."""

from typing import Any

import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.guess_it.limits import QUANTITIES
from exactgame.states import State


@click.command("plot", cls=options.StateCommand)
@click.argument("state", nargs=-1, type=options.COORDINATE)
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="A .pdf, .png or .svg to write."
)
@options.max_option
@options.states_option
@options.from_option
@options.fix_option
@click.option(
    "--of",
    type=click.Choice([*QUANTITIES, "error", "row", "column"]),
    default="value",
    show_default=True,
    help="What to draw; error is that of the built-in float solver, and row and column are the "
    "strategies in a --game.",
)
@options.precision_option
@options.game_option
@options.set_option
@options.symbol_option
def command(state: State, max_: int | tuple[int, ...], set_: dict[str, str], **given: Any) -> None:
    """Draw values, strategies or float error over the states.

    With --symbol, draw the value at STATE against that parameter. Needs matplotlib.
    """
    from exactgame.commands.plot import plot

    options.refuse_max_with_others(given)
    if state:
        if not given["symbol"] or given["start"] is not None:
            raise click.UsageError("a STATE is for --symbol, in place of --from")
        given["start"] = state
    with progress_bar() as progress:
        plot(max=max_, set=set_, progress=progress, **given)
