"""A quantity over the states: a line for one coordinate, a map for two, slices for three."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.typing import ColorType
from numpy.typing import NDArray

from exactgame.recursive.plot_data import PlotData
from exactgame.reports.figures.canvas import label, label_map, short_number, whole_ticks

_CARD_TITLES = {
    "value": "The mover's chance to win, with x cards against y",
    "bluff": "How often the mover bluffs, with x cards against y",
    "call": "How often the opponent believes a mover with x cards against y",
    "error": "Error of the {precision} solver, with x cards against y",
}
_MOST_MARKERS = 61  # more points than this are a plain line
_CUTS = 5
_VALUE_LEVELS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
_STRATEGY_LEVELS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_SHORT_NUMBER = FuncFormatter(lambda value, _: short_number(value))


def draw_surface(figure: Figure, surface: PlotData) -> None:
    if surface.game is None:
        figure.suptitle(_CARD_TITLES[surface.of].format(precision=surface.precision))
    else:
        figure.suptitle(f"The value of {label(surface.game, 50)}")
    names = [label(name) for name in surface.coordinates]
    if not surface.values.size:
        note = f"Nobody can {surface.of} until both hands hold a card: try --max 1 or more."
        figure.set_size_inches(7.5, 2)
        figure.text(0.5, 0.45, note, ha="center")
    elif len(names) == 1:
        figure.set_size_inches(7.5, 4.4)
        axes = figure.subplots()
        _draw_line(axes, surface.axes[0], surface.values, "#2b7bba")
        axes.set(xlabel=names[0], ylabel=surface.of)
    elif len(names) == 2:
        _draw_plane(figure, surface, names)
    else:
        _draw_slices(figure, surface, names)
    if blank := int(np.isnan(surface.values).sum()):
        figure.supxlabel(f"Left blank, as too large or too loosely bounded: {blank:,}", size=9)


def _draw_plane(figure: Figure, surface: PlotData, names: list[str]) -> None:
    figure.set_size_inches(10, 4.4)
    where, beside = figure.subplots(1, 2, width_ratios=[1, 0.95])
    norm = _norm(surface)
    image = _draw_map(where, surface, surface.values, norm)
    label_map(where, *names)
    where.set_title("Every state")
    if surface.game is None and surface.of != "error" and len(surface.axes[0]) > 10:
        _draw_contours(where, surface)
    bar = figure.colorbar(image, ax=where, format=_SHORT_NUMBER if surface.of == "error" else None)
    bar.ax.set_title(surface.of)
    if isinstance(norm, LogNorm):
        beside.set_yscale("log")
        for axis in (bar.ax.yaxis, beside.yaxis):
            few = (norm.vmax or 1) < 100 * (norm.vmin or 1)
            axis.set_major_locator(LogLocator(subs=(1, 2, 5) if few else (1,)))
            axis.set(major_formatter=_SHORT_NUMBER, minor_locator=NullLocator())
    if surface.of == "error":
        _draw_growth(beside, surface)
    else:
        _draw_cuts(beside, surface, names)


def _draw_slices(figure: Figure, surface: PlotData, names: list[str]) -> None:
    levels, norm = surface.axes[2], _norm(surface)
    figure.set_size_inches(max(6, 1.2 + 2.6 * len(levels)), 3.5)
    panels = figure.subplots(1, len(levels), squeeze=False, sharey=True)[0]
    for index, (axes, level) in enumerate(zip(panels, levels, strict=True)):
        image = _draw_map(axes, surface, surface.values[:, :, index], norm)
        label_map(axes, names[0], "" if index else names[1])
        axes.set_title(f"{names[2]} = {level}")
    figure.colorbar(image, ax=panels, shrink=0.8).ax.set_title(surface.of)


def _norm(surface: PlotData) -> Normalize:
    """Strategies span orders of magnitude, so their colours are logarithmic."""
    known = surface.values[~np.isnan(surface.values)]
    if surface.of == "error":
        return Normalize(0, known.max() or 1)
    if surface.of != "value" and known.size > 1:
        return LogNorm(known.min(), known.max())
    return Normalize(known.min(), known.max()) if known.size else Normalize(0, 1)


def _draw_map(
    axes: Axes, surface: PlotData, values: NDArray[np.float64], norm: Normalize
) -> AxesImage:
    side = surface.axes[0]
    start, end = side[0] - 0.5, side[-1] + 0.5
    return axes.imshow(
        values.T,
        cmap="magma_r" if surface.of == "error" else "viridis",
        norm=norm,
        origin="lower",
        extent=(start, end, start, end),
    )


def _draw_contours(axes: Axes, surface: PlotData) -> None:
    """For the card game only, which is smooth away from its edges."""
    inside = surface.axes[0] > 0
    side, values = surface.axes[0][inside], surface.values[np.ix_(inside, inside)]
    levels = _VALUE_LEVELS if surface.of == "value" else _STRATEGY_LEVELS
    lines = axes.contour(side, side, values.T, levels, colors="white", linewidths=0.7)
    # Left to itself, matplotlib puts labels on the frame, where they are cut off.
    spots = []
    for path in lines.get_paths():
        points = np.asarray(path.vertices)
        clear = points[(abs(points / side[-1] - 0.5) < 0.46).all(axis=1)]
        if len(clear):
            spots.append(clear[np.argsort(clear[:, 0])[2 * len(clear) // 3]])
    axes.clabel(lines, fmt=short_number, fontsize=8, manual=spots)


def _draw_cuts(axes: Axes, surface: PlotData, names: list[str]) -> None:
    side = surface.axes[0]
    spaced = np.geomspace(1, max(side[-1], 1), _CUTS)[:-1]
    rounded = [int(float(f"{level:.0e}")) for level in spaced]
    levels = np.unique(np.minimum([*rounded, side[-1]], side[-1]))
    colours = colormaps["plasma"](np.linspace(0, 0.8, len(levels)))
    for level, colour in zip(levels, colours, strict=True):
        cut = surface.values[:, level - side[0]]
        _draw_line(axes, side, cut, tuple(colour), f"{names[1]} = {level}")
    axes.set(xlabel=names[0], title=f"At a fixed {names[1]}")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), handlelength=1.2)


def _draw_growth(axes: Axes, surface: PlotData) -> None:
    across, up = surface.axes
    worst = np.zeros(2 * len(across) - 1)
    np.maximum.at(worst, np.add.outer(across, up).ravel(), surface.values.ravel())
    _draw_line(axes, np.arange(len(worst)), worst, "#b73779")
    axes.set_ylim(0, 1.05 * worst.max() or 1)
    axes.yaxis.set_major_formatter(_SHORT_NUMBER)
    axes.set(xlabel="x + y", title=f"Worst at each size; overall about {worst.max():.2g}")


def _draw_line(
    axes: Axes,
    across: NDArray[np.int64],
    values: NDArray[np.float64],
    colour: ColorType,
    name: str = "",
) -> None:
    marker = "o" if len(across) <= _MOST_MARKERS else ""
    axes.plot(across, values, color=colour, marker=marker, markersize=3, linewidth=1.3, label=name)
    axes.xaxis.set_major_locator(whole_ticks())
    axes.grid(color="#eeeeee")
