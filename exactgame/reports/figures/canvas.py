"""What all pictures share: their style, their labels, and how they reach a file."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from exactgame.files import PathLike, replacing

_STYLE = {
    "axes.edgecolor": "#888888",
    "axes.formatter.useoffset": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.constrained_layout.use": True,
    "figure.dpi": 120,
    "figure.titlesize": 12,
    "figure.titleweight": "bold",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "exactgame",  # with no date either, the same data gives the same bytes
    "text.parse_math": False,  # a user's dollar signs are not formulas
}


@contextmanager
def canvas(output: PathLike, image_format: str) -> Iterator[Figure]:
    """Yield an empty figure, and save it once the block has drawn on it."""
    # Not pyplot, and not the user's matplotlibrc: no window opens and no LaTeX is run.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure()
        yield figure
        with replacing(output) as stream:
            figure.savefig(stream, format=image_format, metadata={"Date": None})


def label(text: str, width: int = 30) -> str:
    """Someone's text on one short line, without the characters that XML forbids."""
    line = "".join(c if c.isprintable() else "\ufffd" for c in " ".join(text.split()))
    return line if len(line) <= width else line[: width - 1] + "…"


def short_number(value: float) -> str:
    """A tick's label, spelled as the reports spell numbers: `0.02`, `5e-7`."""
    return f"{value:.3g}".replace("e-0", "e-")


def whole_ticks(count: int = 6) -> MaxNLocator:
    return MaxNLocator(count, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


def label_map(axes: Axes, across: str, up: str) -> None:
    """Name the axes of a map over two coordinates."""
    axes.set(xlabel=across, ylabel=up)
    axes.xaxis.set_major_locator(whole_ticks())
    axes.yaxis.set_major_locator(whole_ticks())
