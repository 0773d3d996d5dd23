"""`value`: one state's value and how to play there."""

from exactgame.commands.open_game import GameLike, Parameters, open_game
from exactgame.guess_it.values import CardValue
from exactgame.limits import DEFAULT_DIGITS, DEFAULT_MAX_DIGITS, require_digits
from exactgame.progress import Progress, silent
from exactgame.recursive.state_value import GameValue


def value(
    *state: int,
    digits: int = DEFAULT_DIGITS,
    exact: bool = False,
    max_digits: int = DEFAULT_MAX_DIGITS,
    game: GameLike | None = None,
    set: Parameters | None = None,
    progress: Progress = silent,
) -> CardValue | GameValue:
    """The value at a state, to `digits` correctly rounded decimals.

    With `exact`, its fraction is computed however long it is, or `LimitError` is raised.
    """
    digits = require_digits(digits)
    values = open_game(game, set, max_digits=max_digits, progress=progress)
    return values.solve(values.require_state(state), digits, exact=exact)
