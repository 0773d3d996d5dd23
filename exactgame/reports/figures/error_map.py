"""A solver's errors against the tolerance: where they are, and how they grow.

The judge's verdict picks a state's hue, blue or red. The float error picks only the shade.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, TwoSlopeNorm
from matplotlib.figure import Figure
from numpy.typing import NDArray

from exactgame.games.truth import format_state
from exactgame.numbers.text import format_short
from exactgame.reports.figures.canvas import POWER_OF_TEN, label, label_map, whole_ticks

PASS, FAIL, NO_NUMBER = "#2b7bba", "#d7301f", "#000000"

_MOST_DOTS = 2000  # more states than this are drawn as cells
_MOST_CELLS = 251  # along one side, so that a cell is never smaller than a pixel
_SHADES = 128


class Judged(NamedTuple):
    states: NDArray[np.int64]
    errors: NDArray[np.float64]
    failed: NDArray[np.bool_]


class _Scale(NamedTuple):
    """Base-10 logarithms: where an error of 0 is shown, where red begins, and the top."""

    low: float
    pivot: float
    high: float

    @staticmethod
    def fitting(errors: NDArray[np.float64], tolerance: Fraction) -> "_Scale":
        sizes = errors[np.isfinite(errors) & (errors > 0)]
        ends = [math.log10(sizes.min()), math.log10(sizes.max())] if sizes.size else []
        if tolerance:
            pivot = math.log10(tolerance.numerator) - math.log10(tolerance.denominator)
        else:
            pivot = math.floor(min(ends, default=0)) - 1
        low, high = min([*ends, pivot - 1]), max([*ends, pivot + 1])
        return _Scale(math.floor(low) - 1, pivot, math.ceil(high))

    def heights(self, errors: NDArray[np.float64]) -> NDArray[np.float64]:
        """An error of 0 sits at the bottom, and no number at all at the top."""
        with np.errstate(divide="ignore"):
            logarithms = np.log10(errors)
        return np.clip(np.where(np.isnan(errors), self.high, logarithms), self.low, self.high)


def draw_errors(
    figure: Figure, judged: Judged, tolerance: Fraction, coordinates: Sequence[str], title: str
) -> None:
    names = [label(name) for name in coordinates]
    scale = _Scale.fitting(judged.errors, tolerance)
    if len(names) == 2 and len(judged.states):
        figure.set_size_inches(10, 4.6)
        where, growth = figure.subplots(1, 2, width_ratios=[1, 1.05])
        _draw_map(figure, where, judged, scale, names)
    else:
        figure.set_size_inches(7.5, 4.6)
        growth = figure.subplots()
    _draw_growth(growth, judged, scale, tolerance)
    growth.set_xlabel(label(" + ".join(names), 60))
    figure.suptitle(label(title, 60))
    figure.legend(loc="outside lower center", ncols=4)


def _draw_map(
    figure: Figure, axes: Axes, judged: Judged, scale: _Scale, names: Sequence[str]
) -> None:
    shades = ScalarMappable(TwoSlopeNorm(scale.pivot, scale.low, scale.high), _palette())
    # Clipping keeps each state on its verdict's side of the pivot, whatever rounding did.
    ranks = _SHADES * np.interp(scale.heights(judged.errors), scale, (0, 1, 2))
    ranks = np.where(
        judged.failed, ranks.clip(_SHADES, 2 * _SHADES - 1), ranks.clip(0, _SHADES - 1)
    )
    ranks = np.where(judged.failed & np.isnan(judged.errors), 2 * _SHADES, ranks).astype(np.int16)
    count, box = len(ranks), math.prod(int(most) + 1 for most in judged.states.max(axis=0))
    label_map(axes, *names)
    if count > _MOST_DOTS or 2 * count > box:
        _draw_cells(axes, judged.states, ranks)
    else:
        _draw_dots(axes, judged.states, ranks)
    axes.set_box_aspect(1)
    axes.set_title(_ring_first_failure(axes, judged))
    bar = figure.colorbar(shades, ax=axes, shrink=0.9)
    bar.ax.set_yscale("linear")
    bar.ax.yaxis.set(major_locator=whole_ticks(8), major_formatter=POWER_OF_TEN)
    bar.ax.set_title("error")


def _palette() -> ListedColormap:
    """Blues for the ranks that pass, reds for those that fail, and black above them."""
    blues = colormaps["Blues"](np.linspace(0.2, 0.75, _SHADES))
    reds = colormaps["OrRd"](np.linspace(0.5, 0.92, _SHADES))
    return ListedColormap(np.vstack([blues, reds])).with_extremes(over=NO_NUMBER, under="white")


def _draw_cells(axes: Axes, states: NDArray[np.int64], ranks: NDArray[np.int16]) -> None:
    """A cell shows the worst state in it, so that shrinking the map hides no failure."""
    most = states.max(axis=0)
    step = most // _MOST_CELLS + 1
    shape = most // step + 1
    worst = np.full(shape, -1, dtype=np.int16)
    np.maximum.at(worst, tuple((states // step).T), ranks)
    right, top = shape * step.astype(float) - 0.5
    axes.imshow(
        _palette()(worst.T),
        origin="lower",
        extent=(-0.5, right, -0.5, top),
        aspect="auto",
        interpolation="none",
    )
    axes.spines[:].set_position(("outward", 4))  # or they would cover the edge states


def _draw_dots(axes: Axes, states: NDArray[np.int64], ranks: NDArray[np.int16]) -> None:
    order = np.argsort(ranks, kind="stable")  # the worst on top
    axes.scatter(*states[order].T, c=_palette()(ranks[order]), s=22, linewidths=0)
    _spread(axes.xaxis, axes.set_xscale, float(states[:, 0].max()))
    _spread(axes.yaxis, axes.set_yscale, float(states[:, 1].max()))


def _spread(axis: Axis, set_scale: Callable[..., None], most: float) -> None:
    """A sample crowds near 0, so a long axis is made logarithmic."""
    if most > 100:
        set_scale("asinh", linear_width=3)
        powers = range(0, int(math.log10(most)) + 1, 1 + int(math.log10(most)) // 6)
        names = [f"{10**power}" if power < 5 else f"1e{power}" for power in powers]
        axis.set_ticks([0, *(10.0**power for power in powers)], ["0", *names])
        axis.set_ticks([], minor=True)


def _ring_first_failure(axes: Axes, judged: Judged) -> str:
    """Ring the smallest failing state, and return the map's caption."""
    failing = judged.states[judged.failed]
    if not len(failing):
        return "No state fails"
    sizes = failing.sum(axis=1, dtype=float)
    first = min(map(tuple, failing[sizes == sizes.min()].tolist()))
    axes.scatter(*first, s=170, facecolors="none", edgecolors="black", clip_on=False, zorder=3)
    return f"Smallest failing state, ringed: {format_state(first)}"


