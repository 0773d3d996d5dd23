"""Pictures, as PNG, SVG or PDF. matplotlib is optional, so it is loaded only to draw."""

import importlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from exactgame.errors import ExactGameError, InputError
from exactgame.files import PathLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.formats.claims import States
    from exactgame.numbers.tolerance import Closeness


def require_plotting(output: PathLike) -> str:
    """Return the picture's format, or refuse before any work what could not be drawn or saved."""
    path = Path(output)
    image_format = path.suffix.lower().removeprefix(".")
    if image_format not in ("pdf", "png", "svg"):
        name = os.fspath(output)
        raise InputError(f"a picture's name must end in .pdf, .png or .svg, unlike {name!r}")
    if path.is_dir() or not path.parent.is_dir():
        cause = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise InputError(f"cannot write {os.fspath(output)!r}: {cause}")
    require_matplotlib()
    return image_format


def require_matplotlib() -> None:
    try:
        importlib.import_module("matplotlib")
    except ImportError:
        raise ExactGameError(
            "pictures need matplotlib: run `pip install matplotlib`,\n"
            'or `pip install ".[plot]"` in exactgame\'s source folder'
        ) from None


def plot_errors(
    output: PathLike,
    *,
    states: "States",
    errors: "NDArray[np.float64]",
    failed: "NDArray[np.bool_]",
    closeness: "Closeness",
    coordinates: Sequence[str],
    title: str,
    meanings: Sequence[str] = (),
) -> None:
    """Map a solver's errors against the tolerance.

    `states` has a row a state, and `errors` is as in `ErrorMap`.
    """
    image_format = require_plotting(output)
    from exactgame.judge.states import are_natural, sizes_of
    from exactgame.reports.figures.canvas import canvas
    from exactgame.reports.figures.error_map import Judged, draw_errors

    if not are_natural(states):  # they have no place on a map, but each has a size
        states, coordinates, meanings = sizes_of(states), ["the state's size"], ()
    with canvas(output, image_format) as figure:
        judged = Judged(states, abs(errors), failed)
        draw_errors(figure, judged, closeness, coordinates, title, meanings)
