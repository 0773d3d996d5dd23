"""Which column is judged for `--of` and `--mod`. Expected values are read from the files by eye."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from exactgame.errors import InputError
from exactgame.formats.results import ResultsSpec, read_results

CARDS = ResultsSpec(("x", "y"), ("value", "bluff", "call"), has_complement=True, first_column=1)
THREE = "x,y,call,value,bluff\n1,1,3,1,2\n"
ALL = {"value": 1, "bluff": 2, "call": 3}


@pytest.fixture
def read(saved):
    return lambda content, **options: read_results(saved(content), replace(CARDS, **options))


@pytest.mark.parametrize(
    ("content", "options", "of", "others"),
    [
        (THREE, {}, "value", ["bluff", "call"]),
        (THREE, {"of": "all"}, "value", ["bluff", "call"]),
        (THREE, {"of": "bluff"}, "bluff", ["value", "call"]),
        (THREE, {"column": "Call"}, "call", ["value", "bluff"]),
        ("x,y,prob,p_bluff,call_prob\n1,1,1,2,3\n", {"of": "all"}, "value", ["bluff", "call"]),
        ("x,y,mine,bluff\n1,1,2,9\n", {"of": "bluff", "column": "mine"}, "bluff", []),
        ("x,y,bluff,result\n1,1,2,ok\n", {}, "bluff", []),
        ("1 1 1 2 3\n", {"of": "all"}, "value", ["bluff", "call"]),
        ("0 1 1 1 2 3\n1 0 0 1 nan nan\n", {"of": "all"}, "value", ["bluff", "call"]),
        (
            '{"state": [1, 1], "value": {"decimal": "1"}, "bluff": {"decimal": "2"}}',
            {"of": "bluff"},
            "bluff",
            ["value"],
        ),
    ],
)
def test_each_quantity_has_its_column(read, content, options, of, others):
    claims = read(content, **options)
    assert (claims.of, claims.value.exact(0)) == (of, ALL[of])
    assert {name: column.exact(0) for name, column in claims.others.items()} == {
        name: ALL[name] for name in others
    }


def test_a_complement_and_a_fraction_stay_with_their_own_quantity(read):
    beside_value = read("x,y,value,1-value,fraction,bluff\n1,1,0.5,0.5,1/2,0.3\n", of="bluff")
    assert (beside_value.complement, beside_value.fraction) == (None, None)
    assert "Not read: 'value', '1-value', 'fraction'" in beside_value.notes[0]
    assert read("x,y,bluff,fraction\n1,1,0.333,1/3\n").fraction.exact(0) == F(1, 3)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("x,y,value,bluff\n1,1,1,2\n", {"of": "all"}, "holds value and bluff, but no call"),
        ("x,y,value,call\n1,1,1,3\n", {"of": "bluff"}, "but no bluff"),
        ("x,y,bluff\n1,1,2\n", {"of": "value"}, "but no value; give --of bluff"),
        ("x,y,bluff,call\n1,1,2,3\n", {}, "but no value"),
        ("x,y,value\n1,1,1\n", {"of": "all"}, "needs the columns value, bluff, call"),
        ("1 0.5\n1 0.5\n", {"of": "all"}, "needs the columns value, bluff, call"),
        ("1 1 0.5 0.3 0.3\n1 2 0.5 0.2 0.4\n", {}, "give --of all"),
        ("x,y,bluff,p_bluff\n1,1,2,2\n", {}, "could be the bluff; rename one"),
        (THREE + "1,1,3,1,9\n", {"of": "all"}, "has '9' here but '2'"),
        ("x,y,residue\n1,1,4\n", {}, "--mod"),
    ],
)
def test_what_was_asked_for_must_be_there(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


@pytest.mark.parametrize("edge", ["", "nan", "0"])
@pytest.mark.parametrize("labels", [False, True])
def test_a_strategy_grid_keeps_its_place_whatever_is_at_its_edges(read, edge, labels):
    rows = [[edge] * 3, [edge, "0.11", "0.12"], [edge, "0.21", "0.22"], [edge, "0.31", "0.32"]]
    if labels:
        rows = [["", "0", "1", "2"], *([str(x), *row] for x, row in enumerate(rows))]
    claims = read("".join(",".join(row) + "\n" for row in rows), of="bluff")
    inner = {(x, y): claims.value.text(i) for i, (x, y) in enumerate(claims.states) if x and y}
    assert inner == {(x, y): f"0.{x}{y}" for x in (1, 2, 3) for y in (1, 2)}


@pytest.mark.parametrize(
    "content",
    [
        "x,y,residue\n1,1,{}\n",
        "x,y,value,fraction,residue\n1,1,0.5,1/2,{}\n",
        "x,y,answer\n1,1,{}\n",
        "1 1 {}\n",
        '[{{"state": [1, 1], "residue": {}}}]',
    ],
)
def test_a_residue_is_read_exactly(read, content):
    claims = read(content.format(2**60 + 1), modulus=2**61 - 1)
    assert (claims.value.exact(0), claims.fraction) == (2**60 + 1, None)


def test_a_grid_of_residues_is_told_by_its_first_column(read):
    assert read("1 4 5 2 3\n1 4 4 6 3\n", modulus=7).states.tolist()[-1] == [1, 4]
    assert read("1 4 5\n1 4 4\n1 3 6\n", modulus=7).states.tolist()[-1] == [2, 2]
    assert read("1 1 4\n2 2 6\n", modulus=7).states.tolist() == [[1, 1], [2, 2]]
    with pytest.raises(InputError, match="is 2×5"):
        read("5 4 5 2 3\n1 4 4 6 3\n", modulus=7)


def test_a_game_without_a_complement_takes_one_only_if_it_adds_up(read):
    assert read("1 1 0.7 0.3\n", has_complement=False).complement.text(0) == "0.3"
    with pytest.raises(InputError, match="the last column could be"):
        read("1 1 0.7 12.5\n", has_complement=False)


def test_side_columns_are_no_rivals(saved):
    path = saved("n,value,bluff\n1,0.5,0.3\n")
    assert (
        "Not read: 'bluff'"
        in read_results(path, ResultsSpec(("n",), side_columns=("bluff",))).notes[0]
    )
    with pytest.raises(InputError, match="--column NAME"):
        read_results(path, ResultsSpec(("n",)))


@pytest.mark.parametrize(
    ("cell", "are_chances"), [("0.5", True), ("1/2", True), ("1", True), ("4", False)]
)
def test_without_a_prime_a_residue_that_may_be_a_value_is_one(read, cell, are_chances):
    claims = read(f"x,y,residue\n1,1,{cell}\n", has_complement=are_chances)
    assert claims.value.exact(0) == F(cell)
    assert "give --mod" in claims.notes[0]
