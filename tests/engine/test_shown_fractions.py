"""A fraction is sought only while the output may show it."""

import os
import pty
import subprocess
import sys
from fractions import Fraction

import pytest

import exactgame
from exactgame.engine.engine_values import EngineValues
from exactgame.progress import Note

# The fractions on the way to f(200) have about 100 digits; that of f(201) is 1/3.
LONG = """
def stage(f, n):
    if n == 201:
        return f(200) - f(200) + Fraction(1, 3)
    return (f(n - 1) + Fraction(1, 7)) / 3 + Fraction(1, n + 1) if n else Fraction(1, 2)
"""
# Too large for a first try, and unfit for compiled code. Its fractions are long.
MATRIX = """
def stage(f, n):
    if n < 12_000:
        return Fraction(3**50, 7**40 + n.bit_length()) if n < 2 else f(n - 1)
    a = f(n - 1)
    return {}
"""


@pytest.fixture
def full_runs(monkeypatch):
    asked, enclosure = [], EngineValues.enclosure

    def spy(self, state, effort):
        asked.append(state)
        return enclosure(self, state, effort)

    monkeypatch.setattr(EngineValues, "enclosure", spy)
    return asked


def test_text_seeks_no_fraction_that_is_too_long_to_show(cli, game, full_runs):
    assert cli("value", 200, "--game", game(LONG)).out.startswith("f(200) ~ 0.0789")
    assert not full_runs
    assert cli("value", 201, "--game", "game.py").out == "f(201) = 1/3 ~ 0.333333333333333\n"
    assert full_runs


@pytest.mark.parametrize("options", [[], ["--format", "markdown"], ["-o", "table.md"]])
def test_a_page_seeks_only_the_fractions_that_it_shows(cli, game, full_runs, tmp_path, options):
    page = cli("table", "--max", 201, "--game", game(LONG), *options).out
    assert " 1/3" in (page or (tmp_path / "table.md").read_text())
    assert full_runs == [(201,)]


def test_data_and_records_keep_every_fraction(cli, game):
    fraction = exactgame.value(200, game=game(LONG)).value.fraction
    assert fraction.denominator > 10**100
    assert cli("value", 200, "--game", "game.py", "--json").json["value"]["fraction"] == str(
        fraction
    )
    assert str(fraction) in cli("value", 200, "--game", "game.py", "--exact").out
    assert str(fraction) in cli("table", "--max", 200, "--game", "game.py", "--format", "csv").out
    assert exactgame.table(max=200, game="game.py", output="table.md")[200].fraction == fraction


def test_decimals_seek_none(cli, game, full_runs):
    path = game(LONG)
    assert cli("value", 201, "--game", path, "--decimals").out == "f(201) ~ 0.333333333333333\n"
    assert cli("value", 0, "--game", path, "--decimals", "--json").json["value"]["fraction"] is None
    assert cli("table", "--max", 201, "--game", path, "--decimals", "--json").status == 0
    assert not full_runs


def test_decimals_for_strategies_and_for_the_card_game(cli, game):
    path = game("def stage(f, n): return [[2, 0], [0, 1]]")
    assert cli("value", 0, "--game", path, "--decimals", "--digits", 2).out.splitlines() == [
        "f(0)   ~ 0.67",
        "row    ~ (0.33, 0.67)",
        "column ~ (0.33, 0.67)",
    ]
    assert "=" not in cli("value", 2, 2, "--decimals").out


@pytest.mark.parametrize("option", ["--exact", "--mod=7"])
def test_decimals_go_with_no_other_kind_of_answer(cli, option):
    assert "--decimals does not go with" in cli("value", 2, 2, "--decimals", option).err


@pytest.mark.parametrize(
    ("matrix", "row", "needs_fractions"),
    [
        ("[[a, 0], [0, a]]", "= (1/2, 1/2)", True),
        ("[[a, 0, 0], [0, a, 0], [0, 0, 2 * a]]", "= (2/5, 2/5, 1/5)", True),
        ("[[a], [a]]", "= (1, 0)", True),
        ("[[a, 1], [-1, -1]]", "= (1, 0)", False),
        ("[[a + 1, 0], [0, 1 + a * a + Fraction(1, 10**15)]]", ": (0.4999", False),
    ],
)
def test_strategies_keep_their_short_fractions(cli, game, full_runs, matrix, row, needs_fractions):
    assert row in cli("value", 12_000, "--game", game(MATRIX.format(matrix))).out.splitlines()[1]
    assert bool(full_runs) is needs_fractions


@pytest.mark.parametrize(("n", "options"), [(201, {}), (200, {"exact": True})])
def test_the_digits_come_before_the_search_for_a_fraction(game, full_runs, n, options):
    notes = []

    def progress(task, *_):
        if isinstance(task, Note):
            notes.append((task, list(full_runs)))

    found = exactgame.value(n, game=game(LONG), progress=progress, **options).value
    assert notes == [
        (f"f({n}) ~ {found.decimal}; seeking its fraction, which --decimals skips", [])
    ]
    assert isinstance(found.fraction, Fraction)


def test_a_terminal_shows_a_note_as_it_is():
    script = """
from exactgame.cli import progress_bar as module
from exactgame.progress import Note
with module.progress_bar() as progress:
    progress(Note("quick work says nothing"), 0, 0)
module._PATIENCE_SECONDS = 0
with module.progress_bar() as progress:
    progress("solving", 1, 0)
    progress(Note("[bold]game.py, line 3"), 0, 0)
"""
    screen, terminal = pty.openpty()
    subprocess.run([sys.executable, "-c", script], stderr=terminal, check=True)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    assert "[bold]game.py, line 3" in shown
    assert "quick work" not in shown
