import shutil
import subprocess

import pytest

import exactgame

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")

LARGE = "def stage(f, n): return [[3 ** (100 * n), 0, 1], [0, 7 ** (100 * n), 2]]"


def assert_fits_the_page(folder, source):
    (folder / "page.tex").write_text(source, encoding="utf-8")
    log = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "page.tex"], cwd=folder, capture_output=True
    )
    assert log.returncode == 0, log.stdout
    assert b"Overfull" not in log.stdout


@needs_latex
@pytest.mark.parametrize(
    "command",
    [
        "table",
        "table --max 12 --frac",
        "table --max 6 --digits 100",
        "table --max 1 --game awkward",
        "table --max 3 --game large",
        "table --max 3 --game large --of column",
        "explain",
        "explain 9 9",
        "explain 9 9 --digits 3000",
        "explain 0 2",
        "explain 1 1 1 --game awkward",
        "explain 3 --game large",
    ],
)
def test_latex_compiles_and_fits_the_page(cli, tmp_path, awkward_game, command):
    (tmp_path / "large.py").write_text(LARGE)
    games = {"awkward": awkward_game, "large": tmp_path / "large.py"}
    outcome = cli(*(games.get(word, word) for word in command.split()), "--format", "latex")
    assert outcome.status == 0
    assert_fits_the_page(tmp_path, outcome.out)


@needs_latex
@pytest.mark.parametrize("options", [{}, {"frac": True}, {"decimals": True, "digits": 3}])
def test_a_fragment_goes_into_a_float_of_a_plain_article(tmp_path, options):
    exactgame.table(max=5, fragment=True, output=tmp_path / "values.tex", **options)
    assert_fits_the_page(
        tmp_path,
        r"\documentclass{article}\begin{document}\begin{table}\input{values}\caption{Values}"
        r"\end{table}\end{document}",
    )


def test_fractions_get_a_bar_on_request():
    assert "$5/9$" in exactgame.table(max=2, format="latex")
    assert r"$\frac{5}{9}$" in exactgame.table(max=2, frac=True)
    negative = exactgame.Game(lambda f, n: f(0) / 2 if n else -1)
    assert r"$-\frac{1}{2}$" in exactgame.table(max=1, game=negative, frac=True)


def test_a_long_number_keeps_every_digit():
    source = exactgame.table(states=[(30, 30)], digits=100, format="latex")
    digits = exactgame.value(30, 30, digits=100).value.decimal
    assert digits in source.replace("$\\\\$", "")


def test_a_number_too_long_for_a_page_is_refused():
    with pytest.raises(exactgame.LimitError, match="use CSV"):
        exactgame.table(max=0, game=exactgame.Game(lambda f, n: 10**2000), format="latex")
