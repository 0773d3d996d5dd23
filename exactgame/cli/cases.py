from typing import Any

import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.judge.defaults import ANSWER_FORMS, ANSWER_SUFFIXES


@click.command("cases")
@click.argument("directory", metavar="[DIR]", required=False)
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
    type=options.BOUNDS,
    metavar="N|A,B,...",
    help="Every state with each coordinate from 0 to N, or to a bound of its own.  "
    "[default: the states that `check` asks]",
)
@options.states_option
@options.from_option
@options.fix_option
@options.sample_option
@options.inputs_option
@click.option(
    "--answer",
    type=click.Choice(ANSWER_FORMS),
    help="What an answer file holds: f and 1 - f, or f alone.  [default: pair; with --game, value]",
)
@options.mod_option
@options.game_option
@options.set_option
@options.json_option
def command(
    directory: str | None, max_: int | None, set_: dict[str, str], as_json: bool, **keywords: Any
) -> None:
    """Write test files for a contest judge.

    Each state gets an input file and an answer: 20 decimals, more for a tiny number, or a residue.
    DIR is created if need be, and nothing in it is overwritten. With --inputs and no DIR, each
    answer is written beside its input.
    """
    from exactgame.commands.cases import cases
    from exactgame.reports.cases import cases_json, cases_text

    with progress_bar() as progress:
        written = cases(directory, max=max_, set=set_, progress=progress, **keywords)
    click.echo(cases_json(written) if as_json else cases_text(written))
