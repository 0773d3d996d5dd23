import io
import json
from fractions import Fraction

import numpy as np
import pytest

from exactgame.commands.certify import certify
from exactgame.commands.solve import solve
from exactgame.errors import InputError

# By the 2×2 formula on the first two columns (the third is dominated): 7/4, first choices 1/4.
GAME = [[4, 1, 5], [1, 2, 5]]
RIGHT = {"row": ["1/4", "3/4"], "column": ["1/4", "3/4", "0"]}
STORED = {"format": "exactgame-solution", "version": 1, "value": "7/4", **RIGHT}

# As version 1 wrote it. It must stay readable: never regenerate it.
VERSION_1 = """{"format": "exactgame-solution", "version": 1, "value": "7/4",
"row": ["1/4", "3/4"], "column": ["1/4", "3/4", "0"],
"decimals": {"value": "1.75", "row": ["0.25", "0.75"], "column": ["0.25", "0.75", "0.00"]},
"title": null, "row_labels": null, "column_labels": null, "constant": "0"}"""


@pytest.fixture
def judge(cli, tmp_path):
    def call(solution, *options):
        game, claim = tmp_path / "game.json", tmp_path / "claim.json"
        game.write_text(json.dumps(GAME))
        claim.write_text(solution if isinstance(solution, str) else json.dumps(solution))
        return cli("certify", game, claim, *options)

    return call


@pytest.mark.parametrize(
    "solution",
    [VERSION_1, RIGHT, {"row": [0.25, 0.75], "column": [0.25, 0.75, -0.0], "value": 1.75}],
    ids=["version 1", "fractions", "floats"],
)
def test_true_certificates_pass(judge, solution):
    outcome = judge(solution, "--json")
    assert outcome.status == 0
    assert outcome.json == {
        "ok": True,
        "shape": [2, 3],
        "lower": "7/4",
        "upper": "7/4",
        "gap": "0",
        "tolerance": "0",
        "repairs": [],
        "problems": [],
        "notes": [],
    }


def test_what_solve_returns_is_a_certificate_for_that_game_alone():
    assert certify(GAME, solve(GAME))
    assert not certify([[4, 1, 0], [1, 2, 0]], solve(GAME))
    assert not certify([[5, 2, 6], [2, 3, 6]], solve(GAME))  # the same strategies, another value


NO_STRATEGY = [
    ({"row": [0, 0]}, "all zeros"),
    ({"column": [0.0, -1e-9, 0.0]}, "all zeros"),
    ({"row": [2.5e-9, 7.5e-9]}, "adds up to"),
    ({"row": [1, 3]}, "adds up to 1 + 3"),
    ({"row": ["1/4", "1/4"]}, "adds up to 1 - 0.5"),
    ({"row": [0.25, 0.7501]}, "adds up to"),
    ({"row": ["1/4", "7500001/10000000"]}, "adds up to"),
    ({**STORED, "row": ["0.25", "0.7500001"]}, "adds up to"),
    ({"column": [0.26, 0.75, -0.01]}, "negative chance, -0.01, as entry 3"),
    ({"column": [0.25, 0.75, -1.1e-6]}, "negative"),
    ({"column": ["1/4", "3/4", "-1/1000000000"]}, "negative"),
    ({"column": [0.25, 0.75]}, "length 2, but the game needs 3"),
    ({"row": [0.25, 0.75, 0]}, "length 3"),
    ({"row": []}, "length 0"),
    ({"row": [float("nan"), 1]}, "NaN as entry 1"),
    ({"row": [0, float("inf")]}, "Infinity as entry 2"),
    ({"value": float("nan")}, "the stated value is NaN"),
]


@pytest.mark.parametrize(("change", "reason"), NO_STRATEGY)
def test_no_tolerance_lets_these_pass(judge, change, reason):
    outcome = judge(RIGHT | change, "--tolerance", 1000)
    assert outcome.status == 1
    assert reason in outcome.out
    assert "OK" not in outcome.out
    assert judge(RIGHT | change, "--tolerance", 1000, "--json").json["ok"] is False


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"value": "2"}, "stated value is wrong"),
        ({"value": 0}, "stated value is wrong"),
        ({"value": "-7/4"}, "stated value is wrong"),
        ({"value": f"1.75{'0' * 400}1"}, "stated value is wrong"),
        ({"row": ["3/4", "1/4"]}, "the gap"),
        ({"column": ["0", "0", "1"]}, "the gap"),
        ({"row": [f"0.25{'0' * 399}1", f"0.74{'9' * 400}"]}, "the gap, 1e-402,"),
    ],
)
def test_false_claims_fail(judge, change, reason):
    outcome = judge(STORED | change)
    assert outcome.status == 1
    assert reason in outcome.out


