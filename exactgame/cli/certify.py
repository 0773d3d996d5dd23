from collections.abc import Callable
from functools import partial
from typing import Any

import click

from exactgame import limits
from exactgame.cli import options
from exactgame.cli.layout_options import blank_option, labels_option, pairs_option
from exactgame.cli.progress_bar import progress_bar
from exactgame.errors import InputError


@click.command("certify", short_help="Check strategies or a policy, from any solver.")
@click.argument("files", nargs=-1, metavar="[GAME] SOLUTION.json")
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
@options.game_option
@options.set_option
@click.option(
    "--max",
    "max_",
    type=options.BOUNDS,
    metavar="N|A,B,...",
    help="With --game: every state with each coordinate from 0 to N, or to a bound of its own.  "
    "[default: the policy's own states]",
)
@options.states_option
@options.from_option
@options.fix_option
@options.digits_option
@options.json_option
def command(
    files: tuple[str, ...],
    game: str | None,
    set_: dict[str, str],
    max_: int | None,
    digits: int,
    as_json: bool,
    **keywords: Any,
) -> None:
    """Check a solution of a matrix game or a tree, or a policy for a recursive game.

    GAME is read as by solve. The solution is the output of solve --json, or any
    {"row": [...], "column": [...]}; for a tree, any {"strategies": [...]}.
    One player's strategy is enough: leave the other out, or for a tree make it null.
    Either file may be - for standard input.

    With --game in place of GAME, the file is a policy: the output of table --of row --json, or
    any [{"state": [0], "row": [0.5, 0.5]}, ...]. It is judged over the whole game.
    """
    from exactgame.commands.certify import certify
    from exactgame.reports.json_output import dumps

    if len(files) != (2 if game is None else 1):
        raise click.UsageError("give GAME SOLUTION.json, or --game FILE.py POLICY.json")
    digits = limits.require_digits(digits)
    with progress_bar() as progress:
        given = _game(files[0], game)
        result = certify(
            given, files[-1], set=set_, max=max_, digits=digits, progress=progress, **keywords
        )
    document, text = _renderers(result, digits)
    click.echo(dumps(document(result)) if as_json else text(result))
    options.finish(result.ok)


def _game(first_file: str, game: str | None) -> Any:
    """Only a file that is given as --game is ever run."""
    if game is not None:
        from exactgame.rules.game_file import load_game

        return load_game(game)
    if first_file.endswith(".py"):
        raise InputError(
            f"{first_file} is a Python program, not a table of payoffs or a tree; to run it as a "
            "recursive game, give it as --game, as in `exactgame certify --game FILE POLICY.json`"
        )
    return first_file


def _renderers(result: object, digits: int) -> tuple[Callable[[Any], Any], Callable[[Any], str]]:
    from exactgame.reports.certify import certificate_json, certificate_text
    from exactgame.reports.policy import policy_json, policy_text
    from exactgame.reports.tree import tree_certificate_json, tree_certificate_text
    from exactgame.trees.certify import TreeCertificate
    from exactgame.values.policy_report import PolicyReport

    if isinstance(result, PolicyReport):
        return policy_json, policy_text
    if isinstance(result, TreeCertificate):
        return tree_certificate_json, partial(tree_certificate_text, digits=digits)
    return certificate_json, partial(certificate_text, digits=digits)
