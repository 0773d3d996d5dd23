from fractions import Fraction

import numpy as np
import pytest

from exactgame.commands.plot import plot_data
from exactgame.errors import InputError, LimitError
from exactgame.guess_it import definition
from exactgame.guess_it.float_solver import float_grid


def exact(x, y):
    return Fraction(definition.closed_form(exact, x, y))


@pytest.mark.parametrize(
    ("of", "side", "expected"),
    [  # worked by hand from the stage game; rows are x
        ("value", [0, 1, 2], [[1, 1 / 2, 1 / 3], [1, 1 / 2, 1 / 2], [1, 2 / 3, 5 / 9]]),
        ("bluff", [1, 2], [[1 / 3, 1 / 4], [1 / 2, 1 / 3]]),
        ("call", [1, 2], [[1 / 2, 1 / 2], [1 / 3, 1 / 3]]),
    ],
)
def test_the_card_game(of, side, expected):
    data = plot_data(max=2, of=of)
    assert [axis.tolist() for axis in data.axes] == [side, side]
    np.testing.assert_allclose(data.values, expected, rtol=1e-15)


@pytest.mark.parametrize("precision", ["float32", "float64", "longdouble"])
def test_errors_are_measured_from_the_true_value_not_from_a_float(precision):
    computed = float_grid(4, precision)
    expected = [
        [float(abs(Fraction(*computed[x, y].as_integer_ratio()) - exact(x, y))) for y in range(5)]
        for x in range(5)
    ]
    errors = plot_data(max=4, of="error", precision=precision).values
    np.testing.assert_allclose(errors, expected, rtol=1e-6)


def test_a_third_coordinate_is_sliced(game_file):
    data = plot_data(max=9, game=game_file("a, b, c", "100 * a + 10 * b + c"))
    assert data.coordinates == ("a", "b", "c")
    assert data.axes[2].tolist() == [0, 3, 6, 9]
    assert data.values[1, 2].tolist() == [120, 123, 126, 129]


def test_a_value_past_the_floats_is_left_out(game_file):
    values = plot_data(max=3, game=game_file("n", "10**400 if n == 2 else n")).values
    np.testing.assert_array_equal(values, [0, 1, np.nan, 3])


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"max": 1001}, LimitError, "at most 1,000"),
        ({"max": -1}, InputError, "0 or more"),
        ({"of": "luck"}, InputError, "value, bluff, call, error"),
        ({"precision": "float16"}, InputError, "float32"),
        ({"of": "error", "game": "game.py"}, InputError, "only the card game"),
        ({"of": "bluff", "game": "game.py"}, InputError, "only the card game"),
    ],
)
def test_refusals(options, error, cause):
    with pytest.raises(error, match=cause):
        plot_data(**options)


def test_four_coordinates_are_refused(game_file):
    with pytest.raises(LimitError, match="at most 3 coordinates"):
        plot_data(max=1, game=game_file("a, b, c, d", "0"))


def test_the_states_that_play_reaches_have_their_places(game_file):
    data = plot_data(
        start=(2, 0), game=game_file("n, x", "f(n - 1, x - 1) + f(n - 1, x + 1) if n else x")
    )
    assert [axis.tolist() for axis in data.axes] == [[0, 1, 2], [-2, -1, 0, 1, 2]]
    assert (data.values[0, 0], data.values[1, 3], data.blank) == (-2, 2, 0)
    assert np.isnan(data.values).sum() == 15 - 6


def test_a_coordinate_that_is_no_integer_has_named_places(game_file):
    data = plot_data(states=["b", (1, 2), "a"], game=game_file("s", "len(s) + (s == 'b')"))
    assert (data.ticks, data.values.tolist()) == ((("a", "b", "(1, 2)"),), [1, 2, 2])


def test_a_fixed_coordinate_has_no_axis(game_file):
    four = game_file("a, b, c, d", "1000 * a + 100 * b + 10 * c + d")
    data = plot_data(max=(2, 1), fix={"a": -7, "c": 5}, game=four)
    assert (data.coordinates, data.values[2, 1]) == (("b", "d"), -7000 + 251)
    assert data.captions.title.endswith("with a = -7, c = 5")
    cards = plot_data(max=2, fix={"y": 2}, of="bluff")
    assert (cards.meanings, cards.values.tolist()[-1]) == (("the mover's cards",), 1 / 3)


def test_a_strategy_has_an_axis_of_moves(game_file):
    # Against diag(1, n), the first row is played with chance n/(n + 1).
    game = game_file("n", "[[1, 0], [0, n]] if n > 1 else [[0]] if n else 0")
    data = plot_data(max=3, of="row", game=game)
    assert (data.coordinates, data.ticks[1]) == (("n", "move"), ("1", "2"))
    assert data.axes[0].tolist() == [1, 2, 3]
    assert data.values == pytest.approx(np.array([[1, 0], [2 / 3, 1 / 3], [0.75, 0.25]]), abs=1e-6)


def test_a_strategy_that_no_picture_holds_is_refused(game_file):
    with pytest.raises(LimitError, match=r"at most 2 coordinates.*--fix"):
        plot_data(of="row", game=game_file("a, b, c", "[[0]]"))
    with pytest.raises(LimitError, match="at most 24 moves"):
        plot_data(max=0, of="column", game=game_file("a, b", "[[0] * 25]"))
    with pytest.raises(InputError, match="is for --game"):
        plot_data(of="row")
