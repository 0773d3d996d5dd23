"""Each expected value is what its file spells, read by eye."""

from fractions import Fraction as F

import numpy as np
import pytest

from exactgame.errors import InputError
from exactgame.formats.games import read_game

GAME = [[F(3, 2), -2, 0], [4, F(1, 4), 6]]
SIDE, TOP = ("up", "down"), ("a", "b", "c")

READ = [
    ("1.5,-2,0\n4,1/4,6\n", None, None),
    ("1,5;−2;0;\n4;0,25;6;\n", None, None),
    ("up;1,1.5,-2,0\ndown;2,4,.25,6\n", ("up;1", "down;2"), None),
    ("A game\n\n 1.5  -2\t0\n4 25e-2 6 # safe\n", None, None),
    ('"1,5","-2",0\n4,"0,25",6', None, None),
    ("Game 7,,,\n,,,\n,1.5,-2,0\n,4,.25,6\n", None, None),
    ("Blotto (5, 3, 2)\n1.5 -2 0\n4 .25 6\n", None, None),
    ("A duel, second draft\n1.5,-2,0\n4,.25,6\n", None, None),
    (",0,1,2\n0,1.5,-2,0\n1,4,.25,6\n", ("0", "1"), ("0", "1", "2")),
    (",1,2,3\nup,1.5,-2,0\ndown,4,.25,6\n", SIDE, ("1", "2", "3")),
    ("Unnamed: 0,a,b,c\n0,1.5,-2,0\n1,4,.25,6\n", ("0", "1"), TOP),
    ('"","a","b","c"\n"1",1.5,-2,0\n"2",4,.25,6\n', ("1", "2"), TOP),
    ("     a   b  c\n0  1.5  -2  0\n1  4  .25  6\n", ("0", "1"), TOP),
    ("     0   1  2\n0  1.5  -2  0\n1  4  .25  6\n", ("0", "1"), ("0", "1", "2")),
    ("150%,-200%,0%\n400%,25%,600%\n", None, None),
    ("150 %;-200 %;0,0 %\n400 %;25,0 %;600 %\n", None, None),
    ("$1.50,-$2,$0\n$4,$.25,$6\n", None, None),
    ("1,50 €;-2 €;0 €\n4 €;0,25 €;6 €\n", None, None),
    ("5%,10%,15%\n1.5,-2,0\n4,.25,6\n", None, ("5%", "10%", "15%")),
    (",$1,$2,$3\nup,1.5,-2,0\ndown,4,.25,6\n", SIDE, ("$1", "$2", "$3")),
    ("1.5,-2,0;\n4,.25,6;\n", None, None),
    ("1.5 -2 0;\n4 .25 6\n", None, None),
    ("A =\n\n  1.5000 -2.0000 0\n  4.0000 0.2500 6.0000\n", None, None),
    ("[[ 1.5  -2.\n   0.  ]\n [ 4.    0.25  6.  ]]", None, None),
    ("array([[ 1.5 , -2.  ,  0.  ],\n  [ 4.  ,  0.25,  6.  ]], dtype=float32)", None, None),
    ("# mine\nA = np.array([\n [1.5, -2, 0],  # up\n [4, 1/4, 6,],\n])\n", None, None),
    ("[(Fraction(3, 2), -2, 0), (np.int64(4), '0.25', 6)]", None, None),
    ("A = [1.5 -2 0; 4, 1/4, 6];", None, None),
    ("[1.5 -2 ...\n 0\n 4 1/4 6\n]", None, None),
    ("Out[7]= {{3/2, -2, 0},\n {4, 1/4, 6}} // MatrixForm", None, None),
    ("```python\nimport numpy\nA = numpy.array([[1.5, -2, 0], [4, .25, 6]])\n```\n", None, None),
    ("A = [1.5 -2 0  % up\n 4 .25 6];", None, None),
    ("     [,1] [,2] [,3]\n[1,] 1.5 -2 0\n[2,] 4 .25 6\n", ("1", "2"), ("1", "2", "3")),
    ("1,5 EUR;\u20132,0 EUR;0\n4;0,25;6 EUR\n", None, None),
    ("[up],1.5,-2,0\n[down],4,.25,6\n", ("[up]", "[down]"), None),
    ("m = {{3/2, -2, 0}, {4, 2.5*^-1, 6}};", None, None),
    ("a,b,c\n1.5,-2,0\n4,.25,6\n", None, TOP),
    ("| |a|b|c|\n|-|-|-|-|\n|up|1.5|-2|0|\n|down|4|.25|6|\n", SIDE, TOP),
    ("a|b|c\n:-:|:-|-:\n1.5|-2|0\n4|.25|6\n", None, TOP),
    ("up 1.5 -2 0\ndown 4 .25 6\n", SIDE, None),
    (",a,b,c\nup,1.5,-2,0\ndown,4,.25,6\n", SIDE, TOP),
    ("2024,a,b,c\nup,1.5,-2,0\ndown,4,.25,6\n", SIDE, TOP),
    ("\ta\tb\tc\nup\t1,5\t-2\t0\ndown\t4\t0,25\t6\n", SIDE, TOP),
    ("My very own game\n  a b c\nup 1.5 -2 0\ndown 4 .25 6\n", SIDE, TOP),
    ("Plan 1\t1.5\t-2\t0\nPlan 2\t4\t.25\t6\n", ("Plan 1", "Plan 2"), None),
    ('"#1",1.5,-2,0\n"go, or stay",4,.25,6\n', ("#1", "go, or stay"), None),
    ('[[1.5, -2, 0],\n [4, "1/4", 6e0]]', None, None),
    (np.array([[1.5, -2, 0], [4, 0.25, 6]], np.float32), None, None),
]

