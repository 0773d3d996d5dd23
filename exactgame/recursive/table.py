"""One quantity at many states."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from exactgame.numbers.quantity import Quantity
from exactgame.recursive.values import GameValues
from exactgame.states import Selection, State


@dataclass(frozen=True)
class Table:
    """Iterating computes the rows, the last coordinate fastest; `dict(table)` keeps them all."""

    game: str
    of: str
    coordinates: tuple[str, ...]
    max: int
    digits: int
    _values: GameValues = field(repr=False, compare=False)
    _selection: Selection = field(repr=False)

    def __iter__(self) -> Iterator[tuple[State, Quantity]]:
        return self._values.rounded(self._selection, self.digits)
