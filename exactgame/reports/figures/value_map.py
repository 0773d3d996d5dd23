"""A quantity over the states: a line for one coordinate, a map for two, slices for three.

A strategy has its moves as the last coordinate.
"""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.typing import ColorType
from numpy.typing import NDArray

from exactgame.reports.figures.canvas import axis_names, label, label_map, short_number, whole_ticks
from exactgame.reports.figures.plot_data import PlotData
from exactgame.values.state_value import PLAYERS

_MOST_MARKERS = 61  # more points than this are a plain line
_CUTS = 5
_PANELS_ACROSS = 4
_MOST_NAMED_TICKS = 16
_SHORT_NUMBER = FuncFormatter(lambda value, _: short_number(value))


def draw_values(figure: Figure, data: PlotData) -> None:
    figure.suptitle(label(data.captions.title, 70))
    names = axis_names(data.coordinates, data.meanings)
    if not data.values.size:
        figure.set_size_inches(7.5, 2)
        figure.text(0.5, 0.45, data.captions.if_empty, ha="center")
    elif len(names) == 1:
        figure.set_size_inches(7.5, 4.4)
        axes = figure.subplots()
        _draw_line(axes, data.axes[0], data.values, "#2b7bba", as_dots=bool(data.ticks[0]))
        axes.set(xlabel=names[0], ylabel=data.captions.scale)
        _name_ticks(axes, data, 1)
    elif len(names) == 2:
        _draw_plane(figure, data, names)
    else:
        _draw_slices(figure, data, names)
    if data.blank:
        figure.supxlabel(f"Left blank, as too large or too loosely bounded: {data.blank:,}", size=9)


def _draw_plane(figure: Figure, data: PlotData, names: list[str]) -> None:
    figure.set_size_inches(10.6, 4.4)
    where, beside = figure.subplots(1, 2, width_ratios=[1, 0.95])
    norm = _norm(data)
    image = _draw_map(where, data, data.values, norm)
    label_map(where, *names)
    _name_ticks(where, data, 2)
    where.set_title("Every state")
    if data.captions.contours and min(map(len, data.axes)) > 10:
        _draw_contours(where, data)
    bar = figure.colorbar(image, ax=where, format=_SHORT_NUMBER if data.of == "error" else None)
    bar.ax.set_title("chance" if data.of in PLAYERS else data.of)
    if isinstance(norm, LogNorm):
        beside.set_yscale("log")
        for axis in (bar.ax.yaxis, beside.yaxis):
            few = (norm.vmax or 1) < 100 * (norm.vmin or 1)
            axis.set_major_locator(LogLocator(subs=(1, 2, 5) if few else (1,)))
            axis.set(major_formatter=_SHORT_NUMBER, minor_locator=NullLocator())
    if data.of == "error":
        _draw_growth(beside, data)
    else:
        _draw_cuts(beside, data, names[0])


