import csv
import io
from fractions import Fraction
from itertools import product

import pytest

import exactgame
from exactgame.numbers.rational import fits
from exactgame.numbers.text import format_decimal, parse_number


@pytest.mark.parametrize("of", ["value", "bluff", "call"])
@pytest.mark.parametrize(("digits", "max_digits"), [(15, 10_000), (40, 25), (2, 1), (0, 1)])
def test_csv_has_every_state_rounded_right(cli, reference, of, digits, max_digits):
    options = ["--of", of, "--digits", digits, "--max-digits", max_digits]
    rows = list(csv.reader(io.StringIO(cli("table", "--max", 8, "--format", "csv", *options).out)))
    assert rows[0] == ["x", "y", "value", "fraction"]
    states = list(product(range(of != "value", 9), repeat=2))
    for state, (x, y, decimal, fraction) in zip(states, rows[1:], strict=True):
        exact = reference(*state, of)
        assert ((int(x), int(y)), decimal) == (state, format_decimal(exact, digits))
        assert fraction in ("", str(exact)) if fits(exact, max_digits) else fraction == ""
        assert fraction or max_digits < 10_000


def test_json_carries_long_fractions_whole(cli, reference):
    document = cli("table", "--json").json
    assert (document["format"], document["version"]) == ("exactgame-table", 1)
    rows = {tuple(row["state"]): row["value"] for row in document["rows"]}
    assert (len(rows), sum(row["fraction"] is not None for row in rows.values())) == (961, 441)
    assert parse_number(rows[11, 11]["fraction"]) == reference(11, 11)
    assert Fraction(rows[30, 30]["upper"]) - Fraction(rows[30, 30]["lower"]) < Fraction(1, 10**15)


@pytest.mark.parametrize("name", ["table.csv", "table.json"])
@pytest.mark.parametrize("of", ["value", "bluff", "call"])
def test_what_is_written_as_data_passes_check(cli, tmp_path, name, of):
    assert cli("table", "--max", 13, "--of", of, "-o", tmp_path / name) == (0, "", "")
    assert exactgame.check(tmp_path / name, max=13, of=of, tolerance="5e-16").ok


@pytest.mark.parametrize(("format_", "mark"), [("text", "~"), ("markdown", "≈")])
def test_pages_stay_readable(cli, format_, mark):
    page = cli("table", "--format", format_).out
    assert max(map(len, page.splitlines())) <= 120
    assert " 15672908/28858795" in page
    assert f" {mark}0.511754297772697" in page
    cells = [cell for line in page.splitlines()[2:] for cell in line.split()]
    assert sum("/" in cell or mark in cell for cell in cells) == 961 - 31  # f(x, 0) = 1


def test_the_table_is_computed_as_it_is_read():
    rows = iter(exactgame.table(max=10_000, max_digits=10))
    assert next(rows)[0] == (0, 0)


def test_a_games_names_stay_text(cli, awkward_game):
    page = cli("table", "--max", 1, "--format", "markdown", "--game", awkward_game).out
    assert page.startswith(r"50%\_\&{x}\|\$é.py")
    assert r"| my\_cards, b \\ λ | 0 |  1 |" in page


def test_a_failed_table_leaves_the_old_file(cli, tmp_path):
    (tmp_path / "game.py").write_text("def stage(f, n): return 1 // (5 - n)")
    (tmp_path / "table.csv").write_text("old")
    assert cli("table", "--game", tmp_path / "game.py", "-o", tmp_path / "table.csv").status == 2
    assert (tmp_path / "table.csv").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.py", "table.csv"]


@pytest.mark.parametrize("options", [{}, {"mod": 101}])
def test_a_table_holds_its_states_and_the_rows_that_it_yields(options):
    table = exactgame.table(max=2, **options)
    rows = list(table)
    assert all(row in table and row[0] in table for row in rows)
    assert (rows[0][0], rows[-1][1]) not in table
    assert ((9, 9), rows[0][1]) not in table
