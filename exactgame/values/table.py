"""A quantity, a residue or a strategy at many states."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from exactgame.errors import InputError
from exactgame.numbers.quantity import Quantity
from exactgame.record import Record
from exactgame.states import Coordinate, Selection, State
from exactgame.states.state import as_stored
from exactgame.values.state_value import PLAYERS, Strategy

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_MOST_KEPT = 100_000  # indexing a larger table computes the one state, and not all of them


Cell = TypeVar("Cell", bound=Quantity | int | Strategy)


@dataclass(frozen=True)
class Table(Record, Generic[Cell]):
    """Iterating computes pairs of a state and its cell; `table[x, y]` gives one cell.

    A cell is a `Quantity`, or with `mod` an `int`, or a `Strategy` if `of` is "row" or "column".
    """

    game: str
    of: str
    coordinates: tuple[str, ...]
    max: int | State | None  # None where the states were listed
    digits: int
    mod: int | None
    decimals: bool  # whether the fractions were dropped
    selection: Selection = field(repr=False)
    _cells: Callable[[Selection], Iterator[tuple[State, Cell]]] = field(repr=False, compare=False)

    @property
    def holds_strategies(self) -> bool:
        return self.of in PLAYERS

    def __iter__(self) -> Iterator[tuple[State, Cell]]:
        return self._cells(self.selection)

    def __len__(self) -> int:
        return self.selection.count

    def __contains__(self, state: object) -> bool:
        """For a state, or for a row as iteration gives it: a state and its cell."""
        match state:
            case (tuple(at), cell) if at in self.selection and self[at] == cell:
                return True
        return self._as_state(state) in self.selection

    def __getitem__(self, state: State | Coordinate) -> Cell:
        if (state := self._as_state(state)) not in self.selection:
            raise KeyError(state)
        if len(self) <= _MOST_KEPT:
            return self._kept[state]
        listed = self.selection.listed
        own = tuple(map(int, state)) if listed is None else self.selection.own(as_stored(state))
        return next(self._cells(Selection(None, listed=(own,))))[1]

    def _as_state(self, given: object) -> State:
        """A lone coordinate needs no tuple around it, even if it is a tuple itself."""
        if not isinstance(given, tuple):
            return (given,)
        is_lone = len(self.coordinates) == 1 and (given,) in self.selection
        return (given,) if is_lone and given not in self.selection else given

    @cached_property
    def _kept(self) -> dict[State, Cell]:
        return dict(self)

    def to_records(self) -> list[dict[str, object]]:
        """A dict of plain values for each line of the CSV, as `pandas.DataFrame` takes them."""
        return [
            dict(zip(self.coordinates, state, strict=True)) | fields
            for state, cell in self
            for fields in _plain(cell)
        ]

    def to_numpy(self) -> "NDArray[Any]":
        """Floats, or residues, so that `array[x, y]` is `table[x, y]`.

        A state with no cell holds nan, or -1 among residues. Listed states give one entry each, in
        their order. A fixed coordinate has no axis, and a strategy adds one of actions.
        """
        import numpy as np

        cells: dict[State, Any] = dict(self)
        entries = _entries(list(cells.values()))
        if (bounds := (self.selection.free or self.selection).bounds) is None:
            return entries
        shape = (*(bound + 1 for bound in bounds), *entries.shape[1:])
        grid = np.full(shape, -1 if self.mod else np.nan, entries.dtype)
        grid[tuple(np.array(list(map(self.selection.unfixed, cells))).T)] = entries
        return grid

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise InputError("a table holds no array that could be shared")
        array = self.to_numpy()
        return array if dtype is None else array.astype(dtype)


def _entries(cells: Sequence[Any]) -> "NDArray[Any]":
    import numpy as np

    if not isinstance(cells[0], Strategy):
        return np.array(cells if isinstance(cells[0], int) else [float(cell) for cell in cells])
    entries = np.full((len(cells), max(len(cell.chances) for cell in cells)), np.nan)
    for row, cell in zip(entries, cells, strict=True):
        row[: len(cell.chances)] = [float(chance) for chance in cell.chances]
    return entries


def _plain(cell: Quantity | int | Strategy) -> list[dict[str, object]]:
    if isinstance(cell, int):
        return [{"residue": cell}]
    if isinstance(cell, Quantity):
        return [{"value": float(cell), "fraction": cell.full_fraction}]
    labels = cell.labels or (None,) * len(cell.chances)
    return [
        {
            "action": action,
            "label": label,
            "chance": float(chance),
            "fraction": chance.full_fraction,
            "gap": float(cell.gap),
        }
        for action, (label, chance) in enumerate(zip(labels, cell.chances, strict=True), 1)
    ]
