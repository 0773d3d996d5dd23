"""In both kinds of file the first player's strategy varies fastest."""

from fractions import Fraction

import pytest

from exactgame.errors import InputError
from exactgame.formats.games import read_game

PAYOFFS = 'NFG 1 D "" { "A" "B" } { 2 3 }\n1 1  2 0  3 -1\n4 -2  1/2 1.5  6e0 -4\n'
OUTCOMES = r"""NFG 1 R "The \"duel\"" { "A" "B" }
{ { "up" "down" } { "a }" "b" "c" } } "a comment"
{ { "win" 1, -1 }
  { "lose" -2 2 } }
1 2 0 1 2 2
"""


def test_a_list_of_payoffs(saved):
    game = read_game(saved(PAYOFFS))
    assert game.cells == [[1, 3, Fraction(1, 2)], [2, 4, 6]]
    assert (game.heading.constant, game.heading.title, game.heading.row_labels) == (2, None, None)
    assert game.place(1, 1).endswith("line 3, row 2, column 2")


def test_a_list_of_outcomes(saved):
    game = read_game(saved(OUTCOMES))
    assert game.cells == [[1, 0, -2], [-2, 1, -2]]
    assert (game.heading.constant, game.heading.title) == (0, 'The "duel"')
    assert (game.heading.row_labels, game.heading.column_labels) == (
        ("up", "down"),
        ("a }", "b", "c"),
    )


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (PAYOFFS, "1.5", "1.5000000000000000000001", "line 3, row 1, column 3: the payoffs sum"),
        (PAYOFFS, '"B"', '"B" "C"', "line 1: only games of two players"),
        (PAYOFFS, " -4", "", "line 3: expected a payoff, but found the end"),
        (PAYOFFS, "-4", "-4 7", "line 3: expected the end of the file after 2×3"),
        (PAYOFFS, "2 3 }", "999999999 999999999 }", "expected a payoff"),
        (PAYOFFS, "2 3 }", "0 3 }", "expected a number of strategies"),
        (PAYOFFS, "3 -1", "3 x", "line 2: 'x' is not a number"),
        (PAYOFFS, "NFG 1", "NFG 2", "line 1: expected version 1, but found"),
        (OUTCOMES, "1 2 0", "1 3 0", "line 5: expected an outcome from 0 to 2"),
        (OUTCOMES, '1, -1 }\n  { "lose" -2', '1, 0 }\n  { "lose" -1', "line 5, row 1, column 2"),
        (OUTCOMES, '"lose"', '"lose', "line 4: expected a name in quotes"),
        (OUTCOMES, '"up" "down"', "", "no strategies"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(saved, text, old, new, message):
    with pytest.raises(InputError, match=message):
        read_game(saved(text.replace(old, new)))
