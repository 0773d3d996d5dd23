"""A stated layout. [[3, -1], [-2, 1]] has the value (3 - 2) / (3 + 1 + 1 + 2) = 1/7."""

from fractions import Fraction as F

import numpy as np
import pytest

from exactgame import InputError, LimitError, certify, solve
from exactgame.formats.games import read_game
from exactgame.formats.payoffs import pairs
from exactgame.formats.payoffs.game import Layout

GAME = [[3, -1], [-2, 1]]
UD, LR = ("U", "D"), ("L", "R")
PAIRS = {"pairs": True}

STATED = [
    ("Price,10,20\nU,3,-1\nD,-2,1\n", {"labels": "both"}, UD, ("10", "20")),
    ("price,L,R\n5,3,-1\n10,-2,1\n", {"labels": "both"}, ("5", "10"), LR),
    ("10 20\n5 3 -1\n7 -2 1\n", {"labels": "both"}, ("5", "7"), ("10", "20")),
    ("A duel of two\n2 2\n3 -1\n-2 1\n", {"labels": "top"}, None, ("2", "2")),
    ("0,3,-1\n1,-2,1\n", {"labels": "left"}, ("0", "1"), None),
    ("$3,-$1\n-2,1\n", {"labels": "none"}, None, None),
    ("U,3,-1\nTotal,-2,1\n", {"labels": "left"}, ("U", "Total"), None),
    ('[[null, "L", "R"], ["U", 3, -1], ["D", -2, 1]]', {"labels": "both"}, UD, LR),
    (np.array([[5, 3, -1], [7, -2, 1]]), {"labels": "left"}, ("5", "7"), None),
    ("Deck,L,R\nU,3,-1\n#2 D,-2,1\n# old,0,0\n", {"labels": "both"}, ("U", "#2 D"), LR),
    ("#blue 3 -1\n#red -2 1\n", {"labels": "left"}, ("#blue", "#red"), None),
    ("col,row,payoff\nL,U,3\nR,U,-1\nL,D,-2\nR,D,1\n", PAIRS, UD, LR),
    ("Row payoff,Row,Column\n3,U,L\n-1,U,R\n-2,D,L\n1,D,R\n", PAIRS, UD, LR),
    (",them,row_move,gain\n0,L,U,3\n1,R,U,-1\n2,L,D,-2\n3,R,D,1\n", PAIRS, UD, LR),
    ("colour,size,gain\nU,L,3\nU,R,-1\nD,L,-2\nD,R,1\n", PAIRS, UD, LR),
    ("3,-1\n-2,\n", {"blank": 1}, None, None),
    (",-1\n-2,1\n", {"blank": 3, "labels": "none"}, None, None),
    (",L,R\nU,3,\nD,-2,1\n", {"blank": -1}, UD, LR),
    ("[[3, null], [-2, 1]]", {"blank": -1}, None, None),
    ("U,L,3\nU,R,-1\nD,L,-2\nD,R,1\nU,L,3\n", PAIRS, UD, LR),
    ("A duel of two\nme you gain\nU L 3\nD L -2\nU R -1\nD R 1\n", PAIRS, UD, LR),
    ("10,1,1\n9,0,3\n10,0,-2\n9,1,-1\n", PAIRS, ("9", "10"), ("0", "1")),
    (",0,1,2\n0,U,L,3\n1,U,R,-1\n2,D,L,-2\n3,D,R,1\n", PAIRS, UD, LR),
    ("1,U,L,3\n2,U,R,-1\n3,D,L,-2\n4,D,R,1\n", PAIRS, UD, LR),
    ("0,1,2\nU,L,3\nU,R,-1\nD,L,-2\nD,R,1\n", PAIRS | {"labels": "top"}, UD, LR),
    ("U,L,\nU,R,-1\nD,L,-2\nD,R,1\n", PAIRS | {"blank": 3}, UD, LR),
    ("U,D,-1\nD,U,-2\nD,D,1\n", PAIRS | {"blank": 3}, UD, UD),
]

