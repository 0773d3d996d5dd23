"""`--symbol`, for `value` and `plot`: a state's value as a formula in a parameter."""

from collections.abc import Callable

from exactgame.commands.open_game import GameLike, Parameters, open_game, users_game
from exactgame.errors import InputError
from exactgame.progress import Progress
from exactgame.rules.symbols import SymbolsLike, read_symbols
from exactgame.states import State
from exactgame.values.game_values import GameValues
from exactgame.values.value_formula import ValueFormula


def find_formula(
    state_in: Callable[[GameValues], State],
    symbol: SymbolsLike,
    game: GameLike | None,
    parameters: Parameters | None,
    digits: int,
    progress: Progress,
) -> ValueFormula:
    if (own := users_game(game, parameters)) is None:
        raise InputError("--symbol is for your own game: give --game FILE.py, or drop --symbol")
    first, *others = read_symbols(own, symbol, parameters or ())
    if others:
        raise InputError("a value is a formula in one --symbol; give the others numbers with --set")
    from exactgame.theorems.parametric.pieces import value_formula  # loads the engine

    return value_formula(own, state_in(open_game(own)), first, digits, progress)
