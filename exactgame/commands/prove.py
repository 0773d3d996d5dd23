"""`prove`: a user's closed form for every state, or the algebra of the card game's theorems."""

from typing import TYPE_CHECKING, overload

from exactgame.commands.open_game import GameLike, Parameters, users_game
from exactgame.errors import InputError
from exactgame.progress import Progress, silent
from exactgame.reports.json_output import dumps
from exactgame.rules.symbols import SymbolsLike, read_symbols

if TYPE_CHECKING:
    from exactgame.guess_it.theorems.prove import ProofReport
    from exactgame.theorems.records import GameProof

FORMATS = ("text", "latex", "json")


@overload
def prove(*, format: None = ..., progress: Progress = ...) -> "ProofReport": ...
@overload
def prove(
    *,
    game: GameLike,
    set: Parameters | None = ...,
    symbol: SymbolsLike | None = ...,
    format: None = ...,
    progress: Progress = ...,
) -> "GameProof": ...
@overload
def prove(
    *,
    game: GameLike | None = ...,
    set: Parameters | None = ...,
    symbol: SymbolsLike | None = ...,
    format: str,
    steps: bool = ...,
    progress: Progress = ...,
) -> str: ...
def prove(
    *,
    game: GameLike | None = None,
    set: Parameters | None = None,
    symbol: SymbolsLike | None = None,
    format: str | None = None,
    steps: bool = False,
    progress: Progress = silent,
) -> "ProofReport | GameProof | str":
    """Prove or refute a game's `closed_form` for every state, or first guess one if it has none.

    With no `game`, check every algebraic step of the card game's theorems. With a `format`, the
    result is the text that the command prints.
    """
    report, text = proof_and_text(game, set, symbol, format or "text", steps, progress)
    return report if format is None else text


def proof_and_text(
    game: GameLike | None,
    parameters: Parameters | None,
    symbols: SymbolsLike | None,
    format: str,
    steps: bool,
    progress: Progress,
) -> "tuple[ProofReport | GameProof, str]":
    if format not in FORMATS:
        raise InputError(f"--format must be one of {', '.join(FORMATS)}, not {format!r}")
    if (own := users_game(game, parameters)) is None:
        if symbols or format == "latex":
            raise InputError(
                "--symbol and --format latex are for your own game: give --game FILE.py"
            )
        from exactgame.guess_it.theorems.prove import check_theorems  # loads sympy
        from exactgame.reports.prove import proof_json, proof_text

        report = check_theorems(progress)
        is_json = format == "json"
        return report, dumps(proof_json(report)) if is_json else proof_text(report, steps=steps)
    from exactgame.reports.game_proof import game_proof_latex, game_proof_text
    from exactgame.reports.game_proof_json import game_proof_json
    from exactgame.theorems.prove import prove_game

    proof = prove_game(own, read_symbols(own, symbols, parameters or (), whole=True), progress)
    if format == "json":
        return proof, dumps(game_proof_json(proof))
    return proof, (game_proof_latex if format == "latex" else game_proof_text)(proof, steps=steps)
