import json
import random
from fractions import Fraction

import pytest

import exactgame
from exactgame.errors import InputError
from exactgame.formats.trees.efg import read_tree
from exactgame.trees import certify as tree_certify

# Kuhn's equilibrium in which the first player never bets first. The keys are those of kuhn.efg.
FIRST = {"1": [1, 0], "2": [1, 0], "3": [1, 0], "4": ["2/3", "1/3"], "5": [1, 0], "6": [0, 1]}
SECOND = {**FIRST, "1": ["2/3", "1/3"], "5": [0, 1]}


def claim(first=(), second=(), **more):
    return {"strategies": [FIRST | dict(first), SECOND | dict(second)], **more}


def random_strategy(pick, sizes):
    weights = {key: [pick.randint(0, 3) + (k == 0) for k in range(n)] for key, n in sizes.items()}
    return {key: [Fraction(w, sum(line)) for w in line] for key, line in weights.items()}


def test_bounds_and_gains_of_any_strategies_agree_with_the_matrix_form(random_tree, monkeypatch):
    monkeypatch.setattr(tree_certify, "MOST_GAINS", 1000)
    failures = 0
    for pick in map(random.Random, range(100)):
        tree = random_tree(pick, range(-5, 6))
        both = [random_strategy(pick, sizes) for sizes in tree.sizes]
        found = tree_certify.certify_tree(
            read_tree(tree.text, ""), {"strategies": both}, Fraction(), solve=None
        )
        lower, upper = tree.guarantees(*both)
        assert (found.lower, found.upper, found.ok) == (lower, upper, lower == upper)
        gains = [sum(g.gain for g in found.gains if g.player == player) for player in (1, 2)]
        assert gains == [upper - tree.payoff(*both), tree.payoff(*both) - lower]
        assert [g.gain for g in found.gains] == sorted((g.gain for g in found.gains), reverse=True)
        failures += not found.ok
    assert failures > 50


def test_an_equilibrium_passes_with_no_gap(kuhn):
    found = exactgame.certify(kuhn, claim(value="-1/18"))
    assert (found.ok, found.lower, found.gap, found.gains) == (True, Fraction(-1, 18), 0, ())


def test_the_set_with_the_mistake_is_named(kuhn):
    # Folding the king to a bluff loses 3 in the one deal of six, if the jack bluffs a third.
    found = exactgame.certify(kuhn, claim(first={"6": [1, 0]}))
    assert not found.ok
    name = "player 1's set 6 'K, facing a bet'"
    assert (1, 6, name, "call", Fraction(1, 6)) in found.gains


def test_floats_are_repaired_and_need_a_tolerance(kuhn):
    floats = claim({"4": [0.666667, 0.333334], "6": [-1e-12, 1.0]})
    assert not exactgame.certify(kuhn, floats).ok
    found = exactgame.certify(kuhn, floats, tolerance=1e-6)
    assert found.ok
    assert 0 < found.gap < 1e-6
    assert [repair.split(" '")[0] for repair in found.repairs] == [
        f"player 1's set {number}" for number in (4, 6)
    ]


def test_chances_may_be_given_by_label(kuhn):
    assert exactgame.certify(kuhn, claim({"4": {"call": "1/3", "fold": "2/3"}})).ok


@pytest.mark.parametrize(
    ("claimed", "problem"),
    [
        ({"strategies": [FIRST, {}]}, "player 2's set 1 'J, after a check' is missing"),
        (claim({"2": [1]}), "has length 1, but the game needs 2"),
        (claim({"2": [1, 0, 0]}), "has length 3"),
        (claim({"2": []}), "has length 0"),
        (claim({"2": [0.0, 0.0]}), "all zeros"),
        (claim({"2": [1.5, -0.5]}), "negative chance"),
        (claim({"2": [0.5, 0.4]}), "adds up to"),
        (claim({"2": [float("nan"), 1]}), "has nan"),
        (claim({"2": {"fold": 1}}), "has no chance for 'call'"),
        (claim({"2": {"fold": 1, "call": 0, "raise": 0}}), "has no action 'raise'"),
        (claim(second={"7": [1, 0]}), "player 2 has no information set '7'"),
        (claim(Value=1000), "the stated value is wrong"),
    ],
)
def test_no_tolerance_lets_a_false_claim_pass(kuhn, claimed, problem):
    found = exactgame.certify(kuhn, claimed, tolerance=100)
    assert not found.ok
    assert any(problem in sentence for sentence in found.problems)


