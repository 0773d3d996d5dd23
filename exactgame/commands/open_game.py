"""From a `--game` argument to the game's true values."""

from typing import TypeAlias

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.guess_it.values import CardValues
from exactgame.limits import DEFAULT_MAX_DIGITS, require_max_digits
from exactgame.progress import Progress, silent
from exactgame.recursive.engine_values import EngineValues
from exactgame.recursive.game import Game, load_game
from exactgame.recursive.values import GameValues

GameLike: TypeAlias = Game | PathLike


def as_game(game: GameLike) -> Game:
    if callable(game):
        raise InputError("game takes a file's path or Game(stage, closed_form), not a function")
    return game if isinstance(game, Game) else load_game(game)


def open_game(
    game: GameLike | None = None,
    *,
    of: str = "value",
    max_digits: int = DEFAULT_MAX_DIGITS,
    progress: Progress = silent,
) -> GameValues:
    """None is the card game, the one game that also has a "bluff" and a "call"."""
    max_digits = require_max_digits(max_digits)
    if game is None:
        return CardValues(of, max_digits, progress)
    if of != "value":
        raise InputError(f"--of {of} is for the card game; with --game there is only the value")
    return EngineValues(as_game(game), max_digits, progress)