def _draw_growth(axes: Axes, judged: Judged, scale: _Scale, tolerance: Fraction) -> None:
    sizes, heights = judged.states.sum(axis=1, dtype=float), scale.heights(judged.errors)
    no_number = judged.failed & np.isnan(judged.errors)
    crowded = len(sizes) > _MOST_DOTS
    for chosen, verdict, colour, marker in (
        (~judged.failed, "passed", PASS, "o"),
        (judged.failed & ~no_number, "failed", FAIL, "o"),
        (no_number, "gave no number", NO_NUMBER, "X"),
    ):
        if count := int(chosen.sum()):
            points = sizes[chosen], heights[chosen]
            across, up = _highest(*points) if crowded else points
            style = {"c": colour, "marker": marker, "linewidths": 0, "alpha": 0.75}
            axes.scatter(across, up, s=16, label=f"{count:,} {verdict}", **style)
    axes.axhline(
        scale.pivot if tolerance else scale.low,
        color="#444444",
        linestyle="--",
        linewidth=1,
        label=f"tolerance {label(format_short(tolerance))}",
    )
    margin = 0.04 * (scale.high - scale.low)
    axes.set_ylim(scale.low - margin, scale.high + margin)
    axes.xaxis.set_major_locator(whole_ticks())
    if not crowded:
        _spread(axes.xaxis, axes.set_xscale, float(sizes.max(initial=0)))
    ticks = [t for t in whole_ticks(8).tick_values(scale.low, scale.high) if t <= scale.high]
    ticks = [t for t in ticks if t > scale.low + 1.5 * margin]
    axes.set_yticks([scale.low, *ticks], ["0", *map(POWER_OF_TEN, ticks)])
    axes.set_title("Worst error at each size" if crowded else "Error at each state")
    axes.grid(axis="y", color="#eeeeee")
    axes.set_axisbelow(True)


def _highest(
    sizes: NDArray[np.float64], heights: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    distinct = np.unique(sizes)
    highest = np.full(len(distinct), -np.inf)
    np.maximum.at(highest, np.searchsorted(distinct, sizes), heights)
    return distinct, highest
