from typing import Any

import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.guess_it.limits import MAX_CARDS
from exactgame.states import State


@click.command(
    "value",
    cls=options.StateCommand,
    short_help="One state's value, and how to play there.",
    help=f"""The chance to win with X cards against Y (each at most {MAX_CARDS}), and how often to
    bluff and to call. With --game: the value at that game's state, and both strategies.

    A number after = is exact, and one after ~ is correctly rounded. Strategies that come with a gap
    are only proven near optimal.""",
)
@click.argument("state", nargs=-1, type=options.COORDINATE, metavar="X Y")
@options.digits_option
@click.option("--exact", is_flag=True, help="Print the value's whole fraction, or refuse.")
@options.decimals_option
@options.max_digits_option
@options.game_option
@options.set_option
@options.symbol_option
@options.mod_option
@options.json_option
def command(state: State, set_: dict[str, str], as_json: bool, **given: Any) -> None:
    from exactgame.commands.value import find_value
    from exactgame.reports.json_output import dumps
    from exactgame.reports.value import value_json, value_text

    with progress_bar() as progress:
        answer = find_value(state, as_text=not as_json, set=set_, progress=progress, **given)
    if given["symbol"]:
        from exactgame.reports.value_formula import formula_json, formula_text

        click.echo(dumps(formula_json(answer)) if as_json else formula_text(answer))
    elif as_json:
        click.echo(dumps(value_json(answer)))
    else:
        click.echo(value_text(answer, whole_fraction=given["exact"], decimals=given["decimals"]))
