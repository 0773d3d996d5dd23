"""From `--game` and `--set` to a game's true values: the card game's, or a user's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.guess_it.values import CardValues
from exactgame.limits import DEFAULT_MAX_DIGITS, require_max_digits
from exactgame.progress import Progress, silent
from exactgame.rules.game import Game
from exactgame.rules.game_file import load_game
from exactgame.rules.parameters import (
    ParameterLike,
    name_parameter,
    read_parameter,
    spell_parameter,
)

if TYPE_CHECKING:
    from exactgame.engine.engine_values import EngineValues

GameLike: TypeAlias = Game | PathLike
Parameters: TypeAlias = Mapping[str, ParameterLike]


def users_game(game: GameLike | None, parameters: Parameters | None = None) -> Game | None:
    """The user's game with its parameters set, or None where the card game is meant."""
    if parameters is not None and not isinstance(parameters, Mapping):
        raise InputError('set takes a mapping of names to numbers, such as {"goal": 50}')
    if game is None:
        if parameters:
            raise InputError("--set is for your own game: give --game FILE.py, or drop --set")
        return None
    if callable(game):
        raise InputError("game takes a file's path or Game(stage, closed_form), not a function")
    loaded = game if isinstance(game, Game) else load_game(game)
    if not parameters:
        return loaded
    changed = loaded.with_parameters(parameters)
    # Every report and table names the game, and so says which parameters it had.
    named = ", ".join(f"{n}={name_parameter(read_parameter(parameters[n]))}" for n in parameters)
    return replace(changed, name=f"{loaded.name} with {named}")


def spelled_parameters(parameters: Parameters | None) -> dict[str, str]:
    given = (parameters or {}).items()
    return {name: spell_parameter(read_parameter(value)) for name, value in given}


def open_game(
    game: GameLike | None = None,
    parameters: Parameters | None = None,
    *,
    of: str = "value",
    max_digits: int = DEFAULT_MAX_DIGITS,
    progress: Progress = silent,
) -> "CardValues | EngineValues":
    """With no `game`, the card game."""
    max_digits = require_max_digits(max_digits)
    if game is not None and of != "value":
        raise InputError(f"--of {of} is for the card game; with --game there is only the value")
    if (own := users_game(game, parameters)) is None:
        return CardValues(of, max_digits, progress)
    # Loading the engine takes longer than most of the card game's answers.
    from exactgame.engine.engine_values import EngineValues

    return EngineValues(own, max_digits, progress)
