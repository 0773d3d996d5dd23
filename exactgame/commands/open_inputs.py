"""From `--inputs` and `--game` to the true answers to a problem's own tests."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from exactgame.commands.open_game import GameLike, Parameters, open_game, users_game
from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.contest_inputs import list_inputs
from exactgame.progress import Progress
from exactgame.rules.answer import GameAnswerer
from exactgame.values.input_values import InputValues


def find_inputs(folder: PathLike, others: Mapping[str, object]) -> tuple[Path, ...]:
    """`others` are the options that do not go with `--inputs`, with None where not given."""
    if given := [name for name, value in others.items() if value is not None]:
        raise InputError(f"--inputs takes the tests as they are; drop {' and '.join(given)}")
    return list_inputs(folder)


def open_inputs(
    paths: Sequence[Path],
    game: GameLike | None,
    parameters: Parameters | None,
    prime: int | None,
    progress: Progress,
) -> InputValues:
    if (own := users_game(game, parameters)) is None:
        raise InputError("--inputs needs --game FILE.py, with def answer(game, text) in it")
    answerer = GameAnswerer(own, partial(open_game, progress=progress))
    return InputValues(answerer, paths, prime, progress)
