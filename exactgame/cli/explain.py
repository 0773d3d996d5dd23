import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar


@click.command(
    "explain", cls=options.StateCommand, short_help="The stage game, solved step by step."
)
@click.argument("state", nargs=-1, type=options.WHOLE_NUMBER, metavar="[X Y]")
@click.option(
    "--format", "format_", type=click.Choice(["text", "latex"]), default="text", show_default=True
)
@options.digits_option
@options.json_option
def command(state: tuple[int, ...], format_: str, digits: int, as_json: bool) -> None:
    """The stage matrix and its solution: in symbols, or with the numbers of the state X Y."""
    from exactgame.commands.explain import explain
    from exactgame.reports.explain import explain_json, explain_latex, explain_text
    from exactgame.reports.json_output import dumps

    with progress_bar() as progress:
        explanation = explain(*state, digits=digits, progress=progress)
    render = explain_latex if format_ == "latex" else explain_text
    click.echo(dumps(explain_json(explanation)) if as_json else render(explanation))
