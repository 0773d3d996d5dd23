"""`table`: the value, the bluff or the call at every state of a range."""

from exactgame.commands.open_game import GameLike, open_game
from exactgame.limits import DEFAULT_DIGITS, DEFAULT_MAX, DEFAULT_MAX_DIGITS, require_digits
from exactgame.progress import Progress, silent
from exactgame.recursive.selection import select
from exactgame.recursive.table import Table


def table(
    *,
    max: int = DEFAULT_MAX,
    of: str = "value",
    digits: int = DEFAULT_DIGITS,
    max_digits: int = DEFAULT_MAX_DIGITS,
    game: GameLike | None = None,
    progress: Progress = silent,
) -> Table:
    """Every state with each coordinate from 0 to `max`; bluff and call have none at the edges."""
    digits = require_digits(digits)
    values = open_game(game, of=of, max_digits=max_digits, progress=progress)
    selection = select(values, max=max)
    return Table(values.name, of, values.coordinates, max, digits, values, selection)
