import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.states import State


@click.command(
    "explain", cls=options.StateCommand, short_help="The stage game, solved step by step."
)
@click.argument("state", nargs=-1, type=options.COORDINATE, metavar="[X Y]")
@click.option(
    "--format", "format_", type=click.Choice(["text", "latex"]), default="text", show_default=True
)
@options.digits_option
@options.max_digits_option
@options.game_option
@options.set_option
@options.json_option
def command(
    state: State,
    format_: str,
    digits: int,
    max_digits: int,
    game: str | None,
    set_: dict[str, str],
    as_json: bool,
) -> None:
    """The stage matrix and its solution: in symbols, or with the numbers of the state X Y.

    With --game: the matrix that is played at that game's state, and its solution.
    """
    from exactgame.commands.explain import explain

    with progress_bar() as progress:
        text = explain(
            *state,
            digits=digits,
            max_digits=max_digits,
            game=game,
            set=set_,
            format="json" if as_json else format_,
            progress=progress,
        )
    click.echo(text)
