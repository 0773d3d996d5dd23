"""Each expected value is what its file spells, read by eye."""

import io
from fractions import Fraction as F

import numpy as np
import pytest

from exactgame.errors import InputError
from exactgame.formats.results import ResultsSpec, read_results

XY = ResultsSpec(("x", "y"), ("value", "bluff", "call"), has_complement=True)
ROWS = {(0, 3): F(1, 4), (1, 1): F(1, 2)}
GRID = {(0, 0): 1, (0, 1): F(1, 2), (1, 0): F(3, 4), (1, 1): F(1, 4)}

SAME_ROWS = [
    "0 3 0.25\n1 1 0.5",
    "0 3\t.25\n  1   1\t5e-1\n",
    "0,3,1/4\n1,1,5D-1\n",
    "0.0e0 3.000 0.25 0.75\n1 1 0.5 0.5\n",
    "0;3;0,25\n1;1;0,5\n",
    '"0" "3" "0,25"\n"1" "1" "0,5"\n',
    'x,y,value\n0,3,"0,25"\n1,1,"5,0E-01"\n',
    "sep=;\nX;Y;Value\n0;3;0,25\n;;\n1;1;0,5\n",
    "Value\tY\tX\n0,25\t3\t0\n0,5\t1\t1\n",
    "My results; run 2, final\n\nx,y,f(x,y)\n0,3,0.25\n1,1,0.5\n",
    "Exported 2024-03-01 12:00\n0 3 0.25\n1 1 0.5\n",
    "the value of x and y\nx y f 1 - f\n0 3 0.25 0.75\n1 1 0.5 0.5\n",
    "Title,,\nmax,30,\nx,y,value\n0,3,0.25\n1,1,0.5\n",
    "# y x value\n3 0 0.25 # a sample\n// 2 2 0.1\n1 1 0.5\n",
    "# x and y\n0 3 0.25\n1 1 0.5\n",
    "#,y,x,value\n1,3,0,0.25\n2,1,1,0.5\n",
    ",x,y,value\n0,0,3,0.25\n1,1,1,0.5\n",
    ",0,1,2\n0,0,3,0.25\n1,1,1,0.5\n",
    "   x  y  value\n0  0  3   0.25\n1  1  1   0.50\n",
    "1,0,3,0.25\n2,1,1,0.5\n",
    ",,\n,0,3,0.25,\n,1,1,0.5,\n",
    "n,m,prob\n0,3,0.25\n1,1,0.5\n",
    "a,b,c\n0,3,0.25\n1,1,0.5\n",
    'x,y,"value\n(rounded)",note\n0,3,0.25,"a, ""b"""\n1,1,0.5\n',
    "x,y,value\n0,3,0.25\nx,y,value\n1,1,0.5\n0,3,1/4\n",
    "| x | y | value |\n|---|--:|---|\n| 0 | 3 | 0.25 |\n| 1 | 1 | 0.5 |\n",
    "| # | y | x | value |\n|---|---|---|---|\n| 1 | 3 | 0 | 0.25 |\n| 2 | 1 | 1 | 0.5 | # last\n",
    "# u,v,prob\n0,3,0.25\n1,1,0.5\n",
    "|x|y|value|\n|:-:|-|-|\n|0|3|0.25|\n|1|1|0.5|\n",
    "```csv\n0,3,0.25\n1,1,0.5\n```\n",
    "[[0, 3, 0.25], [1, 1, 0.5]]",
    '[["y", "x", "f"], [3, 0, "1/4"], [1, 1, 0.5]]',
    "[0, 3, 0.25]\n\n[1, 1, 0.5]\n",
    '[{"x": 0, "y": 3, "value": 0.25}, {"value": 0.5, "y": 1, "x": 1, "note": []}]',
    '{"x": 0, "y": 3, "f": 0.25}\n{"x": 1, "y": 1, "f": 0.5}\n',
    '{"state": [0, 3], "value": 0.25}\n{"state": [1, 1], "value": 0.5}\n',
    '{"solver": "mine", "results": [[0, 3, 0.25], [1, 1, 0.5]]}',
    '{"x": [0, 1], "y": [3, 1], "value": [0.25, 0.5]}',
    '{"x":{"0":0,"1":1},"y":{"0":3,"1":1},"value":{"1":0.5,"0":0.25}}',
    '{"0":{"x":0,"y":3,"value":0.25},"1":{"x":1,"y":1,"value":0.5}}',
    '{"columns":["y","x","value"],"index":[0,1],"data":[[3,0,0.25],[1,1,0.5]]}',
    '{"schema":{},"data":[{"index":0,"x":0,"y":3,"f":0.25},{"index":1,"x":1,"y":1,"f":0.5}]}',
    '"","x","y","value"\n"1",0,3,0.25\n"2",1,1,0.5\n',
    '"x" "y" "value"\n"1" 0 3 0.25\n"2" 1 1 0.5\n',
    '"","X1","X2","X3"\n"1",0,3,0.25\n"2",1,1,0.5\n',
    "x,y,value\n0,3,25%\n1,1,50%\n",
    "x;y;value\n0;3;25,0%\n1;1;50,0%\n",
    "# took ~1.5\n0 3 0.25\n1 1 0.5\n",
    "[(0, 3, 0.25), (1, 1, 0.5)]",
    "[[0.   3.   0.25]\n [1.   1.   0.5 ]]",
    "[0 3 0.25; 1 1 0.5]",
    "{{0, 3, 1/4}, {1, 1, 1/2}}",
    '{\n "x": 0,\n "y": 3,\n "f[x][y]": 0.25\n}\n{"x": 1, "y": 1, "f[x][y]": 0.5}',
    "[0, 3, 0.25][1, 1, 0.5]",
    "[[[0, 3], 0.25], [[1, 1], 0.5]]",
    np.array([[0, 3, 0.25], [1, 1, 0.5]], np.float16),
    np.array([(3, 0, 0.25), (1, 1, 0.5)], [("y", "i4"), ("x", "u1"), ("value", ">f8")]),
]

