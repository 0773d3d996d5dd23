"""`exactgame prove`"""

import click

from exactgame.cli.options import finish, json_option
from exactgame.cli.progress_bar import progress_bar


@click.command("prove")
@click.option("--steps", is_flag=True, help="Spell out every step, not only those that fail.")
@json_option
def command(steps: bool, as_json: bool) -> None:
    """Check the theorems that cover every state of the card game.

    Each algebraic step is an identity or has a positivity certificate, on expressions that come
    from the solver's own code. The report says what is left to the written induction.
    """
    from exactgame.commands.prove import prove
    from exactgame.reports.json_output import dumps
    from exactgame.reports.prove import proof_json, proof_text

    with progress_bar() as progress:
        report = prove(progress=progress)
    click.echo(dumps(proof_json(report)) if as_json else proof_text(report, steps=steps))
    finish(report.ok)
