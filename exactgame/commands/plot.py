"""`plot`: a picture of a quantity over a range of states."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from exactgame import limits
from exactgame.commands.open_game import GameLike, Parameters, open_game
from exactgame.errors import InputError, LimitError
from exactgame.files import PathLike
from exactgame.guess_it.captions import card_captions
from exactgame.guess_it.float_solver import float_grid, require_precision
from exactgame.guess_it.limits import DEFAULT_PRECISION, QUANTITIES
from exactgame.numbers.balls import Balls
from exactgame.progress import Progress, silent
from exactgame.reports.figures.plot_data import PlotData
from exactgame.reports.plots import require_matplotlib, require_plotting
from exactgame.values.captions import Captions
from exactgame.values.game_values import GameValues
from exactgame.values.selection import MaxLike, bounds_of, select_range

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PLOTTED = 1000  # a picture has no more pixels along a side
_PLOTTED = (*QUANTITIES, "error")

_SLICES = 4
_SHARPNESS = 1e-6  # bounds wider than this share of the largest value could show in the picture
_LARGEST = 1e300  # past it, laying out an axis overflows


def plot(
    output: PathLike | None = None,
    *,
    max: MaxLike = limits.DEFAULT_MAX,
    of: str = "value",
    precision: str = DEFAULT_PRECISION,
    game: GameLike | None = None,
    set: Parameters | None = None,
    progress: Progress = silent,
) -> "Figure | None":
    """Draw "value", "bluff", "call" or the float solver's "error" at every state up to `max`.

    Without an `output` file, the result is the matplotlib figure.
    """
    image_format = "png" if output is None else require_plotting(output)
    require_matplotlib()
    from exactgame.reports.figures.canvas import canvas
    from exactgame.reports.figures.value_map import draw_values

    data = plot_data(max=max, of=of, precision=precision, game=game, set=set, progress=progress)
    with canvas(output, image_format) as figure:
        draw_values(figure, data)
    return figure if output is None else None


def plot_data(
    *,
    max: MaxLike = limits.DEFAULT_MAX,
    of: str = "value",
    precision: str = DEFAULT_PRECISION,
    game: GameLike | None = None,
    set: Parameters | None = None,
    progress: Progress = silent,
) -> PlotData:
    """Every state up to `max` that has the quantity; of a third coordinate, a few slices."""
    require_precision(precision)
    if of not in _PLOTTED:
        raise InputError(f"--of must be one of {', '.join(_PLOTTED)}, not {of!r}")
    if game is not None and of != "value":
        raise InputError(f"only the card game has --of {of}; plot your own game's value instead")
    values = open_game(game, set, of="value" if of == "error" else of, progress=progress)
    axes = _axes(values, max)
    states = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    balls = values.balls(states)
    if of == "error":
        computed = float_grid(int(states.max()), precision)[tuple(states.T)]
        drawn = _errors(computed, balls)
    else:
        drawn = _sharp_values(balls)
    own = Captions(f"The value of {values.name}", of)
    captions = card_captions(of, precision) if game is None else own
    grid = drawn.reshape([*map(len, axes)])
    return PlotData(captions, of, values.coordinates, values.meanings, axes, grid)


def _axes(game: GameValues, max: MaxLike) -> tuple[NDArray[np.int64], ...]:
    if len(game.coordinates) > 3:
        raise LimitError(
            f"a picture shows at most 3 coordinates, and this game has {len(game.coordinates)}; "
            "list its values with `exactgame table`"
        )
    for bound in bounds_of(game, max, {}):
        limits.whole_number("--max for a picture", bound, most=MAX_PLOTTED)
    axes = [np.array(axis, np.int64) for axis in select_range(game, max).axes]
    slices = [np.unique(np.arange(_SLICES) * axis[-1] // (_SLICES - 1)) for axis in axes[2:]]
    return (*axes[:2], *slices)


def _errors(computed: NDArray[np.floating], true: Balls) -> NDArray[np.float64]:
    """An error within the bounds' own width is no evidence of one, and comes out as 0."""
    lower, _ = (Balls.of_floats(computed) - true).size_bounds()
    return lower


def _sharp_values(balls: Balls) -> NDArray[np.float64]:
    sizes = np.where(abs(balls.high) < _LARGEST, abs(balls.high), np.nan)
    largest = sizes[balls.radius < sizes].max(initial=0) or 1
    return np.where((balls.radius <= _SHARPNESS * largest) & ~np.isnan(sizes), balls.high, np.nan)