SAME_GRID = [
    "1 0.5\n0.75 0.25\n",
    "| 1 | 0.5 |\n|   |     |\n| 0.75 | 0.25 |\n",
    "A grid\n1;0,5\n0,75;0,25\n",
    ",0,1\n0,1,0.5\n1,0.75,0.25\n",
    "x\\y,0,1\n1,0.75,0.25\n0,1,0.5\n",
    "      0     1\n0  1.00  0.50\n1  0.75  0.25\n",
    "0,1\n1,0.5\n0.75,0.25\n",
    ",y=0,y=1\nx=0,1,0.5\nx=1,0.75,0.25\n",
    "y=0,y=1\n1,0.5\n0.75,0.25\n",
    '"","V1","V2"\n"1",1,0.5\n"2",0.75,0.25\n',
    "[[1, 0.5], [0.75, 0.25]]",
    '[{"0": 1, "1": 0.5}, {"0": 0.75, "1": 0.25}]',
    '{"columns":[0,1],"index":[0,1],"data":[[1,0.5],[0.75,0.25]]}',
    '"","X1","X2"\n"1",1,0.5\n"2",0.75,0.25\n',
    "x\\y,0,1E+00\n0,1,5E-01\n1E+00,0.75,0.25\n",
    "| x \\ y | 0 | 1 |\n|---|---|---|\n| 0 | 1 | 0.5 |\n| 1 | 0.75 | 0.25 |\n",
    "array([[1.  , 0.5 ],\n       [0.75, 0.25]])",
    np.asfortranarray([[1, 0.5], [0.75, 0.25]]),
]

