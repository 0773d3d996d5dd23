"""Lists as the values of `--set`."""

from fractions import Fraction

import numpy as np
import pytest

import exactgame
from exactgame.rules.parameters import read_parameter, spell_parameter

TOTAL = "def stage(f, n, row=(1, 2), scale=1): return scale * row[n] + f(n - 1) if n else row[0]"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("3,0.5,-1/3", (3, Fraction(1, 2), Fraction(-1, 3))),
        (" (3, 1 / 2,) ", (3, Fraction(1, 2))),
        ("[3]", (3,)),
        ("3", (3,)),
        ("[]", ()),
        ("[[1,2],[3,4]]", ((1, 2), (3, 4))),
        ("(1,2),(3,4)", ((1, 2), (3, 4))),
        ("[[1,2]]", ((1, 2),)),
        ([0.1, "2"], (Fraction(1, 10), 2)),
        (np.array([[0.1], [2.0]]), ((Fraction(1, 10),), (2,))),
        (range(2), (0, 1)),
    ],
)
def test_a_list_arrives_as_a_tuple_and_can_be_typed_again(given, expected):
    assert repr(read_parameter(given, default=[1])) == repr(expected)
    assert read_parameter(spell_parameter(expected)) == expected


def test_a_command_takes_a_list(cli, game):
    assert cli("value", 2, "--game", game(TOTAL), "--set", "row=10,0.5,7").out.startswith(
        "f(2) = 35/2"
    )


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("scale=1,000", "--set scale: the parameter's default is a number"),
        ("row=1,,2", "--set row: '1,,2' is not a list"),
        ("row=[1,2", "is not a list"),
        ("row=1,x", "--set row: 'x' is not a number"),
        ("row=1 2", "'1 2' is not a number"),
        ("row=" + "[" * 5000, "is not a list"),
    ],
    ids=range(6),
)
def test_a_bad_list_is_refused(cli, game, setting, message):
    outcome = cli("value", 0, "--game", game(TOTAL), "--set", setting)
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def test_a_long_list_is_short_in_the_name_and_whole_in_the_settings(game):
    row = list(range(3000))
    report = exactgame.check({(1,): 1}, game=game(TOTAL), set={"row": row})
    assert report.ok
    assert (
        report.game == "game.py with row=0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,... (3,000 entries)"
    )
    assert read_parameter(report.parameters["row"]) == tuple(row)
