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
