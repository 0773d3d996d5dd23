from fractions import Fraction

import pytest

from exactgame import Game, InputError
from exactgame.rules.symbols import Symbol, read_symbols

GAME = Game(lambda f, n, p=Fraction(1, 2), goal=10, row=(1, 2): 0)


@pytest.mark.parametrize("given", ["p=-1..0.5", [" p = -1 .. 1/2"], {"p": (-1, "1/2")}])
def test_an_interval(given):
    assert read_symbols(GAME, given) == (Symbol("p", (-1, Fraction(1, 2))),)


def test_defaults():
    assert read_symbols(GAME, None) == ()
    assert [str(s) for s in read_symbols(GAME, ["p", "goal"], whole=True)] == [
        "0 < p < 1",
        "every whole goal >= 0",
    ]
    assert read_symbols(GAME, "goal") == read_symbols(GAME, "goal=0..1", whole=True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("n", "--symbol n: that is a coordinate"),
        ("q", "no such parameter"),
        ("row", "an int or a Fraction"),
        ("goal", "in --set as well"),
        (["p", "p"], "twice"),
        ("p=1", "LOW..HIGH"),
        ("p=0...5", "LOW..HIGH"),
        ("p=1..1", "empty"),
        ("p=0..x", "not a number"),
        (3, "symbol takes a name"),
    ],
)
def test_refusals(given, cause):
    with pytest.raises(InputError, match=cause):
        read_symbols(GAME, given, {"goal"})
