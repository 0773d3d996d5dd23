"""Labelled games from Python. [[3, -1], [-2, 1]] has the value (3 - 2) / (3 + 1 + 1 + 2) = 1/7."""

import io
from fractions import Fraction

import pandas as pd
import pytest

from exactgame import InputError, certify, solve

GAME, UD, LR = [[3, -1], [-2, 1]], ("U", "D"), ("L", "R")
LINES = [["U", "L", 3], ["U", "R", -1], ["D", "L", -2], ["D", "R", 1]]


def csv(text):
    return pd.read_csv(io.StringIO(text))


GIVEN = [
    (pd.DataFrame(GAME), {}, None, None),
    (pd.DataFrame(GAME, UD, LR), {}, UD, LR),
    (pd.DataFrame(GAME, UD, LR), {"labels": "both"}, UD, LR),
    (pd.DataFrame(GAME, [5, 7], [1, 2]), {}, ("5", "7"), ("1", "2")),
    (pd.DataFrame([[3, None], [-2, 1]], UD, dtype="Int64"), {"blank": -1}, UD, None),
    (csv("me,L,R\nU,3,-1\nD,-2,1"), {}, UD, LR),
    (csv(",L,R\n0,3,-1\n1,-2,1"), {}, ("0", "1"), LR),
    (csv("price,L,R\n5,3,-1\n7,-2,1"), {"labels": "both"}, ("5", "7"), LR),
    (pd.DataFrame(LINES, [7, 8, 9, 10], ["me", "you", "gain"]), {"pairs": True}, UD, LR),
    (LINES, {"pairs": True}, UD, LR),
    ([[None, *LR], ["U", 3, -1], ["D", -2, 1]], {"labels": "both"}, UD, LR),
    ([[3, None], [-2, 1]], {"blank": -1}, None, None),
    ({"U": {"L": 3, "R": -1}, "D": {"R": 1, "L": -2}}, {}, UD, LR),
    ({"U": {"L": 3, "R": -1}, "D": {"L": -2}}, {"blank": 1}, UD, LR),
    ({(row, column): payoff for row, column, payoff in LINES}, {}, UD, LR),
    ({"U": GAME[0], "D": GAME[1]}, {}, UD, None),
]


@pytest.mark.parametrize(("game", "options", "left", "top"), GIVEN)
def test_labels_come_with_the_game(game, options, left, top):
    solution = solve(game, **options)
    assert (solution.value, solution.row[0]) == (Fraction(1, 7), Fraction(3, 7))
    assert (solution.heading.row_labels, solution.heading.column_labels) == (left, top)
    assert certify(game, solution, **options).shape == solution.shape == (2, 2)


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_labelled_chances_go_by_their_labels(kind):
    game = pd.DataFrame([*GAME, [-9, -9]], [*UD, "never"], LR)
    column = kind({"R": "5/7", "L": "2/7"})  # each row then earns 1/7
    assert certify(game, {"row": kind({"D": "4/7", "U": "3/7"}), "column": column}).ok
    assert not certify(game, {"row": kind({"D": "3/7", "U": "4/7"}), "column": column}).ok


def test_chances_with_other_labels_go_by_position_only_in_a_series():
    game, column = pd.DataFrame(GAME, [1, 0], LR), pd.Series({"a": "2/7", "b": "5/7"})
    assert certify(game, {"row": pd.Series(["3/7", "4/7"]), "column": column}).ok
    with pytest.raises(InputError, match="name its strategies by the game's labels"):
        certify(game, {"row": ["3/7", "4/7"], "column": dict(column)})


def test_a_column_of_long_integers_is_not_rounded_beside_floats():
    assert solve(pd.DataFrame({"a": [2**60 + 1], "b": [2.0**61]})).value == 2**60 + 1


def test_a_first_column_that_may_be_labels_gets_a_note():
    assert 'labels="both"' in solve(csv("price,L,R\n5,3,-1\n7,-2,1")).heading.notes[0]


def test_words_in_a_small_frame_are_symbols():
    assert solve(pd.DataFrame({"L": ["a", "b"], "R": [0, 1]})).symbols == ("a", "b")


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (pd.DataFrame([[3, None], [-2, 1]], UD, LR), "row 1, column 2: the cell is blank"),
        (pd.DataFrame(LINES), "give --pairs"),
        (pd.DataFrame(), "empty"),
        ({}, "empty"),
        ({"U": {"L": 3, "R": "?"}}, "row 'U', column 'R': '.' is not a number"),
        ({"U": {"L": 3}, "D": {"R": 1}}, "row 'U' and column 'R' has no"),
        ({"U": {"L": 3}, "D": {}}, "row 'D' has no payoffs"),
        ({"U": 3}, "row 1 of the game must be a list"),
    ],
)
def test_bad_labelled_games_are_refused(game, message):
    with pytest.raises(InputError, match=message):
        solve(game)