REFUSED = [
    ("", "is empty"),
    ("# nothing\n\n", "apart from comments"),
    ("x,y,value\n", "line 1: still no row of results"),
    ("[]", "is empty"),
    ('{"rows": []}', "is empty"),
    (np.zeros((0, 3)), "is empty"),
    ("x,y,value\n0,3,0.25\n1,1\n", "line 3: 2 cells where the table has 3"),
    ("x,y,value\n0,3,0,25\n", "line 2: 4 cells .* decimal commas"),
    ("0 3 0,25\n1 1 0,5\n2 1 0,6\n", "line 1: '0 3 0' holds several numbers"),
    ("0 3 0.25\n1 1 0.5\ndone\n", "line 3: 1 cell"),
    ("x,y,value\n0,3,0.25\n-1,1,0.5\n", "line 3: x is '-1'"),
    ("$0,3,0.25\n1,1,0.5\n", "line 1: x is '.0'"),
    (
        "0,1,2,3,4\n1,.5,.3,.2,.1\n1,.5,.5,.4,.3\n",
        "first row counts from 0, and could be labels or values",
    ),
    ("1,.5,.3\n,,\n1,.6,.5\n", "could be padding or missing values"),
    ("1,.5,\n1,.5,\n1,.6,\n", "could be padding or missing values"),
    ("0 3 .25\n1 O .5\n2 1 .6\n2 2 .5\n", "line 2: y is 'O'"),
    ("x y value\n9 8 ~0.552392\n", "a page for people"),
    ("x y value\n1 1 0.5\n9 8 ~0.552392\n", "line 3: a backslash, or a decimal marked as rounded"),
    ("x,y,value\n0,1.5,0.25\n", "line 2: y is '1.5'"),
    ("x,y,value\n1e30,1,0.25\n", "line 2: x is '1e30'"),
    ("0 3 0.25\n1 1 0.5\n0 3 0.26\n2 2 1", r"line 3: the state \(0, 3\) has '0.26' .* line 1"),
    ("0 3 0.25 0.75\n0 3 0.25 0.7\n", "line 2: the state"),
    ("0 3 0.25\n1 0 1\n1 1 0.5\n", "line 1: this 3×3 table could be rows of states or a grid"),
    ("0 0 0 1\n1 1 0 1\n", "could be an index"),
    ("0,3,0.25,1/4\n1,1,0.5,1/2\n", "could be the value as a fraction"),
    ('x,y,value\n"1,000",3,0.25\n', "line 2: '1,000' could be 1000 or a decimal"),
    ("x;y;value\n1.000;3;0,25\n", "line 2: '1.000' could be 1000 or a decimal"),
    ("x,y,expected,actual\n0,3,0.25,0.3\n", "line 1: both 'expected' and 'actual'"),
    ("x,y,a,b\n0,3,0.25,0.3\n", "line 1: no column is named value"),
    ("x,z,value\n0,3,0.25\n", "line 1: no column is named y"),
    ("y\\x,0,1\n0,1,0.5\n1,1,0.5\n", "a grid's rows are x"),
    ("0 3 .25 7 .1\n1 1 .5 9 .3\n", "is 2×5"),
    ('x,y,value,note\n0,3,0.25,"a\n1,1,0.7,b"\n', "line 2: a quote"),
    ('0,3,0.25\n1,1,"0.5', "line 2: a quote"),
    ("[[0, 3, 0.25],\n [1, 1]]", "row 2: 2 cells"),
    ('{"x": 0, "y": 3, "f": 0.25}\n{"x": 1, "y"', "line 2, column 13: not valid JSON"),
    ('{"x": 0, "y": 3, "f": 0.25}\ndone\n', "line 2, column 1: not valid JSON"),
    ('{"x": [0, 1], "y": [3, 1], "value": [0.25]}', "do not all have the same rows"),
    ('{"0": {"0": 1, "1": 0.5}, "1": {"0": 1, "1": 0.5}}', "could be rows or columns"),
    ('[{"state": [1], "value": 1}]', "the state must give just x, y"),
    ('{"data": [[0, 3, 0.25]], "rows": [[1, 1, 0.7]]}', "both rows and data"),
    (np.zeros(3), r"has the shape \(3,\)"),
    (np.array([[0, np.nan, 1], [1, 1, 1]]), "row 1: y is 'nan'"),
]

