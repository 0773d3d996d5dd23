"""`table`: the value, the bluff or the call at every state of a range."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from exactgame.commands.open_game import GameLike, open_game
from exactgame.errors import InputError
from exactgame.limits import DEFAULT_DIGITS, DEFAULT_MAX, DEFAULT_MAX_DIGITS, require_digits
from exactgame.numbers.quantity import Quantity
from exactgame.progress import Progress, silent
from exactgame.recursive.values import GameValues, State


@dataclass(frozen=True)
class Table:
    """Iterating computes the rows, the last coordinate fastest; `dict(table)` keeps them all."""

    game: str
    of: str
    coordinates: tuple[str, ...]
    max: int
    digits: int
    _truth: GameValues = field(repr=False, compare=False)

    def __iter__(self) -> Iterator[tuple[State, Quantity]]:
        return self._truth.quantities(self.max, self.digits)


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
    truth = open_game(game, of=of, max_digits=max_digits, progress=progress)
    max = truth.require_range(max)
    if next(truth.states(max), None) is None:
        raise InputError(f"no state up to --max {max} has a {of}; give --max 1 or more")
    return Table(truth.name, of, truth.coordinates, max, digits, truth)
