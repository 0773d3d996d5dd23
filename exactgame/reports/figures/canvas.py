"""What all pictures share: their style, their labels, and how they reach a file."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import BinaryIO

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
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "exactgame",  # with no date either, the same data gives the same bytes
    "text.parse_math": False,  # a user's dollar signs are not formulas
}


class Picture(Figure):
    """A figure that shows in Jupyter, though pyplot never sees it."""

    def save(self, stream: BinaryIO, image_format: str) -> None:
        undated = {"CreationDate" if image_format == "pdf" else "Date": None}
        with _our_style():
            self.savefig(stream, format=image_format, metadata=undated)

    def _repr_png_(self) -> bytes:
        self.save(stream := BytesIO(), "png")
        return stream.getvalue()


@contextmanager
def canvas(output: PathLike | None = None, image_format: str = "png") -> Iterator[Picture]:
    """Yield an empty figure, and save it to any `output` once the block has drawn on it."""
    with _our_style():
        figure = Picture()
        yield figure
    if output is not None:
        with replacing(output) as stream:
            figure.save(stream, image_format)


@contextmanager
def _our_style() -> Iterator[None]:
    # Not pyplot, and not the user's matplotlibrc: no window opens and no LaTeX is run.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def axis_names(coordinates: Sequence[str], meanings: Sequence[str]) -> list[str]:
    """Each coordinate's name, with what it counts if that is known."""
    named = zip(map(label, coordinates), meanings, strict=False)
    return [f"{name}, {meaning}" for name, meaning in named] or [*map(label, coordinates)]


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
