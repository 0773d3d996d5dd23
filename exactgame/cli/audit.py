"""`exactgame audit`."""

import click

from exactgame.cli.options import WHOLE_NUMBER, StateCommand, finish, json_option
from exactgame.cli.progress_bar import progress_bar


@click.command("audit", cls=StateCommand)
@click.argument("x", type=WHOLE_NUMBER)
@click.argument("y", type=WHOLE_NUMBER)
@json_option
def command(x: int, y: int, as_json: bool) -> None:
    """Test the solver's strategy against the raw rules.

    Deals X cards to the first seat and Y to the second, and plays the strategy in each seat
    against an exact best response. It passes if the exploitability is exactly 0, with repeated
    questions allowed and forbidden. Reaches ten cards each.
    """
    from exactgame.commands.audit import audit
    from exactgame.reports.audit import audit_json, audit_text
    from exactgame.reports.json_output import dumps

    with progress_bar() as progress:
        report = audit(x, y, progress=progress)
    click.echo(dumps(audit_json(report)) if as_json else audit_text(report))
    finish(report.ok)
