"""A chance that is not 0 is never shown as 0, and a gap that can add up says so."""

import re
from fractions import Fraction

import pytest

import exactgame
from exactgame import Game
from exactgame.numbers.quantity import Quantity

EVERETT = "def stage(f, n): return [[f(0), 1], [1, 0]]"
LOPSIDED = "def stage(f, n): return [[10**30, 0], [0, 1]]"


@pytest.mark.parametrize(
    ("chance", "digits", "decimal"),
    [
        (Fraction(0), 2, "0.00"),
        (Fraction(1, 100), 2, "0.01"),
        (Fraction(1, 200), 2, "5.00e-3"),
        (Fraction(1, 3), 0, "3.33e-1"),
        (Fraction(2, 3 * 10**40), 15, "6.67e-41"),
        (Fraction(9996, 10**24), 15, "1.00e-20"),
        (Fraction(99996, 10**25), 15, "1.00e-20"),
        (Fraction(9994, 10**24), 15, "9.99e-21"),
    ],
)
def test_a_tiny_chance_gets_three_figures(chance, digits, decimal):
    quantity = Quantity.of_chance(chance, digits)
    assert quantity.decimal == decimal
    assert (quantity.lower > 0) == (chance > 0)
    assert quantity.lower <= quantity.fraction == chance <= quantity.upper


@pytest.mark.parametrize(("source", "tiny"), [(LOPSIDED, "1.00"), (EVERETT, "")])
@pytest.mark.parametrize(
    "line",
    [
        "value 0",
        "explain 0",
        "explain 0 --format latex",
        *(f"table --max 0 --of row --format {name}" for name in ("text", "markdown", "latex")),
        "table --max 0 --of row --format csv --decimals",
        "table --max 0 --of row --json",
    ],
)
@pytest.mark.filterwarnings("ignore:A gap is for one round")
def test_no_format_shows_it_as_zero(cli, game, source, tiny, line):
    shown = cli(*line.split(), "--game", game(source)).out
    assert not re.search(r"(?<![0-9])0\.0{15}", shown.partition("column :")[0])
    assert any(f"{tiny}{mark}" in shown for mark in ("e-", r" \cdot 10^{-"))


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_nor_does_solve(cli, tmp_path, options):
    (tmp_path / "game.csv").write_text("1e30,0\n0,1\n")
    assert cli("solve", tmp_path / "game.csv", *options).out.count("1.00e-30") == 2


ENCLOSED = "def stage(f, n): return [[1, 0], [0, f(n - 1)]] if n else Fraction(1, 3**50)"


@pytest.mark.parametrize(
    "line",
    [
        "value 1",
        "explain 1 --format latex",
        *(f"table --of row --format {name}" for name in ("text", "latex", "json")),
    ],
)
def test_gaps_that_add_up_are_said_to(cli, game, line):
    for max_digits, adds_up in (1, True), (1000, False):
        shown = cli(*line.split(), "--game", game(ENCLOSED), "--max-digits", max_digits).out
        assert ("gaps can add up" in shown) is adds_up


def test_csv_has_no_place_for_that_and_warns(game):
    with pytest.warns(UserWarning, match="gaps can add up"):
        exactgame.table(game=game(ENCLOSED), of="row", max=1, max_digits=1, format="csv")


def test_exact_gives_no_useless_advice_on_an_irrational_value():
    with pytest.raises(exactgame.LimitError, match="may be irrational") as refusal:
        exactgame.value(0, game=Game(lambda f, n: [[1 + f(0) / 2, 0], [0, 2]]), exact=True)
    assert "--max-digits" not in str(refusal.value)