SPOILT_FIRST_ROWS = [
    "O,3,0.25",
    "#N/A,3,0.25",
    ",3,0.25",
    ",0,1",
    "a,b,0.25",
    "0,x,junk",
    "nan,nan,nan",
    "0;3;0.25",
    "0 3 0.25",
    "f(0 3)=0.25",
    "f(0 3)=0.2.5",
    "0,3",
]

# Version 1 of what `table` writes. Files like these exist, so these two must stay readable.
STORED_CSV = "x,y,value,fraction\n2,2,0.556,5/9\n30,30,0.512,\n"
STORED_JSON = """{"format": "exactgame-table", "version": 1, "game": "cards", "of": "value",
"coordinates": ["x", "y"], "max": 30, "digits": 3, "rows": [
{"state": [2, 2], "value": {"fraction": "5/9", "decimal": "0.556", "lower": "5/9", "upper": "5/9"}},
{"state": [30, 30],
 "value": {"fraction": null, "decimal": "0.512", "lower": "5117/10000", "upper": "2559/5000"}}]}"""


@pytest.mark.parametrize("content", SAME_ROWS)
def test_rows_read_the_same_however_they_are_saved(claimed, content):
    assert claimed(content) == ROWS


@pytest.mark.parametrize("content", SAME_GRID)
def test_a_grids_rows_are_x(claimed, content):
    assert claimed(content) == GRID


@pytest.mark.parametrize(("height", "width"), [(2, 3), (3, 2), (2, 5), (7, 2), (7, 3), (7, 4)])
@pytest.mark.parametrize("has_labels", [False, True])
def test_a_grid_may_be_rectangular(claimed, height, width, has_labels):
    grid = {(x, y): F(1, 2 + x + 9 * y) if y else 1 for x in range(height) for y in range(width)}
    rows = [[x] * has_labels + [grid[x, y] for y in range(width)] for x in range(height)]
    rows = [["", *range(width)]] * has_labels + rows
    assert claimed("\n".join(",".join(map(str, row)) for row in rows)) == grid


def test_whole_numbers_under_a_corner_with_both_names_are_a_grid(claimed):
    assert claimed("x\\y,0,1,2\n0,7,7,7\n1,7,8,9\n")[1, 2] == 9


def test_an_npz_may_hold_a_list_for_each_column(claimed):
    stream = io.BytesIO()
    np.savez_compressed(stream, y=[3, 1], x=[0, 1], value=[0.25, 0.5])
    assert claimed(stream.getvalue()) == ROWS


@pytest.mark.parametrize(("content", "message"), REFUSED)
def test_a_broken_or_ambiguous_file_is_refused_with_its_place(claimed, content, message):
    with pytest.raises(InputError, match=message):
        claimed(content)


@pytest.mark.parametrize("header", ["", "x,y,value\n"])
@pytest.mark.parametrize("row", SPOILT_FIRST_ROWS)
def test_a_spoilt_first_row_is_never_dropped_as_a_title(claimed, header, row):
    with pytest.raises(InputError, match=f"line {2 if header else 1}"):
        claimed(f"{header}{row}\n1,1,0.5\n2,1,0.6\n2,2,0.5\n3,3,0.5\n")


@pytest.mark.parametrize("header", ["", "x,y,value\n"])
@pytest.mark.parametrize("cell", ["nan", "-inf", "", "junk", "no idea at all", "#DIV/0!", "1/0"])
def test_a_bad_value_stays_for_the_judge(claimed, header, cell):
    assert claimed(f"{header}0,3,{cell}\n1,1,0.5\n") == {(0, 3): None, (1, 1): F(1, 2)}


def test_bad_values_in_json_stay_too(claimed):
    rows = '[[0, 0, NaN], [0, 1, null], [0, 2, true], [0, 3, [1]], [0, 4, "x"]]'
    assert claimed(rows) == {(0, y): None for y in range(5)}
    assert claimed('[{"x": 0, "y": 0}, {"x": 0, "y": 1, "f": 1}]') == {(0, 0): None, (0, 1): 1}


