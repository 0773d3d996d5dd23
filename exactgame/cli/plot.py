"""`exactgame plot`."""

import click

from exactgame import limits
from exactgame.cli.options import BOUNDS, game_option, set_option
from exactgame.cli.progress_bar import progress_bar
from exactgame.guess_it.limits import DEFAULT_PRECISION, PRECISIONS, QUANTITIES


@click.command("plot")
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="A .pdf, .png or .svg to write."
)
@click.option(
    "--max",
    "max_",
    type=BOUNDS,
    default=limits.DEFAULT_MAX,
    show_default=True,
    metavar="N|A,B,...",
    help="Every state with each coordinate from 0 to N, or to a bound of its own (at most 1000).",
)
@click.option(
    "--of",
    type=click.Choice([*QUANTITIES, "error"]),
    default="value",
    show_default=True,
    help="What to draw; error is that of the built-in float solver.",
)
@click.option(
    "--precision",
    type=click.Choice(PRECISIONS),
    default=DEFAULT_PRECISION,
    show_default=True,
    help="The float solver's arithmetic, for --of error.",
)
@game_option
@set_option
def command(
    output: str,
    max_: int | tuple[int, ...],
    of: str,
    precision: str,
    game: str | None,
    set_: dict[str, str],
) -> None:
    """Draw values, strategies or float error over the states.

    Needs matplotlib.
    """
    from exactgame.commands.plot import plot

    with progress_bar() as progress:
        plot(output, max=max_, of=of, precision=precision, game=game, set=set_, progress=progress)
