from fractions import Fraction

import pytest

import exactgame
from exactgame.guess_it import definition
from exactgame.numbers.text import format_decimal


def test_the_symbolic_solution_gives_the_true_numbers(reference):
    terms = exactgame.explain().terms
    A, B = definition.successors(reference, 4, 3)
    for of in ("value", "bluff", "call"):
        numbers = {s: {"A": A, "B": B, "y": 3}[s.name] for s in terms[of].free_symbols}
        assert Fraction(str(terms[of].subs(numbers))) == reference(4, 3, of)


@pytest.mark.parametrize("state", [(3, 3), (2, 5), (12, 12)])
def test_a_state_is_explained_with_its_true_numbers(cli, reference, state):
    terms = cli("explain", *state, "--json").json
    for of in ("value", "bluff", "call"):
        assert terms[of]["decimal"] == format_decimal(reference(*state, of), 15)


def test_each_printed_formula_holds_for_the_printed_numbers():
    terms = {name: term.fraction for name, term in exactgame.explain(3, 4).terms.items()}
    A, B, a, b, c, d = (terms[name] for name in "ABabcd")
    assert (a, b, c, d) == ((1 - A) * 4 / 5, 1, a + Fraction(1, 5), 1 - B)
    assert terms["bluff"] == (c - a) / (c - a + b - d)
    assert terms["call"] == (c - d) / (c - a + b - d)
    assert terms["value"] == (1 - terms["bluff"]) * a + terms["bluff"] * b >= terms["guess"]


def test_rounded_numbers_are_marked(cli):
    assert "f(30, 30) = (1 - s) a + s b ~ 0.511754297772697\n" in cli("explain", 30, 30).out


@pytest.mark.parametrize(("state", "line"), [((0, 3), "f(0, 3) = 1/4"), ((3, 0), "f(3, 0) = 1")])
def test_an_edge_has_no_stage_game(cli, state, line):
    assert cli("explain", *state).out.endswith(f"{line}\n")


def test_a_users_game_shows_its_matrix_and_the_solution(cli, tmp_path):
    (path := tmp_path / "game.py").write_text(
        "def stage(f, n, prize=1): return [[f(n - 1), 0], [0, prize]] if n else 1"
    )
    # diag(a, b) is worth ab/(a+b), so f(1) = 3/4 and f(2) = 3/5.
    text = cli("explain", 2, "--game", path, "--set", "prize=3").out
    assert "       1  2\n  1  3/4  0\n  2    0  3\n" in text
    assert "f(2)   = 3/5" in text
    found = cli("explain", 2, "--game", path, "--set", "prize=3", "--json").json
    assert (found["matrix"][0][0]["fraction"], found["row"]) == ("3/4", ["4/5", "1/5"])
    assert "No matrix game" in cli("explain", 0, "--game", path).out


def test_a_users_matrix_has_as_many_digits_as_were_asked_for():
    game = exactgame.Game(lambda f, n: [[f(0) / 3 - f(0) * 10**40]] if n else Fraction(1, 11))
    entry = exactgame.explain(1, game=game, digits=60, max_digits=1).matrix[0][0]
    assert abs(Fraction(entry.decimal) - Fraction(1 - 3 * 10**40, 33)) < Fraction(1, 10**60)


@pytest.mark.parametrize("format_", ["text", "latex"])
def test_the_library_writes_what_the_command_does(cli, format_):
    assert (
        exactgame.explain(2, 2, format=format_) + "\n"
        == cli("explain", 2, 2, "--format", format_).out
    )
