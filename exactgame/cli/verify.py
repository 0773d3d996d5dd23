from typing import Any

import click

from exactgame import limits
from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.guess_it.limits import MAX_SOLVED, SOLVE_ALL_UP_TO


@click.command("verify", short_help="Check the closed form and the float solver on a range.")
@options.max_option
@options.states_option
@options.from_option
@options.fix_option
@options.precision_option
@options.tolerance_option
@options.max_digits_option
@click.option(
    "--solver-max",
    type=options.WHOLE_NUMBER,
    metavar="N",
    help=f"How far the generic solver goes (at most {MAX_SOLVED}). Default: as far as "
    f"--max, but to {limits.DEFAULT_MAX} if that is over {SOLVE_ALL_UP_TO}.",
)
@options.game_option
@options.set_option
@options.junit_option
@options.json_option
def command(max_: int | tuple[int, ...], set_: dict[str, str], as_json: bool, **given: Any) -> None:
    """Confirm that each stage game's equilibrium is fully mixed and equals the closed form, and
    bound the usual float solver's error. With --game: confirm or refute that file's closed_form.
    """
    from exactgame.commands.verify import verify
    from exactgame.reports.json_output import dumps
    from exactgame.reports.verify import verify_json, verify_text

    options.refuse_max_with_others(given)
    with progress_bar() as progress:
        report = verify(max=max_, set=set_, parallel=True, progress=progress, **given)
    click.echo(dumps(verify_json(report)) if as_json else verify_text(report))
    options.finish(report.ok)