@pytest.mark.parametrize(
    ("solution", "message"),
    [
        ("", "empty"),
        ('{"row": [1,', "not valid JSON"),
        ('{"row": [1, 0], "row": [0, 1]}', "twice"),
        ([[1, 0], [1, 0, 0]], "expected both strategies"),
        ({"value": 1, "row": None}, "expected both strategies"),
        ({"row": [1, 0], "col": [1, 0]}, "if 'col' is that strategy, rename it"),
        ({"row": [1, 0], "column": None}, '"column" must be a list'),
        (RIGHT | {"row": "10"}, '"row" must be a list'),
        (RIGHT | {"row": [True, False]}, 'entry 1 of "row"'),
        (RIGHT | {"row": [1, None]}, 'entry 2 of "row"'),
        (RIGHT | {"row": ["p", "1-p"]}, "'p' is not a number"),
        (RIGHT | {"row": ["n/a", 1]}, "'n/a' is not a number"),
        (RIGHT | {"value": "1/0"}, "divides by zero"),
        (STORED | {"value": None}, '"value" is missing'),
        (STORED | {"version": 2}, "upgrade exactgame"),
        (STORED | {"version": 0}, "its version is '0'"),
        (STORED | {"format": "exactgame-table"}, "exactgame-table"),
        (STORED | {"format": "another"}, "another"),
    ],
)
def test_a_bad_file_is_not_a_false_claim(judge, solution, message):
    status, out, err = judge(solution)
    assert (status, out) == (2, "")
    assert "claim.json" in err
    assert message in err


def test_the_tolerance_is_inclusive_and_covers_the_farther_bound():
    # Against (0.3, 0.7) the second column pays 1.7; against (0.3, 0.7, 0) the first row earns 1.9.
    near = {"row": [0.3, 0.7], "column": [0.3, 0.7, 0]}
    result = certify(GAME, near, tolerance=0.2)
    assert (result.lower, result.upper) == (Fraction("1.7"), Fraction("1.9"))
    assert result.gap == Fraction("0.2")
    assert result.ok
    assert not certify(GAME, near, tolerance="0.19999999999999999999").ok
    for value, ok in ("1.7", True), ("1.8", True), ("1.9", True), ("1.69", False), ("1.91", False):
        assert certify(GAME, near | {"value": value}, tolerance=0.2).ok is ok
    for value in "1.69", "1.91":  # either may be within 0.2 of the true value
        assert "not confirmed" in certify(GAME, near | {"value": value}, tolerance=0.2).problems[0]


def test_only_a_stated_value_is_called_right(judge):
    assert "the stated value is right" in judge(STORED).out
    assert "stated value" not in judge(RIGHT).out


def test_a_certificate_prints_its_verdict():
    assert repr(certify([[3, 4]], {"row": [1], "column": [1, 0]})) == "<Certificate ok>"
    failed = certify([[3, 4]], {"row": [1], "column": [0, 1]})  # concedes 4 where 3 would do
    assert repr(failed).startswith("<Certificate failed: the gap, 1, is above")


def test_a_slip_may_be_a_millionth_for_each_chance():
    assert certify(GAME, RIGHT | {"column": [0.25, 0.75, -1e-6]}).ok
    assert certify(GAME, RIGHT | {"column": [0.25000025, 0.75000075, 0]}).ok
    assert certify(GAME, RIGHT | {"row": [0.2500005, 0.7500015]}).ok  # 1/4 and 3/4 of 1 + 2e-6
    assert not certify(GAME, RIGHT | {"row": [0.2500005, 0.7500016]}, tolerance=1).ok


@pytest.mark.parametrize(("first", "ok"), [("0.951", True), ("0.95", False)])
def test_printing_explains_less_than_a_twentieth_however_long_the_strategy(first, ok):
    assert certify([[1] * 200], {"row": [1], "column": [first] + [0] * 199}).ok is ok


def test_slips_are_repaired_and_reported(judge):
    outcome = judge(RIGHT | {"column": [0.25000025, 0.75000075, -1e-17]})
    assert outcome.status == 0
    assert "down to -1e-17" in outcome.out
    assert "added up to 1 + 1e-6" in outcome.out
    assert "OK: the repaired strategies are optimal" in outcome.out


def test_float32_strategies_pass_within_their_precision():
    game = np.random.default_rng(0).integers(-9, 10, (20, 20))
    exact = solve(game)
    rounded = {name: np.array(getattr(exact, name), np.float32) for name in ("row", "column")}
    result = certify(game, rounded, tolerance=1e-5)
    assert result.ok
    assert result.repairs
    assert result.lower < exact.value < result.upper
    assert not certify(game, rounded).ok


@pytest.mark.parametrize("piped", [0, 1], ids=["game", "solution"])
def test_either_file_may_come_from_standard_input(piped, tmp_path, monkeypatch):
    texts = json.dumps(GAME), json.dumps(RIGHT)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(texts[piped].encode())))
    (other := tmp_path / "other.json").write_text(texts[1 - piped])
    assert certify(*((str(other), "-") if piped else ("-", str(other)))).ok


def test_unusable_arguments():
    with pytest.raises(InputError, match="cannot both come from standard input"):
        certify("-", "-")
    with pytest.raises(InputError, match="tolerance"):
        certify(GAME, RIGHT, tolerance=-1)
    with pytest.raises(InputError, match="row 1, column 1: 'p' is not a number"):
        certify([["p", 0], [0, 1]], RIGHT)
