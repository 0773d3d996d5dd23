"""One player's strategy is measured against the game's exact value."""

import json
import subprocess
import sys

import pytest
from flint import fmpq

import exactgame
from exactgame.matrix import solver
from exactgame.matrix.basis import MixedStrategies

# By the 2×2 formula on the first two columns (the third is dominated): 7/4, first choices 1/4.
GAME = [[4, 1, 5], [1, 2, 5]]


@pytest.fixture
def judge(cli, tmp_path):
    def call(solution, *options):
        (game := tmp_path / "game.json").write_text(json.dumps(GAME))
        (claim := tmp_path / "claim.json").write_text(json.dumps(solution))
        return cli("certify", game, claim, *options)

    return call


@pytest.mark.parametrize(
    ("claim", "player", "lower", "upper", "loss"),
    [
        ({"row": ["1/4", "3/4"]}, 1, "7/4", "7/4", "0"),
        ({"row": ["1/2", "1/2"]}, 1, "3/2", "7/4", "1/4"),
        ({"Column": ["1/4", "3/4", 0]}, 2, "7/4", "7/4", "0"),
        ({"column": ["1/2", "1/2", 0]}, 2, "7/4", "5/2", "3/4"),
    ],
)
def test_the_loss_is_how_far_the_guarantee_is_from_the_value(
    judge, claim, player, lower, upper, loss
):
    outcome = judge(claim, "--json")
    found = [outcome.json[key] for key in ("player", "lower", "upper", "value", "loss")]
    assert found == [player, lower, upper, "7/4", loss]
    assert outcome.status == (loss != "0")


def test_the_text_names_the_one_strategy(judge):
    assert judge({"column": [0.5, 0.5, 0]}).out.splitlines()[-4:] == [
        "the column strategy concedes at most  5/2",
        "the game's value is                   7/4",
        "loss                                  3/4",
        "FAILED: the loss, 0.75, is above the tolerance of 0",
    ]
    assert "OK: the row strategy is optimal; no strategy was" in judge({"row": [0.25, 0.75]}).out


def test_a_loss_passes_up_to_the_tolerance():
    assert exactgame.certify(GAME, {"row": [0.5, 0.5]}, tolerance="1/4").ok
    assert not exactgame.certify(GAME, {"row": [0.5, 0.5]}, tolerance="0.249").ok


@pytest.mark.parametrize(
    ("claim", "value", "ok"),
    [
        ({"row": [0.5, 0.5]}, "2", True),
        ({"row": [0.5, 0.5]}, "1.49", False),
        ({"column": [0, 1, 0]}, "1.5", True),
        ({"column": [0, 1, 0]}, "2.01", False),
    ],
)
def test_a_stated_value_is_compared_with_the_true_one(claim, value, ok):
    assert exactgame.certify(GAME, claim | {"value": value}, tolerance="1/4").ok is ok


def test_rounded_chances_are_repaired_and_others_never_pass():
    repaired = exactgame.certify(GAME, {"row": [0.250001, 0.75]}, tolerance=1e-5)
    assert (repaired.ok, len(repaired.repairs)) == (True, 1)
    for row in [0.5, 0.6], [1], [float("nan"), 1]:
        found = exactgame.certify(GAME, {"row": row}, tolerance=100)
        assert (found.ok, found.loss, found.value) == (False, None, None)


def test_a_stored_solution_may_lose_a_strategy(cli, judge, tmp_path):
    (game := tmp_path / "solved.json").write_text(json.dumps(GAME))
    stored = cli("solve", game, "--json").json
    del stored["column"]
    assert judge(stored).status == 0


def test_a_wrong_solver_cannot_pass_a_bad_strategy(monkeypatch):
    """It would have the value be 1, which is all that the first row guarantees."""
    wrong = MixedStrategies(fmpq(1), (fmpq(1), fmpq(0)), (fmpq(0), fmpq(1), fmpq(0)))
    monkeypatch.setattr(solver, "solve_matrix", lambda rows, progress: wrong)
    assert not exactgame.certify(GAME, {"row": [1, 0]}).ok


def test_two_strategies_need_no_solver():
    code = """import sys, exactgame
assert exactgame.certify([[1]], {"row": [1], "column": [1]}).loss is None
assert not [name for name in sys.modules if name.endswith(".solver")]"""
    subprocess.run([sys.executable, "-c", code], check=True)