REFUSED = [
    ("1,2\n", {"labels": "top"}, "the labels leave no payoffs"),
    ("1,2\n", {"labels": "both"}, "the labels leave no payoffs"),
    ("L,R\n1,2\n3,4\n", {"labels": "none"}, "line 1, cell 1: 'L' is not a number"),
    ("1,2\n", {"labels": "right"}, "labels must be none, top, left or both"),
    ("1,2\n", {"blank": "x"}, "--blank: 'x' is not a number"),
    ("1,nan\n", {"blank": 0}, "a payoff must be a finite number"),
    ("1,2,3\n4,5\n6,7,8\n", {"blank": 0}, "line 2: 2 cells"),
    (",6,3\n4,,8\n7,2,\n", {"blank": 5}, r"a label \(--labels both\) or a payoff \(--labels none"),
    ("U,L,3\nU,R,1\nD,L,2\n", PAIRS, "row 'D' and column 'R' has no payoff.*--blank"),
    ("U,L,3\nU,L,4\n", PAIRS, "line 2, cell 3: the pair .* had another payoff"),
    ("U,L,3,-3\nU,R,4,-4\n", PAIRS, "needs three cells a line"),
    ("U,L,3\n,R,4\n", PAIRS, "line 2, cell 1: the strategy has no name"),
    ("U,L,3\nU,R,oops\n", PAIRS, "line 2, cell 3: 'oops' is not a number"),
    ('NFG 1 R "" { "A" "B" } { 1 1 } 1 -1', PAIRS, "Gambit's format"),
]


@pytest.mark.parametrize(("content", "options", "left", "top"), STATED)
def test_a_stated_layout_is_followed(saved, content, options, left, top):
    game = read_game(saved(content), Layout(**options))
    assert (game.cells, game.heading.row_labels, game.heading.column_labels) == (GAME, left, top)
    assert not any("--labels" in note for note in game.heading.notes)
    solution = solve(saved(content), **options)
    assert solution.value == F(1, 7)
    assert certify(saved(content), solution, **options).ok


@pytest.mark.parametrize(("content", "options", "message"), REFUSED)
def test_a_file_that_does_not_fit_the_layout_is_refused(saved, content, options, message):
    with pytest.raises(InputError, match=message):
        solve(saved(content), **options)


def test_a_few_pairs_cannot_ask_for_a_huge_table(saved, monkeypatch):
    monkeypatch.setattr(pairs, "MAX_PAIRS", 8)
    with pytest.raises(LimitError, match="more than 8 pairs"):
        solve(saved("a,a,1\nb,b,1\nc,c,1\n"), pairs=True, blank=0)


def test_blank_columns_are_not_dropped_in_silence_where_blanks_are_payoffs(saved):
    assert "Blank columns" in solve(saved("1,2,\n3,4,\n"), blank=0).heading.notes[0]


@pytest.mark.parametrize(("blank", "count"), [("50", 1), ("50%", 0), ("0.5", 0)])
def test_a_blank_that_may_lack_its_percent_sign_gets_a_note(saved, blank, count):
    notes = solve(saved("60%,\n30%,80%\n"), blank=blank).heading.notes
    assert sum("For 50%, write the % too" in note for note in notes) == count


def test_both_commands_take_the_options_and_say_what_they_read(cli, saved, tmp_path):
    game = saved("1,2,3\nU,L,3\nU,R,-1\nD,L,-2\n")
    options = ["--pairs", "--labels", "top", "--blank", "1"]
    (answer := tmp_path / "answer.json").write_text(cli("solve", game, *options, "--json").out)
    for command in ["solve", game], ["certify", game, answer]:
        status, out, _ = cli(*command, *options)
        assert (status, "1/7" in out) == (0, True)
        assert out.splitlines()[0] == (
            "Read a 2×2 game from a line for each pair (row '1', column '2', payoff '3'), with 1"
            " for 1 blank."
        )
        assert cli(*command, *options, "--json").json["shape"] == [2, 2]