@pytest.mark.parametrize("content", ["1 0 1 0", "1-f,x,y,f\n0,1,0,1", "[1, 0, 1, 0]"])
def test_the_complement_is_kept(saved, content):
    claims = read_results(saved(content), XY)
    assert claims.states.tolist() == [[1, 0]]
    assert (claims.value.exact(0), claims.complement.exact(0)) == (1, 0)


@pytest.mark.parametrize(("content", "of"), [(STORED_CSV, None), (STORED_JSON, "value")])
def test_version_1_tables_stay_readable(saved, content, of):
    claims = read_results(saved(content), XY)
    assert claims.states.tolist() == [[2, 2], [30, 30]]
    assert [claims.value.text(row) for row in (0, 1)] == ["0.556", "0.512"]
    assert [claims.fraction.text(row) for row in (0, 1)] == ["5/9", ""]
    assert (claims.complement, claims.of) == (None, of)


def test_a_later_version_or_another_games_table_is_refused(claimed):
    with pytest.raises(InputError, match=r"version '3'.*upgrade"):
        claimed(STORED_JSON.replace('"version": 1', '"version": 3'))
    with pytest.raises(InputError, match="--game"):
        claimed(STORED_JSON, ("n", "m"))


def test_a_file_may_say_which_quantity_it_holds(saved):
    assert read_results(saved("x,y,Bluff\n1,1,1/3\n"), XY).of == "bluff"
    calls = STORED_JSON.replace('"of": "value"', '"of": "call"')
    assert read_results(saved(calls), XY).of == "call"


def test_a_fraction_may_be_longer_than_the_csv_modules_limit(saved):
    claims = read_results(saved(f"x,y,value,fraction\n1,1,0,1/1{'0' * 200_000}\n"), XY)
    assert claims.fraction.exact(0) == F(1, 10**200_000)


def test_any_number_of_coordinates(claimed):
    assert claimed("0.5\n0.25\n", ("n",)) == {(0,): F(1, 2), (1,): F(1, 4)}
    assert claimed("[0.5, 0.25]", ("n",)) == {(0,): F(1, 2), (1,): F(1, 4)}
    assert claimed("4 0.5\n7 2\n", ("n",)) == {(4,): F(1, 2), (7,): 2}
    assert claimed("c,value,a,b\n3,-7,1,2\n", ("a", "b", "c")) == {(1, 2, 3): -7}
    assert claimed("N,n,p,value\n1,2,3,4\n", ("n", "N", "p")) == {(2, 1, 3): 4}
    assert claimed(np.arange(8).reshape(2, 2, 2), ("a", "b", "c"))[1, 0, 1] == 5


def test_a_header_in_a_comment_may_leave_an_index_unnamed(claimed):
    text = "#  i j k value solver\n1 0 0 2 0.25 mine\n2 1 2 1 0.5 mine\n"
    assert claimed(text, ("i", "j", "k")) == {(0, 0, 2): F(1, 4), (1, 2, 1): F(1, 2)}


def test_json_files_joined_end_to_end_are_no_planes_of_a_grid(claimed):
    with pytest.raises(InputError, match="fits no layout"):
        claimed("[[0, 1, 2, 0.5]]\n[[1, 1, 2, 0.5]]", ("i", "j", "k"))


def test_a_three_by_three_that_cannot_be_rows_is_a_grid(claimed):
    assert claimed("1 1/2 1/3\n1 1/2 1/2\n1 2/3 5/9\n")[2, 1] == F(2, 3)


def test_places_hold_deep_in_a_long_file(claimed):
    rows = [f"{x};{y};0,5" for x in range(200) for y in range(200)]
    assert set(claimed("\n".join(rows)).values()) == {F(1, 2)}
    with pytest.raises(InputError, match="line 40003: y is 'z'"):
        claimed("\n".join(["# note", *rows, "", "1;z;0,5"]))
