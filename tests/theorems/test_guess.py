import itertools
from dataclasses import replace

import pytest

import exactgame
from exactgame.rules.game_file import load_game


def run(source):
    exec(source, namespace := {})
    return namespace["closed_form"]


@pytest.mark.parametrize("name", ["ballot", "betting", "coupons", "dice", "ruin", "smuggler"])
def test_the_guess_is_proved_and_is_the_known_formula(games, name):
    game = load_game(games / f"{name}.py")
    proof = exactgame.prove(game=replace(game, closed_form=None))
    assert proof.ok
    for state in itertools.product([0, 1, 7, 150], repeat=len(game.coordinates)):
        assert run(proof.closed_form)(None, *state) == game.closed_form(None, *state)


@pytest.mark.parametrize(
    ("stage", "returned"),
    [
        ("[[1, 0], [0, f(n - 1)]] if n else 1", "Fraction(1, n + 1)"),
        ("2 * f(n - 1) + 1 if n else 0", "2 ** n - 1"),
        ("f(n - 1) * (2 * n - 1) / (2 * n) if n else 1", "factorial(2 * n)"),
        ("max((1 - f(n - k) for k in (1, 3, 4) if k <= n), default=0)", "n % 7 == 2"),
    ],
)
def test_kinds_of_formula(file_of, stage, returned):
    proof = exactgame.prove(game=file_of(f"def stage(f, n): return {stage}"))
    assert proof.ok
    assert returned in proof.closed_form


def test_a_guess_with_a_symbol(games):
    game = load_game(games / "ruin.py")
    proof = exactgame.prove(game=replace(game, closed_form=None), set={"p": 0.5}, symbol="goal")
    assert proof.ok
    assert "def closed_form(f, money, goal=10):" in proof.closed_form
    assert proof.closed_form.endswith("return Fraction(money, goal)\n")


def test_an_unproved_guess_is_a_conjecture(file_of, cli):
    path = file_of("def stage(f, n): return f(n - 1) + (1).bit_length() if n else 0")
    outcome = cli("prove", "--game", path)
    assert outcome.status == 1
    assert "only a conjecture" in outcome.out
    assert "    return n\n" in outcome.out


def test_a_guess_that_fails_far_away_is_not_shown(file_of):
    proof = exactgame.prove(
        game=file_of("def stage(f, n): return min(f(n - 1) + 1, 5000) if n else 0")
    )
    assert proof.verdict != "refuted"
    assert proof.closed_form is None or run(proof.closed_form)(None, 6000) == 5000
