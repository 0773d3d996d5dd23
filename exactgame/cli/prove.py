"""`exactgame prove`"""

import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar


@click.command("prove", short_help="Prove a closed form for every state.")
@options.game_option
@options.set_option
@options.symbol_option
@click.option(
    "--format", "format_", type=click.Choice(["text", "latex"]), default="text", show_default=True
)
@click.option("--steps", is_flag=True, help="Spell out every step and every case.")
@options.json_option
def command(
    game: str | None,
    set_: dict[str, str],
    symbol: tuple[str, ...],
    format_: str,
    steps: bool,
    as_json: bool,
) -> None:
    """With --game: prove its closed_form for every state, refute it, or say what is left open.

    If the file has no closed_form, one is guessed first. A symbol whose default is an int, and
    that is given no ends, is any whole number from 0.

    Without --game: check each algebraic step of the card game's theorems, on expressions that come
    from the solver's own code. The report says what is left to the written induction.
    """
    from exactgame.commands.prove import proof_and_text

    with progress_bar() as progress:
        format_ = "json" if as_json else format_
        report, text = proof_and_text(game, set_, symbol, format_, steps, progress)
    click.echo(text)
    options.finish(report.ok)
