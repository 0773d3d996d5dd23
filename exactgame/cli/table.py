import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from exactgame.cli import options
from exactgame.cli.progress_bar import progress_bar
from exactgame.files import require_outputs, write_text
from exactgame.guess_it.limits import QUANTITIES
from exactgame.limits import TABLE_FORMATS
from exactgame.progress import silent

_FORMAT_BY_SUFFIX = {".csv": "csv", ".json": "json", ".md": "markdown", ".tex": "latex"}


@click.command("table", short_help="A table of exact fractions and proven decimals.")
@options.max_option
@click.option("--of", type=click.Choice(QUANTITIES), default="value", show_default=True)
@click.option(
    "--format",
    "format_",
    type=click.Choice(TABLE_FORMATS),
    help="Default: what the output file's suffix says, or else text.",
)
@click.option("--json", "as_json", is_flag=True, help="Short for --format json.")
@click.option("-o", "--output", metavar="FILE", help="Write here, whole or not at all.")
@options.digits_option
@options.max_digits_option
@options.game_option
def command(
    max_: int,
    of: str,
    format_: str | None,
    as_json: bool,
    output: str | None,
    digits: int,
    max_digits: int,
    game: str | None,
) -> None:
    """The value, the bluff or the call at every state up to --max.

    CSV and JSON carry each fraction whole. The page formats show short fractions as they are,
    and long ones as marked decimals.
    """
    from exactgame.commands.table import table
    from exactgame.formats.stored_table import TableHead, table_csv, table_json
    from exactgame.recursive.table import Table
    from exactgame.reports import table_pages

    def head(rows: Table) -> TableHead:
        return TableHead(rows.game, rows.of, rows.coordinates, rows.max, rows.digits)

    if as_json and format_ not in (None, "json"):
        raise click.UsageError(f"--json contradicts --format {format_}")
    by_suffix = _FORMAT_BY_SUFFIX.get(Path(output or "").suffix.lower(), "text")
    render = {
        "text": table_pages.table_text,
        "csv": lambda rows: table_csv(head(rows), rows),
        "json": lambda rows: table_json(head(rows), rows),
        "markdown": table_pages.table_markdown,
        "latex": table_pages.table_latex,
    }["json" if as_json else format_ or by_suffix]
    to_stdout = output in (None, "-")
    if not to_stdout:
        require_outputs([output], inputs=[game])
    with progress_bar() as bar:
        progress = silent if to_stdout and sys.stdout.isatty() else bar  # rows would tear the bar
        rows = table(
            max=max_, of=of, digits=digits, max_digits=max_digits, game=game, progress=progress
        )
        if to_stdout:
            sys.stdout.writelines(_in_chunks(render(rows)))
        else:
            write_text(str(output), render(rows))


def _in_chunks(lines: Iterator[str]) -> Iterator[str]:
    """Standard output may be unbuffered, and a write per row would then dominate."""
    while chunk := "".join(islice(lines, 1000)):
        yield chunk
