import click

from exactgame import limits
from exactgame.cli.options import digits_option, finish, json_option


@click.command("certify")
@click.argument("game")
@click.argument("solution", metavar="SOLUTION.json")
@click.option(
    "--tolerance",
    default="0",
    show_default=True,
    metavar="T",
    help="Largest gap, and largest error of a stated value, that passes; read exactly.",
)
@digits_option
@json_option
def command(game: str, solution: str, tolerance: str, digits: int, as_json: bool) -> None:
    """Check a matrix game's solution, from any solver.

    GAME is read as by solve. The solution is the output of solve --json, or any
    {"row": [...], "column": [...]}. Either may be - for standard input.
    """
    from exactgame.commands.certify import certify
    from exactgame.reports.certify import certificate_json, certificate_text
    from exactgame.reports.json_output import dumps

    digits = limits.require_digits(digits)
    result = certify(game, solution, tolerance=tolerance)
    click.echo(dumps(certificate_json(result)) if as_json else certificate_text(result, digits))
    finish(result.ok)