def test_a_set_that_is_never_reached_must_be_given_too(kuhn):
    first, second = exactgame.solve(kuhn).strategies
    for key in first:
        rest = {other: chances for other, chances in first.items() if other != key}
        assert not exactgame.certify(kuhn, {"strategies": [rest, second]}, tolerance=100).ok


@pytest.mark.parametrize(
    ("claimed", "cause"),
    [
        ({"row": [1], "column": [1]}, "expected both strategies"),
        ({"strategies": [FIRST]}, "expected both strategies"),
        ({"strategies": [[1, 0], [1, 0]]}, "expected both strategies"),
        (claim({"2": ["often", 0]}), "entry 1 of player 1's set 2 .* not a number"),
        (claim({"2": 1}), "must be a list"),
        (claim({2: [1, 0]}), "a key twice"),
        (claim(format="exactgame-solution", version=1), "its format is"),
        (claim(format="exactgame-tree-solution", version=2), "upgrade exactgame"),
    ],
)
def test_an_unreadable_claim_is_refused(kuhn, claimed, cause):
    with pytest.raises(InputError, match=cause):
        exactgame.certify(kuhn, claimed)


def test_a_stored_solution_of_version_1_opens_and_is_never_repaired(kuhn, tmp_path):
    stored, path = {"format": "exactgame-tree-solution", "version": 1}, tmp_path / "answer.json"
    path.write_text(json.dumps(claim(value="-1/18", **stored)))
    assert exactgame.certify(kuhn, path).ok
    path.write_text(json.dumps(claim({"2": [0.9999999, 0]}, value="-1/18", **stored)))
    assert not exactgame.certify(kuhn, path, tolerance=1).ok


@pytest.mark.parametrize("player", [1, 2])
def test_one_players_loss_agrees_with_the_matrix_form(random_tree, tmp_path, monkeypatch, player):
    monkeypatch.setattr(tree_certify, "MOST_GAINS", 1000)
    losses = []
    for pick in map(random.Random, range(40)):
        (path := tmp_path / "tree.efg").write_text((tree := random_tree(pick, range(-5, 6))).text)
        both = [random_strategy(pick, sizes) for sizes in tree.sizes]
        one = [both[0], None] if player == 1 else [None, both[1]]
        found, value = (
            exactgame.certify(path, {"strategies": one}),
            exactgame.solve(tree.matrix()).value,
        )
        losses.append(loss := abs(tree.guarantees(*both)[player - 1] - value))
        assert (found.player, found.value, found.loss, found.ok) == (player, value, loss, not loss)
        assert sum(gain.gain for gain in found.gains) == loss
    assert any(losses)


def test_one_players_strategy_in_kuhn_poker(cli, kuhn, tmp_path):
    # Calling 2/5 of the time with the queen earns -1/15, as in the guide; the value is -1/18.
    (path := tmp_path / "ann.json").write_text(
        json.dumps({"strategies": [FIRST | {"4": [0.6, 0.4]}, None]})
    )
    outcome = cli("certify", kuhn, path)
    assert outcome.status == 1
    assert "loss                                1/90" in outcome.out
    assert cli("certify", kuhn, path, "--tolerance", "1/90", "--json").json["ok"]


def test_a_player_is_left_out_only_on_purpose(kuhn):
    assert exactgame.certify(kuhn, {"strategies": [None, SECOND]}).ok
    assert "give null" in exactgame.certify(kuhn, {"strategies": [{}, SECOND]}).problems[0]
    assert not exactgame.certify(kuhn, {"strategies": [{"1": [1, 0]}, None]}, tolerance=9).ok
    with pytest.raises(InputError, match="expected both strategies"):
        exactgame.certify(kuhn, {"strategies": [None, None]})
