"""Results as columns in NumPy arrays, whatever their format, and the claims in them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import InputError, placed
from exactgame.formats.cell_table import CellTable
from exactgame.formats.claims import Claims, States, each_state, state_array
from exactgame.formats.columns import Cells, Column, Values, cells_of, exact_text
from exactgame.formats.results.spec import ResultsSpec
from exactgame.formats.state_json import coordinate_from_json
from exactgame.formats.state_list import (
    LARGEST_IN_FILE,
    NOT_WHOLE,
    any_coordinate_in,
    bad_coordinate,
    coordinate_in,
    integer_in,
)
from exactgame.numbers.text import quoted
from exactgame.states import Coordinate, format_state
from exactgame.states.spelling import require_alike

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class ResultColumns:
    """At least one row and one column."""

    header: list[str]  # empty if the columns have no names
    columns: list[Cells]
    place: Callable[[int], str]  # of a row
    header_place: str
    of: str | None = None  # the quantity to judge, if the results state it
    notes: tuple[str, ...] = ()
    source: CellTable | None = None  # the text that they were cut from, whose rows may end early
    values: Sequence[Values] = ()  # the columns as JSON or Python gave them, if either did
    has_strings: bool = False  # as in `ResultsSpec`, if the results themselves say so

    def __len__(self) -> int:
        return len(self.columns[0])

    @property
    def first_row(self) -> Cells:
        return np.concatenate([cells[:1] for cells in self.columns])

    def noting(self, note: str) -> "ResultColumns":
        return replace(self, notes=(*self.notes, note))

    def without_first_column(self) -> "ResultColumns":
        return replace(
            self, header=self.header[1:], columns=self.columns[1:], values=self.values[1:]
        )

    def require_width(self, width: int) -> None:
        if self.source:
            self.source.require_width(width)

    def states(self, coordinates: tuple[str, ...], positions: Sequence[int] = ()) -> Integers:
        """The states in the columns at these positions, or else in the first columns."""
        columns = [self.columns[i] for i in positions or range(len(coordinates))]
        states = np.stack(list(map(whole_numbers, columns)), axis=1)
        if NOT_WHOLE in states:
            row, axis = np.argwhere(states == NOT_WHOLE)[0].tolist()
            raise bad_coordinate(self.place(row), coordinates[axis], str(columns[axis][row]))
        return states

    def signed_states(self, spec: ResultsSpec) -> States:
        """The states in the first columns. Without names above them, they must be integers."""
        if not spec.any_states:
            return self.states(spec.coordinates)
        if (states := self._integers(range(len(spec.coordinates)))) is not None:
            return states
        columns = zip(spec.coordinates, self.columns, strict=False)
        for name, cells in columns:
            for row, cell in enumerate(map(str, cells)):
                if integer_in(cell) is None:
                    rule = "a whole number, or stand under a header that names the columns"
                    raise bad_coordinate(self.place(row), name, cell, rule)
        return self.named_states(spec, range(len(spec.coordinates)))

    def named_states(self, spec: ResultsSpec, positions: Sequence[int]) -> States:
        """The states in the columns at these positions, of any kind that the game has."""
        if not spec.any_states:
            return self.states(spec.coordinates, positions)
        keeps_strings = self.values and (self.has_strings or spec.has_strings)
        if not keeps_strings and (states := self._integers(positions)) is not None:
            return states
        columns = map(self._coordinates, spec.coordinates, positions)
        rows = list(zip(*columns, strict=True)) or [()] * len(self)
        return state_array(rows, len(positions))

    def _integers(self, positions: Sequence[int]) -> Integers | None:
        columns = [_integers(self.columns[position]) for position in positions]
        found = [column for column in columns if column is not None]
        return np.stack(found, axis=1) if len(found) == len(columns) > 0 else None

    def _coordinates(self, name: str, position: int) -> list[Coordinate]:
        given = self.values[position] if self.values else self.columns[position]
        read = _given_coordinate if self.values else cache(any_coordinate_in)
        found: list[Coordinate] = []
        with placed(lambda: f"{self.place(len(found))}: {name}"):
            for value in given.tolist() if isinstance(given, np.ndarray) else given:
                found.append(read(value))
        return found

    def claims(self, states: States, claimed: dict[str, int]) -> Claims:
        """`claimed` has the position of the column to judge, then those of any others, by role.

        A state that is repeated with the same numbers counts once.
        """
        later, earlier = repeats(states)
        for row, other in zip(later, earlier, strict=True) if states.dtype == object else ():
            with placed(self.place(row)):
                require_alike(tuple(states[other]), tuple(states[row]))
        columns, notes = {}, self.notes
        for role, position in claimed.items():
            cells = self.columns[position]
            column, differs = Column(cells), cells[later] != cells[earlier]
            for row, other in zip(later[differs].tolist(), earlier[differs].tolist(), strict=True):
                if column.exact(row) != column.exact(other):
                    raise InputError(
                        f"{self.place(row)}: the state {format_state(states[row].tolist())} has"
                        f" {quoted(column.text(row))} here but {quoted(column.text(other))} at"
                        f" {self.place(other).rpartition(', ')[2]}; keep one"
                    )
            if role == "complement" and column.is_text and (blanks := np.sum(cells == "")):
                notes += (f"1 - value is blank, and not judged, in {blanks:,} of the rows.",)
            columns[role] = Column(np.delete(cells, later)) if later.size else column
        value, states = columns.pop(next(iter(claimed))), np.delete(states, later, axis=0)
        complement, fraction = columns.pop("complement", None), columns.pop("fraction", None)
        return Claims(states, value, complement, fraction, self.of, notes, columns)


def named_columns(header: Iterable[object], columns: Iterable[Values], name: str) -> ResultColumns:
    """A table of Python or NumPy values, whose rows are told by their number."""
    given, names = list(columns), list(map(exact_text, header))
    cells = list(map(cells_of, given))
    if not cells or not len(cells[0]):
        raise InputError(f"{name} is empty: it has no rows of results")
    return ResultColumns(names, cells, lambda row: f"{name}, row {row + 1}", name, values=given)


def whole_numbers(cells: Cells) -> Integers:
    """Each cell as a coordinate, or `NOT_WHOLE`."""
    if cells.dtype == object:  # a million rows have only a thousand spellings
        known = {cell: coordinate_in(cell) for cell in set(cells)}
        return np.fromiter(map(known.__getitem__, cells), np.int64, len(cells))
    with np.errstate(all="ignore"):
        numbers = cells.astype(np.int64)
        is_whole = (numbers == cells) & (numbers >= 0) & (numbers <= LARGEST_IN_FILE)
    return np.where(is_whole, numbers, NOT_WHOLE)


def _integers(cells: Cells) -> Integers | None:
    """None unless each cell is a whole number, of either sign, that a float holds exactly."""
    if NOT_WHOLE not in (naturals := whole_numbers(cells)):
        return naturals
    known = {cell: integer_in(str(cell)) for cell in set(cells.tolist())}
    if any(number is None or abs(number) > LARGEST_IN_FILE for number in known.values()):
        return None
    return np.fromiter(map(known.__getitem__, cells.tolist()), np.int64, len(cells))


def _given_coordinate(value: object) -> Coordinate:
    """A frame keeps whole numbers as floats beside a blank, so a float is read as a cell is."""
    if isinstance(value, float):
        return any_coordinate_in(str(value))
    try:
        hash(coordinate := coordinate_from_json(value))
    except TypeError:
        raise InputError(f"a {type(value).__name__} is no coordinate") from None
    return coordinate


def counts_from(start: int, cells: Cells) -> bool:
    """Whether the cells are start, start + 1, and so on."""
    ends_right = whole_numbers(cells[-1:])[0] == start + len(cells) - 1
    return bool(ends_right and (np.diff(whole_numbers(cells)) == 1).all())


def repeats(states: States) -> tuple[Integers, Integers]:
    """The rows whose state came before, and for each the last row that had it."""
    if states.dtype == object:
        first: dict[object, int] = {}
        states = np.array([[first.setdefault(s, len(first))] for s in each_state(states)])
    order = np.lexsort(states.T[::-1])
    ordered = states[order]
    same = (ordered[1:] == ordered[:-1]).all(axis=1)
    return order[1:][same], order[:-1][same]
