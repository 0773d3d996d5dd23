"""`plot`: a picture of a quantity or a strategy over the chosen states."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from exactgame import limits
from exactgame.commands.open_game import GameLike, Parameters, open_game
from exactgame.commands.value_formula import find_formula
from exactgame.errors import InputError, LimitError
from exactgame.files import PathLike
from exactgame.guess_it.captions import card_captions
from exactgame.guess_it.float_solver import float_grid, require_precision
from exactgame.guess_it.limits import DEFAULT_PRECISION, QUANTITIES
from exactgame.numbers.balls import Balls
from exactgame.progress import Progress, silent
from exactgame.reports.figures.layout import MAX_PLOTTED, lay_out, strategy_data
from exactgame.reports.figures.plot_data import PlotData
from exactgame.reports.plots import require_matplotlib, require_plotting
from exactgame.rules.symbols import SymbolsLike
from exactgame.states import Selection, State
from exactgame.values.captions import Captions
from exactgame.values.game_values import GameValues
from exactgame.values.selection import (
    FixLike,
    MaxLike,
    StateLike,
    StatesLike,
    bounds_of,
    select,
    select_range,
    state_of,
    unless_chosen,
)
from exactgame.values.state_value import PLAYERS
from exactgame.values.tabulate import strategy_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PLOTTED = (*QUANTITIES, "error", *PLAYERS)

_CHANCE_DIGITS = 6
_SHARPNESS = 1e-6  # bounds wider than this share of the largest value could show in the picture
_LARGEST = 1e300  # past it, laying out an axis overflows


def plot(
    output: PathLike | None = None,
    *,
    max: MaxLike = limits.DEFAULT_MAX,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    of: str = "value",
    precision: str = DEFAULT_PRECISION,
    game: GameLike | None = None,
    set: Parameters | None = None,
    symbol: SymbolsLike | None = None,
    progress: Progress = silent,
) -> "Figure | None":
    """Draw a quantity at every state up to `max`, or at the states chosen as for `table`.

    `of` is "value"; for the card game also "bluff", "call" or the float solver's "error"; and for
    a user's game also "row" or "column", which is that player's strategy.
    With `symbol`, it draws the value at the state `start` against that parameter.
    Without an `output` file, the result is the matplotlib figure.
    """
    image_format = "png" if output is None else require_plotting(output)
    require_matplotlib()
    from exactgame.reports.figures.canvas import canvas
    from exactgame.reports.figures.curve import draw_curve
    from exactgame.reports.figures.value_map import draw_values

    chosen: dict[str, Any] = {"max": max, "states": states, "start": start, "fix": fix}
    if not symbol:
        data = plot_data(
            of=of, precision=precision, game=game, set=set, progress=progress, **chosen
        )
        draw = partial(draw_values, data=data)
    elif max != limits.DEFAULT_MAX or states is not None or fix or of != "value":
        raise InputError("--symbol draws one state's value; drop --max, --states, --fix and --of")
    else:
        state_in = partial(_state_of_curve, start)
        answer = find_formula(state_in, symbol, game, set, limits.DEFAULT_DIGITS, progress)
        draw = partial(draw_curve, answer=answer)
    with canvas(output, image_format) as figure:
        draw(figure)
    return figure if output is None else None


def plot_data(
    *,
    max: MaxLike = limits.DEFAULT_MAX,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    of: str = "value",
    precision: str = DEFAULT_PRECISION,
    game: GameLike | None = None,
    set: Parameters | None = None,
    progress: Progress = silent,
) -> PlotData:
    """Every chosen state that has the quantity; of a third coordinate, a few slices."""
    require_precision(precision)
    _require_quantity(of, is_own=game is not None)
    if of == "error" and (states is not None or fix):
        raise InputError("--of error is drawn over a whole range; drop --states and --fix")
    values = open_game(game, set, of=of if of in QUANTITIES else "value", progress=progress)
    selection = _select(values, of, unless_chosen(max, states, start), states, start, fix)
    held = f", with {selection.held}" if selection.fixed else ""
    if of in PLAYERS:
        table = strategy_table(values, selection, of, _CHANCE_DIGITS, decimals=True)
        return strategy_data(table, Captions(f"The {of} player in {values.name}{held}", "chance"))
    layout = lay_out(selection, values.coordinates)
    balls = values.balls(layout.states)
    if of == "error":
        computed = float_grid(int(layout.states.max()), precision)[tuple(layout.states.T)]
        drawn = _errors(computed, balls)
    else:
        drawn = _sharp_values(balls)
    own = Captions(f"The value of {values.name}", of)
    captions = card_captions(of, precision) if game is None else own
    if selection.listed is not None:  # contours need a whole range
        captions = captions._replace(title=captions.title + held, contours=())
    return layout.data(captions, of, selection.unfixed(values.meanings), drawn)


def _state_of_curve(start: StateLike | None, game: GameValues) -> State:
    if start is None and game.coordinates:
        names = " ".join(game.coordinates)
        raise InputError(f"--symbol draws one state's value; give its {names} (in Python, start=)")
    return () if start is None else state_of(game, start)


def _require_quantity(of: str, *, is_own: bool) -> None:
    if of not in _PLOTTED:
        raise InputError(f"--of must be one of {', '.join(_PLOTTED)}, not {of!r}")
    if is_own and of not in ("value", *PLAYERS):
        raise InputError(f"only the card game has --of {of}; plot your own game's value instead")
    if not is_own and of in PLAYERS:
        raise InputError(f"--of {of} is for --game; the card game has --of bluff and --of call")


def _select(
    game: GameValues,
    of: str,
    max: MaxLike | None,
    states: StatesLike | None,
    start: StateLike | None,
    fix: FixLike | None,
) -> Selection:
    """What no picture could show is refused before any work."""
    fixed = select(game, max=game.least, fix=fix).fixed if fix else ()
    free, most = len(game.coordinates) - len(fixed), 2 if of in PLAYERS else 3
    if free > most:
        raise LimitError(
            f"a picture{' of a strategy' * (of in PLAYERS)} shows at most {most} coordinates, and "
            f"this game has {free}{' more' * bool(fixed)}; hold the others with --fix NAME=VALUE"
        )
    if max is not None and states is None and start is None:
        for bound in bounds_of(game, max, [held.name for held in fixed]):
            limits.whole_number("--max for a picture", bound, most=MAX_PLOTTED)
        if free and not fixed:
            return select_range(game, max)  # with no state, the picture says so
    return select(game, max=max, states=states, start=start, fix=fix)


def _errors(computed: NDArray[np.floating], true: Balls) -> NDArray[np.float64]:
    """An error within the bounds' own width is no evidence of one, and comes out as 0."""
    lower, _ = (Balls.of_floats(computed) - true).size_bounds()
    return lower


def _sharp_values(balls: Balls) -> NDArray[np.float64]:
    sizes = np.where(abs(balls.high) < _LARGEST, abs(balls.high), np.nan)
    largest = sizes[balls.radius < sizes].max(initial=0) or 1
    return np.where((balls.radius <= _SHARPNESS * largest) & ~np.isnan(sizes), balls.high, np.nan)