SYMBOLS_OR_LABELS = [
    ("a,b\nc,d\n", [["a", "b"], ["c", "d"]]),
    ("a b\nc 0\n", [["a", "b"], ["c", 0]]),
    ("1-p,p\n0,1\n", [["1-p", "p"], [0, 1]]),
    ("y/(y+1),1\n1 - b,0\n", [["y/(y+1)", 1], ["1 - b", 0]]),
    ("(a),b\n1,2\n", [["(a)", "b"], [1, 2]]),
    ("cost,0\n0,gain\n", [["cost", 0], [0, "gain"]]),
    ("1,a\n2,3\n", [[1, "a"], [2, 3]]),
    (",L,R\nU,a,b\nD,1,2\n", [["a", "b"], [1, 2]]),
    ("L,R\na,b\nc,d\n", [["a", "b"], ["c", "d"]]),
    ("A title\nU a 1\nD 2 b\n", [["a", 1], [2, "b"]]),
    ("left,right\n1,2\n", [[1, 2]]),
    (",a,b\nc,1,2\n", [[1, 2]]),
    (",a\nb,1\n", [[1]]),
    ("only,1,2,3\n", [[1, 2, 3]]),
    ("only\n1\n2\n", [[1], [2]]),
    ('"Unnamed: 0"\n1\n2\n', [[1], [2]]),
    ("7", [[7]]),
    ("{{a, 1 - b}, {1, y/(y+1)}}", [["a", "1 - b"], [1, "y/(y+1)"]]),
    ("0,5;\n2,5;\n", [[F(1, 2)], [F(5, 2)]]),
]

REFUSED = [
    ("", "is empty"),
    ("a,b\n1,2\n", "line 1: 'a' and 'b' could be labels or symbols"),
    ("p,1\nq,2\n", "could be labels or symbols"),
    ("1,2,3\n4,5\n6,7,8\n", "line 2: 2 cells where the table has 3"),
    ("1\n2,3\n4,5\n", "line 1: 1 cell"),
    ("1;2\n2,3\n4,5\n", "line 1: 1 cell"),
    ("up 1\nmid 2 3\ndown 4 5\n", "line 1: 2 cells"),
    ("1,2\n3\n4\n", "line 1: '1,2' has a comma"),
    ("1,2,3\n4,,6\n", "line 2, cell 2: the cell is blank"),
    ("nan,nan\n1,2\n3,4\n", "line 1, cell 1: a payoff must be a finite number"),
    ("#REF!,1\n1,2\n3,4\n", "line 1, cell 1: a payoff must be a finite number"),
    ("1,2\n3,1/0\n", "line 2, cell 2: '1/0' divides by zero"),
    ("1,2\n3,1e99999\n", "line 2, cell 2: the exponent"),
    ("1,-1 -1,1\n-1,1 1,-1\n", "line 1, cell 2: '-1 -1' holds several numbers"),
    ('"1,000",2\n3,4\n', "line 1: '1,000' could be 1000 or a decimal"),
    ("(1),2\n(3),4\n5,6\n", "line 1, cell 1: a payoff must be a finite number like -2"),
    ("1,200.5\t3,400.5\n1\t2\n3\t4\n", "line 1, cell 1: a payoff must be a finite number"),
    ("up,1,2\ndown,3,4\nTotal,4,6\n", "line 3: 'Total' looks like a summary"),
    ("a,b,Row min\n1,2,1\n3,4,3\n", "line 1: 'Row min' looks like a summary"),
    ("Plan 1 3 4\nPlan 2 5 6\n", "line 1: 'Plan 1' could be one label"),
    ("p 1-p q\n1 2\n3 4\n", "line 1: 3 cells"),
    ("$3,$1\n0,2\n", r"line 1: '\$3' could be a label .* or a payoff \(--labels none\)"),
    ("$3,1\n0,€2\n", "line 2, cell 2: '€2' is in a second currency"),
    ('"$1,000",$2\n$3,$4\n', "could be .1000 or a decimal"),
    ("($1),$2\n$3,$4\n", "line 1, cell 1: a payoff must be a finite number"),
    ("1,2024-01-02\n0,1\n", "line 1, cell 2: '2024-01-02' is a date"),
    ("2 3\n1 2 3\n4 5 6\n", "line 1: if this is the game's size"),
    (",A,B,C\nA,,6,\nB,4,,\nC,7,2,\n", "line 2, cell 2: the cell is blank.*--blank"),
    (",Big A,B\nA,,6\nB,4,\n", "line 2, cell 2: the cell is blank.*--blank"),
    ("a,b,v\nU,L,3\nU,R,-1\nD,L,-2\nD,R,1\n", "give --pairs"),
    ("[[1 2 ... 9]\n ...\n [3 4 ... 9]]", "entries that were left out"),
    ("A =\n   1.0e+03 *\n\n 1.5 2 3\n 4 5 6\n", "MATLAB"),
    ("[[1, 2], [3, 4]].T", "more follows"),
    ("A = [[1, 2], [3, 4]]\nB = [[4, 3], [2, 1]]", "more follows the matrix"),
    ("Transpose[{{1, 2}, {3, 4}}]", "stray bracket"),
    ("-np.array([[1, 2], [3, 4]])", "stray bracket"),
    ('[{"a": 1},]', "not valid JSON"),
    ("[1 2; 3 4]'", "more follows the matrix"),
    ("[[(1, -1), (2, -2)]]", "row 1, cell 1: .* stray bracket"),
    (",-1,7\n-2,1,4\n0,5,3\n", "line 1: '-1' could be a label"),
    ("{{1, 2}, {3}}", "row 2: 1 cell"),
    ("#1,1,2\nother,3,4\nthird,5,6\n", "line 1: this could be a comment or a row"),
    ("[[1, 2],\n [3]]", "row 2: 1 cell where the table has 2"),
    ("[[1, null]]", "row 1, cell 2: the cell is blank"),
    ("[[1, true], [0, 1]]", "row 1, cell 2: a payoff must be a finite number"),
    ("[[1, 2]] [[3, 4]]", "more follows"),
    ("[1, 2]", "list of rows"),
    ("[[[1, -1]]]", "list of rows"),
    ('{"game": 1}', "list of rows"),
    (np.array([[1, np.inf]]), "row 1, cell 2: a payoff must be a finite number"),
    (np.zeros((2, 2, 2)), "shape"),
    (np.array([[1j]]), "complex128"),
    (np.array([[F(1)]], object), "pickled"),
    (b"\x93NUMPY\x01\x00broken", "damaged"),
]


