import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.judge.defaults import ANSWER_SUFFIXES


@click.command("cases")
@click.argument("directory", metavar="DIR")
@click.option(
    "--layout",
    type=click.Choice(list(ANSWER_SUFFIXES)),
    default="oj",
    show_default=True,
    help="NAME.in with NAME.out for online-judge-tools, or with NAME.ans for Kattis.",
)
@click.option(
    "--max",
    "max_",
    type=options.WHOLE_NUMBER,
    metavar="N",
    help="Every state with each coordinate from 0 to N, in place of the sample that `check` asks.",
)
@options.game_option
@options.json_option
def command(directory: str, layout: str, max_: int | None, game: str | None, as_json: bool) -> None:
    """Write test files for a contest judge.

    Each state gets an input file and an answer with 20 decimals. DIR is created if need be, and
    nothing in it is overwritten.
    """
    from exactgame.commands.cases import cases
    from exactgame.reports.check import cases_json, cases_text

    with progress_bar() as progress:
        written = cases(directory, layout=layout, max=max_, game=game, progress=progress)
    click.echo(cases_json(written) if as_json else cases_text(written))