def _draw_slices(figure: Figure, data: PlotData, names: list[str]) -> None:
    count, norm = len(data.axes[2]), _norm(data)
    across, down = min(count, _PANELS_ACROSS), -(-count // _PANELS_ACROSS)
    figure.set_size_inches(max(6, 1.2 + 2.6 * across), 0.7 + 2.8 * down)
    panels = figure.subplots(down, across, squeeze=False, sharey=True).ravel()
    for index, axes in enumerate(panels[:count]):
        image = _draw_map(axes, data, data.values[:, :, index], norm)
        label_map(axes, names[0], "" if index % across else names[1])
        _name_ticks(axes, data, 2)
        axes.set_title(f"{names[2]} = {label(data.name_of(2, index))}")
    for axes in panels[count:]:
        axes.set_axis_off()
    figure.colorbar(image, ax=panels, shrink=0.8).set_label(data.captions.scale)


def _name_ticks(axes: Axes, data: PlotData, count: int) -> None:
    """On the first `count` axes, where the places stand for something other than their numbers."""
    sides: tuple[Axis, ...] = (axes.xaxis, axes.yaxis)[:count]
    for side, names in zip(sides, data.ticks, strict=False):
        if names:
            places = range(0, len(names), -(-len(names) // _MOST_NAMED_TICKS))
            shown = [label(names[place], 20) for place in places]
            is_crowded = side is axes.xaxis and sum(map(len, shown)) > 24
            side.set_ticks(places, shown)
            for text in side.get_ticklabels() if is_crowded else ():
                text.set(rotation=45, ha="right", rotation_mode="anchor")


def _norm(data: PlotData) -> Normalize:
    """The card game's strategies span orders of magnitude, so their colours are logarithmic."""
    if data.of in PLAYERS:
        return Normalize(0, 1)
    known = data.values[~np.isnan(data.values)]
    if data.of == "error":
        return Normalize(0, known.max() or 1)
    if data.of != "value" and known.size > 1:
        return LogNorm(known.min(), known.max())
    return Normalize(known.min(), known.max()) if known.size else Normalize(0, 1)


def _draw_map(
    axes: Axes, data: PlotData, values: NDArray[np.float64], norm: Normalize
) -> AxesImage:
    across, up = data.axes[:2]
    return axes.imshow(
        values.T,
        cmap="magma_r" if data.of == "error" else "viridis",
        norm=norm,
        origin="lower",
        extent=(across[0] - 0.5, across[-1] + 0.5, up[0] - 0.5, up[-1] + 0.5),
        aspect="equal" if len(across) == len(up) else "auto",
    )


def _draw_contours(axes: Axes, data: PlotData) -> None:
    """The edges are left out, since a quantity may jump there."""
    across, up = (axis[axis > 0] for axis in data.axes)
    values = data.values[-len(across) :, -len(up) :]
    levels = data.captions.contours
    lines = axes.contour(across, up, values.T, levels, colors="white", linewidths=0.7)
    # Left to itself, matplotlib puts labels on the frame, where they are cut off.
    spots = []
    for path in lines.get_paths():
        points = np.asarray(path.vertices)
        clear = points[(abs(points / (across[-1], up[-1]) - 0.5) < 0.46).all(axis=1)]
        if len(clear):
            spots.append(clear[np.argsort(clear[:, 0])[2 * len(clear) // 3]])
    axes.clabel(lines, fmt=short_number, fontsize=8, manual=spots)


def _draw_cuts(axes: Axes, data: PlotData, across_name: str) -> None:
    across, fixed = data.axes[0], label(data.coordinates[1])
    cuts = _cuts(data)
    colours = colormaps["plasma"](np.linspace(0, 0.8, len(cuts)))
    for index, colour in zip(cuts, colours, strict=True):
        name = f"{fixed} = {label(data.name_of(1, index))}"
        _draw_line(
            axes, across, data.values[:, index], tuple(colour), name, as_dots=bool(data.ticks[0])
        )
    _name_ticks(axes, data, 1)
    title = "The moves played most" if data.of in PLAYERS else f"At a fixed {fixed}"
    axes.set(xlabel=across_name, ylabel=data.captions.scale, title=title)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), handlelength=1.2)


def _cuts(data: PlotData) -> NDArray[np.intp]:
    """Places along the second axis. In a range they crowd near its start, where most changes."""
    up = data.axes[1]
    if data.of in PLAYERS:
        return np.sort(np.argsort(-np.nansum(data.values, axis=0), kind="stable")[:_CUTS])
    if data.ticks[1] or up[0] not in (0, 1):
        return np.unique(np.linspace(0, len(up) - 1, _CUTS).round().astype(np.intp))
    spaced = np.geomspace(1, max(up[-1], 1), _CUTS)[:-1]
    rounded = [int(float(f"{level:.0e}")) for level in spaced]
    places: NDArray[np.intp] = np.unique(np.minimum([*rounded, up[-1]], up[-1])) - up[0]
    return places


def _draw_growth(axes: Axes, data: PlotData) -> None:
    across, up = data.axes
    worst = np.zeros(len(across) + len(up) - 1)
    np.maximum.at(worst, np.add.outer(across, up).ravel(), data.values.ravel())
    _draw_line(axes, np.arange(len(worst)), worst, "#b73779")
    axes.set_ylim(0, 1.05 * worst.max() or 1)
    axes.yaxis.set_major_formatter(_SHORT_NUMBER)
    axes.set(xlabel=data.captions.size, ylabel=data.captions.scale)
    axes.set(title=f"Worst at each size; overall about {worst.max():.2g}")


def _draw_line(
    axes: Axes,
    across: NDArray[np.int64],
    values: NDArray[np.float64],
    colour: ColorType,
    name: str = "",
    *,
    as_dots: bool = False,
) -> None:
    """`as_dots` is for places with nothing between them, such as strings."""
    style = "o" if as_dots else "o-" if len(across) <= _MOST_MARKERS else "-"
    size = 6 if as_dots and len(across) <= _MOST_MARKERS else 3
    axes.plot(across, values, style, color=colour, markersize=size, linewidth=1.3, label=name)
    axes.xaxis.set_major_locator(whole_ticks())
    axes.grid(color="#eeeeee")
