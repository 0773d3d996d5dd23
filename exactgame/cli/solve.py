import os
from typing import TYPE_CHECKING

import click

from exactgame import limits
from exactgame.cli.layout_options import blank_option, labels_option, pairs_option
from exactgame.cli.options import digits_option, json_option
from exactgame.cli.progress_bar import progress_bar

if TYPE_CHECKING:
    from exactgame.formats.payoffs.game import Labels


@click.command("solve")
@click.argument("game")
@labels_option
@pairs_option
@blank_option
@digits_option
@json_option
def command(
    game: str, labels: "Labels | None", pairs: bool, blank: str | None, digits: int, as_json: bool
) -> None:
    """Solve a matrix game or a game tree exactly.

    GAME holds the row player's payoffs: CSV, TSV, spaced text, JSON, a workbook, .npy,
    .npz, a pasted matrix or Gambit's .nfg. A 2×2 game may have symbols in its entries.
    GAME may also be a game tree in Gambit's .efg, and - is standard input.
    """
    # NumPy only hands HiGHS its arrays here; starting BLAS threads takes longer than the solve.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from exactgame.commands.solve import solve
    from exactgame.formats.trees.solution import TreeSolution, solution_document
    from exactgame.reports.json_output import dumps
    from exactgame.reports.solve import solution_json, solution_text

    digits = limits.require_digits(digits)
    with progress_bar() as progress:
        solution = solve(game, labels=labels, pairs=pairs, blank=blank, progress=progress)
    if isinstance(solution, TreeSolution):
        from exactgame.reports.tree import tree_solution_text

        click.echo(
            dumps(solution_document(solution, digits))
            if as_json
            else tree_solution_text(solution, digits)
        )
    elif as_json:
        click.echo(dumps(solution_json(solution, digits)))
    else:
        click.echo(solution_text(solution, digits))