@pytest.mark.parametrize(("content", "side", "top"), READ)
def test_a_game_reads_the_same_however_it_is_saved(saved, content, side, top):
    game = read_game(saved(content))
    assert (game.cells, game.heading.row_labels, game.heading.column_labels) == (GAME, side, top)


@pytest.mark.parametrize(("content", "cells"), SYMBOLS_OR_LABELS)
def test_symbols_are_told_from_labels(saved, content, cells):
    assert read_game(saved(content)).cells == cells


@pytest.mark.parametrize(("content", "message"), REFUSED)
def test_a_broken_or_ambiguous_game_is_refused_with_its_place(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_game(saved(content))


def test_dashes_below_the_top_of_a_table_are_cells_and_no_markdown_rule(saved):
    assert read_game(saved("|1|2|\n|3|4|\n|-|-|\n")).cells[2] == ["-", "-"]


def test_a_place_counts_titles_comments_and_labels(saved):
    path = saved("Duel\n# note\n,a,b,c\nup,1,2,3\n\ndown,4,oops,6\n")
    game = read_game(path)
    assert (game.heading.title, game.cells[1][1]) == ("Duel", "oops")
    assert game.place(1, 1) == f"{path}, line 6, cell 3"


def test_text_means_what_it_spells_and_an_array_what_it_stores(saved):
    assert read_game(saved("[[0.1, 1e-400]]")).cells == [[F(1, 10), F(1, 10**400)]]
    assert read_game(saved(np.array([[0.1]]))).cells == [[F(0.1)]]


def test_a_second_array_in_the_file_is_not_ignored(saved):
    with pytest.raises(InputError, match="goes on after its first array"):
        read_game(saved(2 * saved(np.eye(2)).read_bytes()))


def test_quoted_labels_stay_as_written_though_they_look_like_rs(saved):
    labels = ("a[1]", "a1", "m[,1]")
    listed = " ".join(f'"{label}"' for label in labels)
    tree = f'EFG 2 R "" {{ "" "" }} p "" 1 1 "" {{ {listed} }} 0' + ' t "" 0' * 3
    assert read_game(saved(tree)).sets(0)[0].actions == labels
    for table in (
        f'NFG 1 R "" {{ "" "" }} {{ 1 {{ {listed} }} }} 1 -1 2 -2 3 -3',
        f"{listed}\n1 2 3\n4 5 6\n",
    ):
        assert read_game(saved(table)).heading.column_labels == labels
