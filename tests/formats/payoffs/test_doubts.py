"""Where a game's file could mean something else, the report says so."""

import re
import subprocess
import sys

import pytest

from exactgame.errors import InputError
from exactgame.formats.games import read_game

GAME_NOTES = [
    ("Morra,1,2\nodd,-2,3\neven,3,-4\n", "first row counts from 1 to 2"),
    ("0,1\n3,-1\n-2,1\n", "first row counts from 0 to 1"),
    ("strategy,L,R\n0,3,-1\n1,-2,1\n", "first column counts from 0 to 1"),
    ("0,3,-1\n1,-2,1\n2,0,5\n", "first column counts from 0 to 2"),
    (',L,R\nU,"3,1","0,4"\nD,"2,2","4,0"\n', "not a pair of numbers"),
    (",L,R,worst case\nU,3,-1,-1\nD,-2,1,-2\n", "last column, 'worst case', is the minimum"),
    ("U,3,-1\nD,-2,1\nbest,3,1\n", "last row, 'best', is the maximum"),
    ("U,3,-1\nD,-2,1\nAll,1,0\n", "last row, 'All', is the sum"),
    (",L,R\nU,3,-1\nD,-2,1\nAverage,0.4,0\n", "last row, 'Average', was read as a strategy"),
    (",Overall,L,R\nU,9,3,-1\nD,7,-2,1\n", "first column, 'Overall', was read as a strategy"),
    ("Deck,up,on\nAggro,3,-1\n#2 Control,-2,1\n", "Line 3 .* comment. If it is a row, put"),
    ("U 3 -1\n#blue -2 1\nD 0 0\n", "Line 2 was skipped as a comment"),
    ("3;-1\n# -2;0,5\n0;0\n", "Line 2 was skipped as a comment. If it is a row, remove the #"),
    ("A duel\n3,-1\n-2,1\n", "Line 1 was skipped as a title"),
    ("Price,10,20\nhigh,3,-1\nlow,-2,1\n", "first row was read as payoffs. .* --labels both"),
    ("price,low,high\n5,300,100\n10,0,200\n", "first column was read as payoffs. .* --labels both"),
    ("low high\n5 300 100\n10 0 200\n", "If line 1 names the columns, give --labels both"),
    ("My game\n0 3 -1\n1 -2 1\n", "Line 1 was read as labels. If it is a title, start it with #"),
    ("Results\n5%\n4\n-5\n", "Line 1 was read as labels. If it is a title"),
    ("0,0,1\n0,3,-1\n1,-2,1\n", "first row was read as payoffs. .* --labels top or both"),
    ("0,10%,20%\n5,3,-1\n7,-2,1\n", "first row was read as payoffs. .* --labels top or both"),
    (",10,20\n5,3,-1\n7,-2,1\n", "'10' could be a label .* and was read as a label"),
    ("50%,60%\n0,1\n", r"'50%' could be a label .* or a payoff \(--labels none\)"),
    ("2 2\n1 -1\n-2 2\n", "Line 1 may be the game's size"),
    ("3 2\n\n1 -1\n-2 2\n-3 -3\n\n-1 1\n2 -2\n3 3\n", "Line 1 may be the game's size"),
    ("3 -1\n-2 1\n\n-3 1\n2 -1\n", "If line 4 starts the other player's matrix"),
    ("a,d,payoff\n0,0,3\n0,1,-1\n1,0,-2\n1,1,1\n", "give --pairs"),
    ("U,0,3\nU,1,-1\nD,0,-2\n", "give --pairs"),
    (",a,d,v\n0,5,5,3\n1,5,7,-1\n2,7,5,-2\n3,7,7,1\n", "give --pairs"),
    ("[[0,0,3],[0,1,-1],[1,0,-2],[1,1,1]]", "give --pairs"),
    ("1.500;-200\n-300;2.000\n", "'1.500' could be 1500"),
    ("1,500;-200\n-300;2,000\n", "'1,500' could be 1500"),
    ("1.500 €\t-200 €\n-300 €\t2 €\n", "'1.500 €' could be 1500"),
    ("1,500,-200\n-300,2,000\n", "'000' was read as a payoff"),
]


@pytest.mark.parametrize(("content", "note"), GAME_NOTES)
def test_notes_on_games(saved, content, note):
    assert re.search(note, " ".join(read_game(saved(content)).heading.notes))


@pytest.mark.parametrize(
    "content",
    [
        "0,1\n1,0\n",
        "# 2 players\n3 1\n1 4\n",
        ",L,R\nU,1,2\n\nM,3,1\nD,0,5\n",
        ",a,b,c\nU,1,2,3\nD,2,0,5\n",
        ",1,2\n1,3,-1\n2,-2,1\n",
        "0.500;1.500\n",
    ],
)
def test_plain_games_have_no_notes(saved, content):
    assert read_game(saved(content)).heading.notes == ()


def test_solve_and_certify_show_the_notes(cli, saved, tmp_path):
    game, answer = saved("3;0,5\n0;1\n"), tmp_path / "answer.json"
    solved = cli("solve", game, "--json")
    answer.write_text(solved.out)
    assert "'0,5' is '0.5'" in solved.json["notes"][0]
    assert cli("certify", game, answer, "--json").json["notes"] == solved.json["notes"]
    for command in (["solve", game], ["certify", game, answer]):
        lines = cli(*command).out.splitlines()
        assert lines[:2] == ["Read a 2×2 game with no labels.", f"Note: {solved.json['notes'][0]}"]


def test_games_from_pandas(saved):
    game = read_game(saved('{"columns":["L","R"],"index":[0],"data":[[3,-1]]}'))
    assert (game.cells, game.heading.row_labels, game.heading.column_labels) == (
        [[3, -1]],
        ("0",),
        ("L", "R"),
    )
    with pytest.raises(InputError, match='"columns" must be a list of 2'):
        read_game(saved('{"columns":["L"],"data":[[3,-1]]}'))


def test_a_small_game_in_text_is_solved_without_numpy(saved):
    script = "import sys, exactgame; exactgame.solve(sys.argv[1]); print('numpy' in sys.modules)"
    command = [sys.executable, "-c", script, saved("0,-1,1\n1,0,-1\n-1,1,0\n")]
    assert subprocess.check_output(command, text=True).strip() == "False"
