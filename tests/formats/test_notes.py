"""Nothing that could change a verdict is assumed or left out in silence.

The right values are the contest's samples, f(0, 3) = 1/4, f(1, 0) = 1 and f(1, 1) = 1/2.
"""

import json

import numpy as np
import pytest

from exactgame.errors import InputError
from exactgame.formats.results import ResultsSpec, read_results

XY = ResultsSpec(("x", "y"), ("value", "bluff", "call"), has_complement=True)

RIVALS = [
    "x,y,expected,received\n1,1,0.5,0.9\n",
    "x,y,expected,received\n1,1,0.5,crashed\n",
    "x,y,value,result\n1,1,0.5,0.9\n",
    "x,y,value,fraction,mine\n1,1,0.5,1/2,0\n",
    "x,y,value,mine\n1,1,0.5,nan\n",
    "x,y,value,mine\n1,1,0.5,\n",
    "x,y,value,mine\n1,1,0.5,tensor(0.9)\n",
    "x,y,value,\n1,1,0.5,0.9\n",
    "x,y,exact,float32\n1,1,0.5,0.9\n",
    "# x y exact mine\n1 1 0.5 0.5\n",
    '[{"x": 1, "y": 0, "f": 1}, {"x": 1, "y": 1, "f": 0.5, "mine": 0.9}]',
    np.array([(1, 1, 0.5, 0.9)], [("x", "i4"), ("y", "i4"), ("f", "f8"), ("mine", "f8")]),
]

RESULT_NOTES = [
    ("x,y,value,time_ms,bluff\n1,1,0.5,3.5,0.3\n", "Not read: 'time_ms', 'bluff'"),
    ("x,y,value,solver\n1,1,0.5,mine\n", "Judged: 'value'. Not read: 'solver'"),
    ("x,y,expected\n1,1,0.5\n", "Judged: 'expected'"),
    ("b,a,value\n0,3,0.25\n", "Read as x, y: 'b', 'a'. If not, mend the header"),
    ("x,y,fraction,call\n1,1,1/2,0.3\n", "Judged: 'call', 'fraction'. To judge another, give"),
    (",0,1,2,3,4\n0,1,1,0.5,0.5,7\n", "Read as a grid with labels. If not, name the columns"),
    ("1,.5,.3\n1,.5,.5\n", "or label a grid's columns like y=0"),
    ("x,y,value,complement\n1,1,0.5,\n1,0,1,0\n", "blank, and not judged, in 1 of"),
    ("1,1,0.5,\n", "Blank columns"),
    (",,\n,0.5,0.5\n,0.6,0.5\n", "Rows of blank cells were skipped, first at line 1"),
    ("1 0.5\n1 0.5\n", "rows are x and columns y, from 0 to 1"),
    ("0,1,1,0.5\n1,0,3,0.25\n", "read as index,x,y,value"),
    ("Error at 0 0: division by zero\n1 1 0.5\n", "Line 1 was skipped as a title: 'Error at 0 0"),
    ("A title\n" * 5 + "x,y,value\n1,1,0.5\n", "2 more, up to line 5"),
    ("solver crashed here\n1 1 0.5\n", "'solver, crashed, here' were not used"),
    ("1 0.5 0.3\n1 0.5 0.5\n", "from 0 to 1 and 2"),
    ("7 7 7\n7 8 9\n", "read as x,y,value. If not, name the columns in a header"),
    ("0,1\n1,0.5\n1,0.5\n", "first row was read as labels"),
    ("1;1;0,5\n", "'0,5' is '0.5'"),
]

MISREAD = [
    ("1,0.5,\n1,0.5,\n,,\n", "line 2: .* could be padding or missing values"),
    ("7,1,1,0.5\n2,0,3,0.25\n", "line 1: the first column could be an index"),
    ("f(0,0) = 1\nf(0,1) = 0.5\n", "line 1: 'f.0' is no number"),
    ("0,1,2\n0,0,1\n0,1,0.5\n0,3,0.25\n", "line 1: .* numbers that pandas gives to columns"),
    (json.dumps([{"x": 0, "y": y, "f": 1, f"k{y}": 1} for y in range(99)]), "the same keys"),
]


@pytest.mark.parametrize("content", RIVALS)
def test_a_column_that_could_be_the_answer_is_refused_with_a_way_out(claimed, content):
    with pytest.raises(InputError, match="--column NAME"):
        claimed(content)


def test_the_chosen_column_is_the_one_judged(cli, saved):
    path = saved("x,y,f (exact),f (mine)\n1,1,0.5,0.9\n")
    right = cli("check", path, "--column", "f (exact)")
    assert right.status == 0
    assert "Judged: 'f (exact)'. Not read: 'f (mine)'." in right.out
    wrong = cli("check", path, "--column", "F(mine)", "--json").json
    assert wrong["failures"][0]["received"] == "0.9"
    assert wrong["notes"] == ["Judged: 'f (mine)'. Not read: 'f (exact)'."]
    assert "'other' is not among" in cli("check", path, "--column", "other").err
    assert "needs a header" in cli("check", saved("1 1 0.5"), "--column", "f").err
    assert "for a results FILE" in cli("check", "--run", "true", "--column", "f").err


def test_the_opponents_column_is_judged(cli, saved):
    report = cli("check", saved("x,y,p_win,p_lose\n1,1,0.5,0.9\n"), "--json").json
    assert report["failures"][0]["column"] == "complement"


@pytest.mark.parametrize(("content", "note"), RESULT_NOTES)
def test_notes_on_results(saved, content, note):
    assert note in " ".join(read_results(saved(content), XY).notes)


@pytest.mark.skipif(np.dtype(np.longdouble).itemsize == 8, reason="no long double here")
def test_long_doubles_get_a_note(saved):
    assert "x86 and Arm" in read_results(saved(np.array([[1, 1, 0.5]], np.longdouble)), XY).notes[0]


@pytest.mark.parametrize("content", ["1 1 0.5\n\n", "# mine\nX,y,Value,fraction\n1,1,0.5,\n"])
def test_plain_results_have_no_notes(saved, content):
    assert read_results(saved(content), XY).notes == ()


@pytest.mark.parametrize(("content", "message"), MISREAD)
def test_a_doubtful_layout_is_not_blamed_on_the_solver(claimed, content, message):
    with pytest.raises(InputError, match=message):
        claimed(content)


@pytest.mark.parametrize("page", ["text", "markdown", "latex"])
def test_pages_for_people_are_refused(cli, saved, page):
    outcome = cli("check", saved(cli("table", "--max", 1, "--format", page).out))
    assert outcome.status == 2
    assert "--format csv" in outcome.err


def test_a_small_square_is_rows_unless_it_starts_like_the_card_games_grid(cli, saved):
    samples = cli("check", saved("0 3 0.25\n1 0 1\n1 1 0.5\n"), "--json").json
    assert (samples["ok"], samples["checked"]) == (True, 3)
    assert samples["notes"] == [
        "Each line was read as x,y,value. If not, name the columns in a header such as x,y,value,"
        " or label a grid's columns like y=0."
    ]
    four = saved("0 3 0.25 0.75\n1 0 1 0\n1 1 0.5 0.5\n0 0 1 0\n")
    assert cli("check", four, "--json").json["checked"] == 4
    assert "rows of states or a grid" in cli("check", saved("1 0 1\n1 1 0.5\n1 2 0.5\n")).err
