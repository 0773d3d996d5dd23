import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import exactgame
from exactgame.formulas.read import read_formula
from exactgame.reports.formula_text import PLAIN

GAMES = Path(__file__).parents[1] / "theorems" / "games"


def written(tmp_path, stage, claim):
    path = tmp_path / "<b>50%_$.py"
    path.write_text(f"def stage(f, my_n): return {stage}\ndef closed_form(f, my_n): return {claim}")
    return path


def test_the_text_reads_as_a_proof(cli):
    outcome = cli("prove", "--game", GAMES / "smuggler.py")
    text = " ".join(outcome.out.split())
    assert outcome.status == 0
    assert "Case 3: patrols != 0 and patrols < nights." in text
    assert "Play the rows with the chances (patrols/nights, (nights - patrols)/nights)" in text
    assert "Every move ends the game or lowers nights" in text
    assert outcome.out.endswith("\nproved for every state\n")


def test_the_theorem_names_symbols_and_negative_states():
    text = exactgame.prove(game=GAMES / "dice.py", symbol="p", format="text")
    assert "every p strictly between 0 and 1" in text
    assert "also where steps = -1" in exactgame.prove(game=GAMES / "stairs.py", format="text")


def test_a_theorem_about_one_state_has_no_range():
    proof = exactgame.prove(game=exactgame.Game(lambda f: 1, lambda f: 1), format="text")
    assert "Theorem. The game's value is" in proof


def test_the_printed_strategies_are_the_engines(cli):
    document = cli("prove", "--game", GAMES / "smuggler.py", "--json").json
    assert [document[key] for key in ("ok", "verdict", "state", "closed_form")] == [
        *(True, "proved", None, None)
    ]
    (part,) = document["cases"][2]["parts"]
    found = exactgame.value(7, 3, game=GAMES / "smuggler.py")
    names = {"nights": Fraction(7), "patrols": Fraction(3)}
    assert [eval(text, names) for text in part["row"]] == [q.fraction for q in found.row]
    assert [eval(text, names) for text in part["column"]] == [q.fraction for q in found.column]


def test_a_refutation(cli, tmp_path):
    path = written(tmp_path, "my_n", "min(my_n, 500)")
    outcome = cli("prove", "--game", path, "--json")
    assert (outcome.status, outcome.json["verdict"], outcome.json["state"]) == (1, "refuted", [501])
    assert outcome.json["numbers"]["the game"] == "501"
    assert "closed form   500" in cli("prove", "--game", path).out


def test_an_open_inequality_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("exactgame.theorems.prove.SECONDS", 1)
    outcome = cli("prove", "--game", written(tmp_path, "max(4**my_n, my_n**2)", "4**my_n"))
    assert outcome.status == 1
    assert "That needs" in outcome.out
    assert outcome.out.endswith("\nundecided\n")


def test_a_notebook_shows_text_as_text(tmp_path):
    html = exactgame.prove(game=written(tmp_path, "my_n", "my_n"))._repr_html_()
    assert "&lt;b&gt;50%_$.py: proved for every state" in html


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles(tmp_path, cli):
    (tmp_path / "guess.py").write_text(
        "def stage(f, a_b): return f(a_b - 1) + a_b % 2 if a_b else 0"
    )
    paths = [GAMES / f"{name}.py" for name in ("recurrence", "coupons", "bachet", "betting")]
    paths += [tmp_path / "guess.py", written(tmp_path, "my_n", "1 // (my_n ^ 1)")]
    documents = [cli("prove", "--game", path, "--format", "latex").out for path in paths]
    bodies = [
        text.partition("\\begin{document}")[2].partition("\\end{document}")[0] for text in documents
    ]
    (tmp_path / "all.tex").write_text(documents[0].replace(bodies[0], "".join(bodies)))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout[-2000:]


def test_options_that_need_a_game(cli):
    for options in (["--symbol", "p"], ["--format", "latex"], ["--set", "p=1"]):
        outcome = cli("prove", *options)
        assert (outcome.status, "--game" in outcome.err) == (2, True)


def test_verify_points_to_prove(cli):
    *_, above, last = cli("verify", "--game", GAMES / "dice.py").out.splitlines()
    assert last == "verified"
    assert "this range only" in above
    assert "prove" in above


def theorem(game):
    return exactgame.prove(game=game, format="text").split("value is\n")[1].split("\n\n")[0]


def harmonic(n, weight=1):
    return sum(Fraction(weight, k + 1) for k in range(n))


def test_an_empty_sum_is_no_case_of_the_theorem():
    game = exactgame.Game(
        lambda f, n: f(n - 1) + Fraction(1, n) if n else 2, lambda f, n: 2 + harmonic(n)
    )
    assert theorem(game) == "    f(n) = 2 + sum(1/(k + 1) for k in range(0, n))"


@pytest.mark.parametrize(
    "claim", [lambda f, n: harmonic(n) if n > 0 else 1, lambda f, n: harmonic(n) + (0 if n else 1)]
)
def test_a_base_case_that_is_no_empty_sum_stays_in_the_theorem(claim):
    game = exactgame.Game(lambda f, n: f(n - 1) + Fraction(1, n) if n > 1 else 1, claim)
    assert theorem(game).splitlines()[-1].split() == ["f(n)", "=", "1", "otherwise"]


def test_an_index_does_not_hide_a_coordinate():
    game = exactgame.Game(
        lambda f, n, k: f(n - 1, k) + Fraction(k, n) if n else 0, lambda f, n, k: harmonic(n, k)
    )
    assert theorem(game) == "    f(n, k) = sum(k/(k2 + 1) for k2 in range(0, n))"


def test_a_formula_that_doubles_in_length_is_not_written_out():
    def claim(f, n):
        for _ in range(40):
            n = n + 2 * n
        return n

    game = exactgame.Game(lambda f, n: f(n - 1) + 3**40 if n else 0, claim)
    assert theorem(game) == "    f(n) = (too long to show)"


def test_a_term_that_is_filtered_out_is_written_as_zero():
    formula = read_formula(lambda f, n: sum(k for k in range(n) if k != 3), ["n"])
    assert "(k if k != 3 else 0)" in PLAIN.write(formula.body.end.then.end.value)
