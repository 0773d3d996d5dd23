"""Where each chosen state lies in a picture. It needs no matplotlib.

A coordinate that holds integers gets an axis of them. Any other gets a named place for each value.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import LimitError
from exactgame.formats.claims import States, each_state, state_array
from exactgame.reports.figures.plot_data import PlotData
from exactgame.states import Coordinate, Selection, listing_order
from exactgame.states.spelling import as_label
from exactgame.values.captions import Captions
from exactgame.values.state_value import Strategy
from exactgame.values.table import Table

MAX_PLOTTED = 1000  # a picture has no more pixels along a side
MAX_MAPPED_MOVES = 24  # each gets a map of its own

_SLICES = 4


@dataclass(frozen=True)
class Layout:
    """`places` has the indices of each of the `states` along the `axes`, an array for each axis."""

    names: tuple[str, ...]
    axes: tuple[NDArray[np.int64], ...]
    ticks: tuple[tuple[str, ...], ...]
    states: States
    places: tuple[NDArray[np.intp], ...]

    def data(
        self, captions: Captions, of: str, meanings: Sequence[str], numbers: NDArray[np.float64]
    ) -> PlotData:
        """`numbers` has a number, or a row of them, for each state."""
        grid = np.full((*map(len, self.axes), *numbers.shape[1:]), np.nan)
        grid[self.places] = numbers
        blank = int(np.isnan(numbers).sum())
        return PlotData(captions, of, self.names, (*meanings,), self.axes, grid, self.ticks, blank)


def lay_out(selection: Selection, coordinates: tuple[str, ...], *, as_map: bool = False) -> Layout:
    """Of a third coordinate, only a few values are kept. One alone is a line, unless `as_map`."""
    if selection.listed is None:
        axes = [np.array(axis, np.int64) for axis in selection.axes]
        axes[2:] = [axis[_slices(len(axis))] for axis in axes[2:]]
        places = tuple(np.indices([*map(len, axes)]).reshape(len(axes), -1))
        states = np.stack([axis[at] for axis, at in zip(axes, places, strict=True)], axis=1)
        return Layout(coordinates, tuple(axes), ((),) * len(axes), states, places)
    names = selection.unfixed(coordinates) or ("state",)
    shown = {state: selection.unfixed(state) or ((),) for state in selection}
    levels = [
        sorted({parts[k] for parts in shown.values()}, key=lambda value: listing_order((value,)))
        for k in range(len(names))
    ]
    if as_map or len(names) > 1:
        levels[:2] = map(_side_of_map, names, levels[:2])
        levels[2:] = [[level[k] for k in _slices(len(level))] for level in levels[2:]]
    indices = [{value: index for index, value in enumerate(level)} for level in levels]
    kept = [state for state, parts in shown.items() if parts[-1] in indices[-1]]
    places = tuple(np.array([at[shown[s][k]] for s in kept]) for k, at in enumerate(indices))
    numbered = [_axis(level, may_skip=len(names) == 1 and not as_map) for level in levels]
    return Layout(
        names,
        tuple(axis for axis, _ in numbered),
        tuple(ticks for _, ticks in numbered),
        state_array(kept, len(coordinates)),
        places,
    )


def strategy_data(table: Table[Strategy], captions: Captions) -> PlotData:
    """The moves are one more axis. Where a state lacks a move, its chance is 0."""
    layout, moves = lay_out(table.selection, table.coordinates, as_map=True), dict[str, int]()
    entries: list[tuple[int, int, float]] = []
    strategies = dict(table)
    for row, state in enumerate(each_state(layout.states)):
        chances = strategies[state].chances
        labels = strategies[state].labels or [str(n + 1) for n in range(len(chances))]
        for label, chance in zip(labels, chances, strict=True):
            entries.append((row, moves.setdefault(label, len(moves)), float(chance)))
    if len(moves) > (most := MAX_PLOTTED if len(layout.axes) == 1 else MAX_MAPPED_MOVES):
        raise LimitError(
            f"this picture shows at most {most:,} moves, and there are {len(moves):,}; hold a "
            "coordinate with --fix NAME=VALUE, or use `exactgame table`"
        )
    numbers = np.zeros((len(layout.states), len(moves)))
    for row, move, share in entries:
        numbers[row, move] += share
    data = layout.data(captions, table.of, (), numbers)
    return replace(
        data,
        coordinates=(*data.coordinates, "move"),
        axes=(*data.axes, np.arange(len(moves))),
        ticks=(*data.ticks, tuple(moves)),
    )


def _slices(count: int) -> NDArray[np.intp]:
    return np.unique(np.arange(_SLICES) * (count - 1) // (_SLICES - 1))


def _side_of_map(name: str, ordered: list[Coordinate]) -> list[Coordinate]:
    """It also has the integers between those that were chosen, if there is room."""
    if _are_small_integers(ordered) and ordered[-1] - ordered[0] <= MAX_PLOTTED:
        return list(range(ordered[0], ordered[-1] + 1))
    if len(ordered) > MAX_PLOTTED + 1:
        raise LimitError(
            f"a map shows at most {MAX_PLOTTED + 1:,} values of a coordinate, and {name} takes "
            f"{len(ordered):,}; choose fewer states"
        )
    return ordered


def _axis(
    levels: Sequence[Coordinate], *, may_skip: bool
) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    """The places, and their names unless each place is its own value."""
    if _are_small_integers(levels) and (may_skip or levels[-1] - levels[0] == len(levels) - 1):
        return np.array(levels, np.int64), ()
    return np.arange(len(levels)), tuple(map(as_label, levels))


def _are_small_integers(values: Sequence[Any]) -> bool:
    return all(type(value) is int and abs(value) < 2**50 for value in values)
