"""`exactgame plot`."""

import click

from exactgame.cli.options import game_option, max_option, precision_option, set_option
from exactgame.cli.progress_bar import progress_bar
from exactgame.guess_it.limits import QUANTITIES


@click.command("plot")
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="A .pdf, .png or .svg to write."
)
@max_option
@click.option(
    "--of",
    type=click.Choice([*QUANTITIES, "error"]),
    default="value",
    show_default=True,
    help="What to draw; error is that of the built-in float solver.",
)
@precision_option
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
