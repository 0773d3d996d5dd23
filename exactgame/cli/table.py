import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.guess_it.limits import QUANTITIES
from exactgame.limits import TABLE_FORMATS
from exactgame.progress import silent


@click.command("table", short_help="A table of exact fractions and proven decimals.")
@options.max_option
@options.states_option
@options.from_option
@options.fix_option
@click.option(
    "--of",
    type=click.Choice([*QUANTITIES, "row", "column"]),
    default="value",
    show_default=True,
    help="bluff and call are the card game's; row and column are the strategies in a --game.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice(TABLE_FORMATS),
    help="Default: what the output file's suffix says, or else text.",
)
@click.option("--json", "as_json", is_flag=True, help="Short for --format json.")
@click.option("-o", "--output", metavar="FILE", help="Write here, whole or not at all.")
@options.decimals_option
@click.option("--fragment", is_flag=True, help="LaTeX to \\input, not a whole document.")
@click.option("--frac", is_flag=True, help="In LaTeX, set fractions with a bar.")
@options.digits_option
@options.max_digits_option
@options.mod_option
@options.game_option
@options.set_option
def command(
    max_: int | tuple[int, ...],
    format_: str | None,
    as_json: bool,
    output: str | None,
    fragment: bool,
    frac: bool,
    set_: dict[str, str],
    **given: Any,
) -> None:
    """The value, a strategy or a residue at every state up to --max, or at others of your choice.

    CSV and JSON carry each fraction whole. The page formats show short fractions as they are,
    and long ones as marked decimals.
    """
    from exactgame.commands.table import table
    from exactgame.reports.table_formats import renderer, usual_format

    if as_json and format_ not in (None, "json"):
        raise click.UsageError(f"--json contradicts --format {format_}")
    options.refuse_max_with_others(given)
    layout: dict[str, Any] = {"fragment": fragment, "frac": frac}
    format_, given = "json" if as_json else format_, {**given, "max": max_, "set": set_}
    if output not in (None, "-"):
        with progress_bar() as bar:
            table(format=format_, output=output, progress=bar, **layout, **given)
        return
    if format_ not in ("csv", "json"):
        with progress_bar() as bar:
            page = table(format=format_ or usual_format(**layout), progress=bar, **layout, **given)
        sys.stdout.write(page)
        return
    render = renderer(format_, None, **layout)
    with progress_bar() as bar:
        progress = silent if sys.stdout.isatty() else bar  # rows would tear the bar
        sys.stdout.writelines(_in_chunks(render(table(progress=progress, **given))))


def _in_chunks(lines: Iterator[str]) -> Iterator[str]:
    """Standard output may be unbuffered, and a write per row would then dominate."""
    while chunk := "".join(islice(lines, 1000)):
        yield chunk
