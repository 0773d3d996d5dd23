"""`plot`: a picture of a quantity over a range of states."""

import numpy as np
from numpy.typing import NDArray

from exactgame import limits
from exactgame.commands.open_game import open_game
from exactgame.errors import InputError, LimitError
from exactgame.files import PathLike
from exactgame.guess_it.float_solver import float_grid, require_precision
from exactgame.guess_it.limits import DEFAULT_PRECISION, QUANTITIES
from exactgame.numbers.balls import Balls
from exactgame.progress import Progress, silent
from exactgame.recursive.game import Game
from exactgame.recursive.plot_data import PlotData
from exactgame.recursive.selection import select_range
from exactgame.reports.plots import require_plotting

MAX_PLOTTED = 1000  # a picture has no more pixels along a side
_PLOTTED = (*QUANTITIES, "error")

_SLICES = 4
_SHARPNESS = 1e-6  # bounds wider than this share of the largest value could show in the picture
_LARGEST = 1e300  # past it, laying out an axis overflows


def plot(
    output: PathLike,
    *,
    max: int = limits.DEFAULT_MAX,
    of: str = "value",
    precision: str = DEFAULT_PRECISION,
    game: "PathLike | Game | None" = None,
    progress: Progress = silent,
) -> None:
    """Draw "value", "bluff", "call" or the float solver's "error" at every state up to `max`."""
    image_format = require_plotting(output)
    from exactgame.reports.figures.canvas import canvas
    from exactgame.reports.figures.value_map import draw_surface

    data = surface(max=max, of=of, precision=precision, game=game, progress=progress)
    with canvas(output, image_format) as figure:
        draw_surface(figure, data)


def surface(
    *,
    max: int = limits.DEFAULT_MAX,
    of: str = "value",
    precision: str = DEFAULT_PRECISION,
    game: PathLike | Game | None = None,
    progress: Progress = silent,
) -> PlotData:
    """Every state up to `max` that has the quantity; of a third coordinate, a few slices."""
    max = limits.whole_number("--max for a picture", max, most=MAX_PLOTTED)
    require_precision(precision)
    if of not in _PLOTTED:
        raise InputError(f"--of must be one of {', '.join(_PLOTTED)}, not {of!r}")
    if game is not None and of != "value":
        raise InputError(f"only the card game has --of {of}; plot your own game's value instead")
    truth = open_game(game, of="value" if of == "error" else of, progress=progress)
    if len(truth.coordinates) > 3:
        raise LimitError(
            f"a picture shows at most 3 coordinates, and this game has {len(truth.coordinates)}; "
            "list its values with `exactgame table`"
        )
    side = np.array(select_range(truth, max).axes[0], np.int64)
    slices = np.unique(np.arange(_SLICES) * max // (_SLICES - 1))
    axes = (side, side, slices)[: len(truth.coordinates)]
    states = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    balls = truth.balls(states)
    if of == "error":
        values = _errors(float_grid(max, precision).ravel(), balls)
    else:
        values = _sharp_values(balls)
    name = None if game is None else truth.name
    return PlotData(name, of, precision, truth.coordinates, axes, values.reshape([*map(len, axes)]))


def _errors(computed: NDArray[np.floating], true: Balls) -> NDArray[np.float64]:
    """An error within the bounds' own width is no evidence of one, and comes out as 0."""
    lower, _ = (Balls.of_floats(computed) - true).size_bounds()
    return lower


def _sharp_values(balls: Balls) -> NDArray[np.float64]:
    sizes = np.where(abs(balls.high) < _LARGEST, abs(balls.high), np.nan)
    largest = sizes[balls.radius < sizes].max(initial=0) or 1
    return np.where((balls.radius <= _SHARPNESS * largest) & ~np.isnan(sizes), balls.high, np.nan)
