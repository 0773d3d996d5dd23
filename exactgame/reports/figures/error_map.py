"""A solver's errors against the tolerance: where they are, and how they grow.

The judge's verdict picks a state's hue, blue or red. The float error picks only the shade.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, ListedColormap, TwoSlopeNorm
from matplotlib.figure import Figure
from matplotlib.scale import AsinhScale
from numpy.typing import NDArray

from exactgame.numbers.tolerance import Closeness
from exactgame.reports.figures.canvas import axis_names, label, label_map, whole_ticks
from exactgame.states import format_state

_PASS, _FAIL, _NO_NUMBER = "#2b7bba", "#d7301f", "#000000"

_MOST_DOTS = 2000  # more states than this are drawn as cells
_MOST_CELLS = 251  # along one side, so that a cell is never smaller than a pixel
_SHADES = 128


class Judged(NamedTuple):
    states: NDArray[Any]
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
        """An error of 0 sits at the bottom, and no number at all above the top."""
        with np.errstate(divide="ignore"):
            logarithms = np.log10(errors).clip(self.low, self.high)
        return np.where(np.isnan(errors), self.high + 2 * self.margin, logarithms)

    @property
    def margin(self) -> float:
        return 0.04 * (self.high - self.low)

    def ticks(self) -> dict[float, str]:
        marks = whole_ticks(8).tick_values(self.low, self.high)
        inside = [round(mark) for mark in marks if self.low + self.margin < mark <= self.high]
        return {self.low: "0"} | {mark: f"1e{mark}" if mark else "1" for mark in inside}


class _EqualOrNot(_Scale):
    """For errors that are only 0 or 1."""

    def ticks(self) -> dict[float, str]:
        return {self.low: "equal", self.high: "unequal"}


class _Measure(NamedTuple):
    """What the plotted errors are, and the line between those that pass and those that fail."""

    name: str
    scale: _Scale
    line: float
    legend: str


def _measure(errors: NDArray[np.float64], closeness: Closeness) -> _Measure:
    legend = label(", ".join(f"{name} {text}" for name, text in closeness.settings.items()), 45)
    if closeness.prime is not None:
        return _Measure("residue", _EqualOrNot(-2, -1, 0), -1, legend)
    name, limit = "error", closeness.absolute
    if closeness.relative:
        name, limit = "error ÷ allowed", Fraction(1)
    scale = _Scale.fitting(errors, limit)
    return _Measure(name, scale, scale.pivot if limit else scale.low, legend)


def draw_errors(
    figure: Figure,
    judged: Judged,
    closeness: Closeness,
    coordinates: Sequence[str],
    title: str,
    meanings: Sequence[str] = (),
) -> None:
    names, measure = axis_names(coordinates, meanings), _measure(judged.errors, closeness)
    if len(names) == 2 and len(judged.states):
        figure.set_size_inches(10, 4.6)
        where, growth = figure.subplots(1, 2, width_ratios=[1, 1.05])
        _draw_map(figure, where, judged, measure, names)
    else:
        figure.set_size_inches(7.5, 4.6)
        growth = figure.subplots()
    _draw_growth(growth, judged, measure)
    growth.set_xlabel(label(" + ".join(map(label, coordinates)), 60))
    figure.suptitle(label(title, 60))
    figure.legend(loc="outside lower center", ncols=4)


def _draw_map(
    figure: Figure, axes: Axes, judged: Judged, measure: _Measure, names: Sequence[str]
) -> None:
    scale = measure.scale
    ranks = _ranks(judged, scale)
    count, box = len(ranks), math.prod(int(most) + 1 for most in judged.states.max(axis=0))
    label_map(axes, *names)
    if count > _MOST_DOTS or 2 * count > box:
        _draw_cells(axes, judged.states, ranks)
    else:
        _draw_dots(axes, judged.states, ranks)
    axes.set_box_aspect(1)
    axes.set_title(_ring_first_failure(axes, judged))
    shades = ScalarMappable(TwoSlopeNorm(scale.pivot, scale.low, scale.high), _palette())
    bar = figure.colorbar(shades, ax=axes, shrink=0.9)
    bar.ax.set_yscale("linear")
    _set_ticks(bar.ax.yaxis, scale.ticks())
    bar.ax.set_title(measure.name)


def _ranks(judged: Judged, scale: _Scale) -> NDArray[np.int16]:
    """Each state's place in the palette. A state that failed is red, whatever its float error."""
    shade = _SHADES * np.interp(scale.heights(judged.errors), scale, (0, 1, 2))
    failing = np.where(np.isnan(judged.errors), 2 * _SHADES, shade.clip(_SHADES, 2 * _SHADES - 1))
    return np.where(judged.failed, failing, shade.clip(0, _SHADES - 1)).astype(np.int16)


