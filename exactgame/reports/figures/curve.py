"""A value against a parameter, with its break points."""

import numpy as np
from flint import fmpq
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from exactgame.errors import LimitError
from exactgame.numbers.algebraic import Algebraic
from exactgame.numbers.rational_function import RationalFunction
from exactgame.reports.figures.canvas import label
from exactgame.states import format_state
from exactgame.values.value_formula import BreakPoint, Piece, ValueFormula

_COLOUR = "#2b7bba"
_POINTS, _LEAST_POINTS = 600, 8  # of the whole curve, and of one piece
_LARGEST = 10**300  # past it, laying out an axis overflows
_BITS = 128


def draw_curve(figure: Figure, answer: ValueFormula) -> None:
    figure.set_size_inches(7.5, 4.4)
    figure.suptitle(label(f"The value of {answer.game}", 70))
    axes, pieces = figure.subplots(), answer.pieces
    low, high = _near(pieces[0].start), _near(pieces[-1].end)
    if max(-low, high) > _LARGEST:
        raise LimitError("a picture shows a symbol only between -1e300 and 1e300")
    heights = [height for piece in pieces for height in _draw_piece(axes, piece, high - low)]
    for point, *sides in zip(answer.break_points, pieces, pieces[1:], strict=False):
        _draw_break(axes, point, sides)
    ends = [(piece, end) for piece in pieces for end in (piece.start, piece.end)]
    if any(_is_pole(*end) for end in ends) and not np.isnan(heights).all():
        least, most = np.nanpercentile(heights, [5, 95])  # or the pole would flatten all the rest
        if least < most:
            axes.set_ylim(1.2 * least - 0.2 * most, 1.2 * most - 0.2 * least)
    axes.set(xlabel=label(answer.name), ylabel=label(f"f{format_state(answer.state)}"))
    axes.set_xlim(float(low), float(high))
    axes.grid(color="#eeeeee")


def _draw_piece(axes: Axes, piece: Piece, whole_width: fmpq) -> list[float]:
    """Each point is calculated exactly: in floats, a long formula's terms would cancel."""
    low, high = _near(piece.start), _near(piece.end)
    steps = max(int((_POINTS * (high - low) / whole_width).ceil()), _LEAST_POINTS)
    first, last = _is_pole(piece, piece.start), steps - _is_pole(piece, piece.end)
    places = [low + (high - low) * step / steps for step in range(first, last + 1)]
    heights = [_height(piece.function, x) for x in places]
    axes.plot(list(map(float, places)), heights, color=_COLOUR, linewidth=1.5)
    return heights


def _draw_break(axes: Axes, point: BreakPoint, sides: list[Piece]) -> None:
    """A full dot is the value, and a ring is the end of a piece that does not have it."""
    x = _near(point.place)
    axes.axvline(float(x), color="#bbbbbb", linewidth=0.7, linestyle=":", zorder=1)
    rings = [s.function for s in sides if not (point.is_on(s) or _is_pole(s, point.place))]
    dots = [] if point.function is None else [point.function]
    for functions, fill in ((rings, "white"), (dots, _COLOUR)):
        for function in functions:
            axes.plot(float(x), _height(function, x), "o", color=_COLOUR, mfc=fill, markersize=4.5)


def _is_pole(piece: Piece, end: Algebraic) -> bool:
    return end.sign_of(piece.function.denominator) == 0


def _near(number: Algebraic) -> fmpq:
    return number.bounds(_BITS)[0]


def _height(function: RationalFunction, x: fmpq) -> float:
    if function.denominator(x) == 0 or abs(value := function(x)) > _LARGEST:
        return np.nan
    return float(value)
