"""A slip in a true game: what the engine refutes is never proved, and a refutation is real."""

import ast
import copy
import random
from pathlib import Path

import pytest

import exactgame
from exactgame.rules.game_file import load_game
from exactgame.theorems import prove as prove_module

GAMES = sorted((Path(__file__).parent / "games").glob("*.py"))
SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Or: ast.And, ast.Eq: ast.LtE}
SWAPS |= {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.NotEq: ast.Eq}


def mutants(source):
    tree = ast.parse(source)
    for place, node in enumerate(ast.walk(tree)):
        changes = []
        if isinstance(node, ast.Constant) and type(node.value) is int:
            changes = [("value", node.value + 1), ("value", node.value - 1)]
        elif type(getattr(node, "op", None)) in SWAPS:
            changes = [("op", SWAPS[type(node.op)]())]
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
            changes = [("ops", [SWAPS[type(node.ops[0])](), *node.ops[1:]])]
        for field, value in changes:
            changed = copy.deepcopy(tree)
            setattr(list(ast.walk(changed))[place], field, value)
            yield ast.unparse(changed)


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_checker_alone_accepts_no_false_mutant(path, tmp_path, monkeypatch):
    """The user's functions are never run here, so no counterexample can come to the rescue."""
    for guard in ("_compare", "_inspect", "_last_guard"):
        monkeypatch.setattr(prove_module._Prover, guard, lambda *_: None)
    monkeypatch.setattr(prove_module, "SECONDS", 0.4)
    for count, source in enumerate(random.Random(1).sample(list(mutants(path.read_text())), 2)):
        (mutant := tmp_path / f"mutant{count}.py").write_text(source)
        if exactgame.prove(game=mutant).ok:
            assert exactgame.verify(game=mutant, max=12).ok, source


def test_a_refuted_mutant_is_wrong_at_that_state(games, tmp_path):
    stage, claim = (games / "smuggler.py").read_text().split("def closed_form")
    for count, source in enumerate(mutants(f"def closed_form{claim}")):
        (mutant := tmp_path / f"mutant{count}.py").write_text(stage + source)
        state, game = exactgame.prove(game=mutant).state, load_game(mutant)
        assert game.closed_form(None, *state) != exactgame.value(*state, game=game).value.fraction
    assert count >= 3