def _palette() -> Colormap:
    """Blues for the ranks that pass, reds for those that fail, and black above them."""
    blues = colormaps["Blues"](np.linspace(0.2, 0.75, _SHADES))
    reds = colormaps["OrRd"](np.linspace(0.5, 0.92, _SHADES))
    return ListedColormap(np.vstack([blues, reds])).with_extremes(over=_NO_NUMBER, under="white")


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
    if step.max() > 1 and (failing := ranks >= _SHADES).sum() <= _MOST_DOTS:
        _scatter(axes, states[failing], ranks[failing], area=12)  # a lone cell is easy to miss
    axes.spines[:].set_position(("outward", 4))  # or they would cover the edge states


def _draw_dots(axes: Axes, states: NDArray[np.int64], ranks: NDArray[np.int16]) -> None:
    _scatter(axes, states, ranks, area=22)
    _spread(axes, "x", float(states[:, 0].max()))
    _spread(axes, "y", float(states[:, 1].max()))


def _scatter(axes: Axes, states: NDArray[np.int64], ranks: NDArray[np.int16], area: int) -> None:
    order = np.argsort(ranks, kind="stable")  # the worst on top
    across, up = states[order].T
    axes.scatter(across, up, s=area, c=_palette()(ranks[order]), linewidths=0, clip_on=False)


def _spread(axes: Axes, name: Literal["x", "y"], most: float) -> None:
    """A sample crowds near 0, so a long axis is made logarithmic."""
    if most > 100:
        axis = axes.xaxis if name == "x" else axes.yaxis
        axes.set(
            **{f"{name}scale": AsinhScale(axis, linear_width=3), f"{name}lim": (-1, 1.4 * most)}
        )
        digits = int(math.log10(most)) + 1
        powers = range(0, digits, 1 + digits // 7)
        _set_ticks(axis, {0: "0"} | {10.0**p: f"{10**p}" if p < 5 else f"1e{p}" for p in powers})


def _set_ticks(axis: Axis, ticks: dict[float, str]) -> None:
    axis.set_ticks(list(ticks), ticks.values())
    axis.set_ticks([], minor=True)


def _ring_first_failure(axes: Axes, judged: Judged) -> str:
    """Ring the smallest failing state, and return the map's caption."""
    failing = judged.states[judged.failed]
    if not len(failing):
        return "No state fails"
    sizes = failing.sum(axis=1, dtype=float)
    first = min(map(tuple, failing[sizes == sizes.min()].tolist()))
    axes.plot(
        *first, "ko", markersize=13, fillstyle="none", clip_on=False, scalex=False, scaley=False
    )
    return f"Smallest failing state, ringed: {format_state(first)}"


def _draw_growth(axes: Axes, judged: Judged, measure: _Measure) -> None:
    scale = measure.scale
    sizes, heights = judged.states.sum(axis=1, dtype=float), scale.heights(judged.errors)
    no_number = judged.failed & np.isnan(judged.errors)
    crowded = len(sizes) > _MOST_DOTS
    for chosen, verdict, colour, marker, size in (
        (~judged.failed, "passed", _PASS, "o", 4),
        (judged.failed & ~no_number, "failed", _FAIL, "o", 4),
        (no_number, "gave no number", _NO_NUMBER, "X", 7),
    ):
        if count := int(chosen.sum()):
            points = sizes[chosen], heights[chosen]
            across, up = _highest(*points) if crowded else points
            name = f"{count:,} {verdict}"
            axes.plot(across, up, marker, color=colour, markersize=size, mew=0, label=name)
    axes.axhline(measure.line, color="#444444", linestyle="--", linewidth=1, label=measure.legend)
    ticks = scale.ticks() | ({scale.high + 2 * scale.margin: "none"} if no_number.any() else {})
    _set_ticks(axes.yaxis, ticks)
    axes.set_ylim(scale.low - scale.margin, max(scale.high, *ticks) + scale.margin)
    axes.xaxis.set_major_locator(whole_ticks())
    if not crowded:
        _spread(axes, "x", float(sizes.max(initial=0)))
    where = f"worst {measure.name} at each size" if crowded else f"{measure.name} at each state"
    axes.set_title(where.capitalize())
    axes.grid(axis="y", color="#eeeeee")


def _highest(
    sizes: NDArray[np.float64], heights: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    distinct = np.unique(sizes)
    highest = np.full(len(distinct), -np.inf)
    np.maximum.at(highest, np.searchsorted(distinct, sizes), heights)
    return distinct, highest
