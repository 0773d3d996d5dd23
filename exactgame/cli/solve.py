import os

import click

from exactgame import limits
from exactgame.cli.options import digits_option, json_option
from exactgame.cli.progress_bar import progress_bar


@click.command("solve")
@click.argument("game")
@digits_option
@json_option
def command(game: str, digits: int, as_json: bool) -> None:
    """Solve a matrix game exactly.

    GAME holds the row player's payoffs: CSV, TSV, spaced text, JSON, .npy or Gambit's .nfg,
    or - for standard input. A 2×2 game may have symbols in its entries.
    """
    # NumPy only hands HiGHS its arrays here; starting BLAS threads takes longer than the solve.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from exactgame.commands.solve import solve
    from exactgame.reports.json_output import dumps
    from exactgame.reports.solve import solution_json, solution_text

    digits = limits.require_digits(digits)
    with progress_bar() as progress:
        solution = solve(game, progress=progress)
    click.echo(
        dumps(solution_json(solution, digits)) if as_json else solution_text(solution, digits)
    )
