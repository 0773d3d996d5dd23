"""Each expected value is what its object holds, read by eye."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import exactgame
from exactgame.errors import InputError
from exactgame.formats.results import ResultsSpec, read_results

XY = ResultsSpec(("x", "y"), ("value", "bluff", "call"), has_complement=True, first_column=1)
ROWS = {(0, 3): F(1, 4), (1, 1): F(1, 2)}
GRID = [[1, 0.5, 0.375], [1, 0.75, 0.25]]
FRAME = pd.DataFrame({"y": [3, 1], "x": [0, 1], "value": [0.25, 0.5]})


def values(results, spec=XY):
    claims = read_results(results, spec)
    return {tuple(s): claims.value.exact(row) for row, s in enumerate(claims.states.tolist())}


@pytest.mark.parametrize(
    "results",
    [
        ROWS,
        {(0, 3): "0.25", (np.int64(1), 1): Decimal("0.5")},
        {(0, 3): (0.25, 0.75), (1, 1): (0.5, 0.5)},
        {(0, 3): {"value": 0.25, "bluff": None}, (1, 1): {"value": 0.5, "bluff": 0.3}},
        ROWS.items(),
        [(0, 3, 0.25), (1, 1, np.float32(0.5))],
        ((x, y, value) for (x, y), value in ROWS.items()),
        np.array([[0, 3, 0.25], [1, 1, 0.5]]),
        np.array([[0, 3, F(1, 4)], [1, 1, F(1, 2)]]),
        {"x": np.array([0, 1]), "y": np.array([3, 1]), "f": np.array([0.25, 0.5])},
        FRAME,
        FRAME.convert_dtypes(),
        FRAME.assign(solver="mine"),
        FRAME.set_index(["y", "x"]),
        FRAME.set_index(["y", "x"])["value"],
        FRAME.to_records(),
        *(FRAME.to_dict(orient) for orient in ["dict", "list", "records", "index", "split"]),
        pd.Series(ROWS),
        pd.DataFrame([[0, 3, 0.25], [1, 1, 0.5]]),
    ],
)
def test_rows_read_the_same_in_any_container(results):
    assert values(results) == ROWS


@pytest.mark.parametrize(
    "results",
    [
        GRID,
        np.array(GRID),
        np.array(GRID, np.float16),
        list(np.array(GRID)),
        pd.DataFrame(GRID),
        pd.DataFrame(GRID).iloc[::-1],
        pd.DataFrame(GRID).stack(),
        pd.DataFrame(GRID).rename_axis(index="x", columns="y"),
    ],
)
def test_a_grid_may_be_rectangular(results):
    assert values(results) == {(x, y): GRID[x][y] for x in range(2) for y in range(3)}


@pytest.mark.parametrize("frame", [FRAME, pd.DataFrame(GRID)])
def test_a_frame_reads_the_same_from_a_workbook(tmp_path, frame):
    frame.to_excel(tmp_path / "results.xlsx")
    assert values(tmp_path / "results.xlsx") == values(frame)


def test_a_plain_frame_has_no_notes():
    assert read_results(FRAME, XY).notes == ()


def test_a_frames_labels_are_its_coordinates():
    assert values(pd.DataFrame([[0.5, 0.25]], [7], [2, 9])) == {(7, 2): 0.5, (7, 9): 0.25}
    assert values(FRAME.pivot(index="x", columns="y", values="value"))[0, 1] is None


def test_numbers_mean_exactly_what_is_stored():
    big = 2**70 + 1
    assert values({(0, 0): 0.1, (0, 1): 0.2}) == {(0, 0): F(0.1), (0, 1): F(0.2)}
    assert values({(0, 0): big, (0, 1): 0.1}) == {(0, 0): big, (0, 1): F(0.1)}
    assert values({(0, 0): big, (0, 1): -1}) == {(0, 0): big, (0, 1): -1}
    assert values(pd.DataFrame({0: [2**53 + 1], 1: [0.5]}))[0, 0] == 2**53 + 1


@pytest.mark.parametrize("bad", [None, True, np.True_, float("nan"), 1j, [1, 2, 3, 4], pd.NA, "x"])
def test_what_is_no_number_stays_for_the_judge(bad):
    assert values({(0, 0): bad, (0, 1): 0.5}) == {(0, 0): None, (0, 1): 0.5}


def test_a_masked_cell_is_blank_whatever_lies_under_it():
    assert values(np.ma.masked_equal(GRID, 0.25))[1, 2] is None


def test_any_number_of_coordinates():
    one, three = ResultsSpec(("n",)), ResultsSpec(("a", "b", "c"))
    for results in ({0: 0.5, 1: 3}, [0.5, 3], np.array([0.5, 3]), pd.Series([0.5, 3])):
        assert values(results, one) == {(0,): 0.5, (1,): 3}
    assert values(pd.Series({4: 7, 9: 8}), one) == {(4,): 7, (9,): 8}
    cube = np.arange(12).reshape(3, 2, 2)
    assert values(cube, three)[2, 0, 1] == values(cube.tolist(), three)[2, 0, 1] == 9


def test_a_tuple_holds_each_quantity():
    claims = read_results({(1, 1): (F(1, 2), F(1, 3), F(1, 4))}, XY)
    assert [column.exact(0) for column in (claims.value, *claims.others.values())] == [
        F(1, 2),
        F(1, 3),
        F(1, 4),
    ]
    assert (claims.of, list(claims.others)) == ("value", ["bluff", "call"])


def test_our_own_table_gives_its_decimals_fractions_and_quantity():
    table = exactgame.table(max=1, of="bluff", digits=3)
    claims = read_results(table, XY)
    assert (claims.of, claims.value.text(0), claims.fraction.text(0)) == ("bluff", "0.333", "1/3")
    assert read_results(dict(table), XY).fraction.text(0) == "1/3"


@pytest.mark.parametrize(
    ("results", "message"),
    [
        (7, "the int holds no results"),
        (exactgame.table(max=1, mod=1009), "residues modulo '1009'"),
        ([], "the list is empty"),
        ({}, "the dict: expected a list of rows"),
        (pd.DataFrame(), "the DataFrame is empty"),
        (np.zeros((0, 3)), "is empty"),
        (np.zeros((2, 2, 2)), r"the shape \(2, 2, 2\)"),
        ({(0, 1): 1, (0, 1, 2): 1}, "row 2: the state must give just x, y"),
        ({(0, 1): 1, (0, -1): 1}, "row 2: y is '-1'"),
        ([[1, 0.5], [1]], "row 2: 1 cell"),
        (np.array([[1, 0, 1], [1, 1, 0.5], [1, 2, 0.5]]), "rows of states or a grid"),
        (FRAME.pivot(index="y", columns="x", values="value"), "transpose it"),
        (pd.DataFrame(GRID).rename_axis(columns="x"), "transpose it"),
    ],
)
def test_refusals_name_the_cause(results, message):
    with pytest.raises(InputError, match=message):
        read_results(results, XY)


def test_pandas_is_not_imported():
    script = "import sys, exactgame.formats.results; print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
