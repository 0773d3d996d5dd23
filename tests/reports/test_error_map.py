from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure

from exactgame.numbers.tolerance import Congruence, Tolerance
from exactgame.reports.figures.error_map import Judged, draw_errors
from exactgame.reports.plots import plot_errors

TOLERANCE = Fraction(1, 10**9)


def grid(most, coordinates=2):
    return np.indices((most + 1,) * coordinates).reshape(coordinates, -1).T


def map_of(states, errors, failed):
    figure = Figure(layout="constrained")
    draw_errors(
        figure, Judged(states, np.array(errors), np.array(failed)), Tolerance(TOLERANCE), "xy", ""
    )
    return figure.axes[0]


def hue(colour):
    red, _, blue, _ = colour
    return "red" if red > blue else "blue" if blue > red else "white" if red else "black"


def test_the_verdict_picks_the_hue_even_where_floats_cannot_tell():
    # (0, 0) and (0, 1) are on either side of the tolerance, and round to the same float.
    axes = map_of(grid(1), [1e-9, 1e-9, np.nan, 0], [False, True, True, True])
    hues = [[hue(colour) for colour in row] for row in axes.images[0].get_array()]
    assert hues == [["blue", "black"], ["red", "red"]]  # a row for each y
    assert axes.get_title().endswith("(0, 1)")


def test_a_state_that_was_not_judged_is_blank():
    axes = map_of(grid(1)[1:], [0, 0, 0], [False] * 3)
    assert hue(axes.images[0].get_array()[0, 0]) == "white"
    assert axes.get_title() == "No state fails"


def test_one_failure_among_a_million_states_shows():
    states = grid(1000)
    failed = (states == (701, 302)).all(axis=1)
    axes = map_of(states, np.where(failed, 2e-9, 1e-15), failed)
    cells = axes.images[0].get_array()
    assert np.argwhere(cells[..., 0] > cells[..., 2]).tolist() == [[302 // 4, 701 // 4]]
    assert axes.collections[0].get_offsets().tolist() == [[701, 302]]


@pytest.mark.parametrize(
    ("closeness", "wanted"),
    [
        (Congruence(7), {"equal", "unequal", "mod 7"}),
        (Tolerance(0, TOLERANCE), {"error ÷ allowed", "tolerance 0, relative 1e-9"}),
    ],
)
def test_the_picture_says_what_it_measures(tmp_path, words, closeness, wanted):
    errors = np.array([0, 1, 1, np.nan])
    plot_errors(
        tmp_path / "errors.svg",
        states=grid(1),
        errors=errors,
        failed=errors != 0,
        closeness=closeness,
        coordinates="xy",
        meanings=("rows", "seats"),
        title="",
    )
    assert {*wanted, "x, rows", "x + y", "2 failed"} <= {*words(tmp_path / "errors.svg")}


def test_a_sample_is_drawn_as_dots():
    states = np.array([[0, 0], [1000, 1], [3, 1000]])
    (dots,) = map_of(states, [0, 1e-3, 1e-12], [False, True, False]).collections
    hues = dict(zip(map(tuple, dots.get_offsets()), map(hue, dots.get_facecolors()), strict=True))
    assert hues == {(0, 0): "blue", (1000, 1): "red", (3, 1000): "blue"}


@pytest.mark.parametrize(
    ("states", "errors", "tolerance", "legend"),
    [
        (grid(0), [0], Fraction(0), ["1 passed", "tolerance 0"]),
        (grid(1), [0, 5e-324, 1e308, np.inf], Fraction(0), ["1 passed", "3 failed"]),
        (grid(1), [np.nan] * 4, TOLERANCE, ["4 gave no number", "tolerance 1e-9"]),
        (grid(1), [0, 1, 2, 3], Fraction(1, 10**10000), ["3 failed", "tolerance 1e-10000"]),
        (grid(1), [0, 1, 2, 3], Fraction(10**10000), ["4 passed"]),
        (grid(2, 1), [0, 1, np.nan], TOLERANCE, ["1 passed", "1 failed", "1 gave no number"]),
        (grid(1, 4), [1] * 16, TOLERANCE, ["16 failed", "a + b + c + d"]),
        (np.array([[0, 2**62], [2**62, 2**62]]), [0, 1], TOLERANCE, ["1 passed", "1 failed"]),
        (grid(1)[:0], [], TOLERANCE, ["tolerance 1e-9"]),
    ],
)
def test_extreme_results_are_drawn_and_counted(tmp_path, words, states, errors, tolerance, legend):
    title = "$\\frac$ <&> \x1b[31m \udcff 漢"
    plot_errors(
        tmp_path / "errors.svg",
        states=states,
        errors=np.array(errors, dtype=float),
        failed=np.array([not error <= tolerance for error in errors], dtype=bool),
        closeness=Tolerance(tolerance),
        coordinates="abcd"[: states.shape[1]],
        title=title,
    )
    assert {*legend, "$\\frac$ <&> \ufffd[31m \ufffd 漢"} <= {*words(tmp_path / "errors.svg")}
