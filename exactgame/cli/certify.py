from typing import TYPE_CHECKING

import click

from exactgame import limits
from exactgame.cli.layout_options import blank_option, labels_option, pairs_option
from exactgame.cli.options import digits_option, finish, json_option
from exactgame.cli.progress_bar import progress_bar

if TYPE_CHECKING:
    from exactgame.formats.payoffs.game import Labels


@click.command("certify")
@click.argument("game")
@click.argument("solution", metavar="SOLUTION.json")
@click.option(
    "--tolerance",
    default="0",
    show_default=True,
    metavar="T",
    help="Largest gap or loss, and largest error of a stated value, that passes; read exactly.",
)
@labels_option
@pairs_option
@blank_option
@digits_option
@json_option
def command(
    game: str,
    solution: str,
    tolerance: str,
    labels: "Labels | None",
    pairs: bool,
    blank: str | None,
    digits: int,
    as_json: bool,
) -> None:
    """Check a solution of a matrix game or a tree, from any solver.

    GAME is read as by solve. The solution is the output of solve --json, or any
    {"row": [...], "column": [...]}; for a tree, any {"strategies": [...]}.
    One player's strategy is enough: leave the other out, or for a tree make it null.
    Either file may be - for standard input.
    """
    from exactgame.commands.certify import certify
    from exactgame.reports.certify import certificate_json, certificate_text
    from exactgame.reports.json_output import dumps
    from exactgame.reports.tree import tree_certificate_json, tree_certificate_text
    from exactgame.trees.certify import TreeCertificate

    digits = limits.require_digits(digits)
    with progress_bar() as progress:
        result = certify(
            game,
            solution,
            tolerance=tolerance,
            labels=labels,
            pairs=pairs,
            blank=blank,
            progress=progress,
        )
    if isinstance(result, TreeCertificate):
        click.echo(
            dumps(tree_certificate_json(result))
            if as_json
            else tree_certificate_text(result, digits)
        )
    else:
        click.echo(dumps(certificate_json(result)) if as_json else certificate_text(result, digits))
    finish(result.ok)
