"""`certify --game`: what a policy guarantees over the whole game."""

import json
import random
from fractions import Fraction
from itertools import product
from math import inf

import numpy as np
import pytest

import exactgame
from exactgame import Game, InputError, maximum, minimum
from exactgame.testing import assert_optimal

HALF = Fraction(1, 2)
SMUGGLER = """
def stage(f, nights, patrols):
    if patrols == 0 or patrols >= nights:
        return int(patrols > 0)
    return [[1, f(nights - 1, patrols - 1)], [0, f(nights - 1, patrols)]]
"""


def ladder(f, n):
    """Climb, at a cost of 1, or take the lift to the top, at a cost of 5."""
    return minimum(1 + f(n + 1), 5) if n < 3 else 0


LADDER, WAIT = Game(ladder), Game(lambda f, n: maximum(f(0), HALF), endless=0)


def losses(report):
    return {outcome.state: outcome.loss for outcome in report.outcomes}


@pytest.mark.parametrize(
    "policy",
    [
        [0, 0, 1],
        np.array([0, 0, 1, 0]),
        np.array([[1, 0, 0], [1, 0, 0], [0, 1, 0]], np.float32),
        [[1, 0, np.nan], [1.0, 0.0], [0, "1"], [np.nan]],
        {0: 0, (1,): [1, 0], 2: np.int64(1)},
        {"column": [0, 0, 1]},
        [{"state": [n], "column": [int(n < 2), int(n == 2)]} for n in range(3)],
        lambda n: n == 2,
    ],
)
def test_every_form_of_a_policy(policy):
    report = exactgame.certify(LADDER, policy, max=2)
    assert (report.ok, report.players, report.loss) == (False, ("column",), 4)
    assert losses(report) == {(0,): 4, (1,): 4, (2,): 4}
    assert [(m.state, m.move, m.best, m.cost) for m in report.costly_moves] == [((2,), "1", "0", 4)]
    assert exactgame.certify(LADDER, policy, max=2, tolerance=4)
    assert not exactgame.certify(LADDER, policy, max=2, tolerance="3.999999999999999999999999")


@pytest.mark.parametrize("player", ["row", "column"])
@pytest.mark.parametrize(("max_digits", "tolerance"), [(100, 0), (1, "1e-12")])
def test_a_table_of_strategies_is_a_policy(cli, game, player, max_digits, tolerance):
    options = ("--game", game(SMUGGLER))
    cli("table", *options, "--of", player, "--max", 12, "--max-digits", max_digits, "-o", "p.json")
    outcome = cli("certify", *options, "p.json", "--tolerance", tolerance, "--json")
    assert (outcome.status, outcome.json["ok"], outcome.json["judged"]) == (0, True, 66)
    table = exactgame.table(game=options[1], of=player, max=12)
    for policy in table, {player: table.to_numpy()}:
        assert_optimal(policy, game=options[1])


def test_both_policies_in_a_file_with_rounded_chances(cli, game, tmp_path):
    entries = [
        {"state": [3, 1], "row": [0.3333333, 0.6666666], "column": [0.5, 0.5]},
        {"state": [2, 1], "row": [0.5, 0.5], "column": [0.5, 0.5]},
    ]
    (tmp_path / "p.json").write_text(json.dumps(entries))
    line = ("certify", "--game", game(SMUGGLER), "p.json")
    found = cli(*line, "--json")
    # Crossing half of the time on the first of three nights meets a sure patrol with chance 1/2.
    assert (found.status, found.json["loss"]["fraction"]) == (1, "1/6")
    assert (found.json["worst_state"], len(found.json["repairs"])) == ([3, 1], 1)
    assert "FAILED: the loss at (3, 1), 0.17, is above the tolerance of 0" in cli(*line).out
    assert cli(*line, "--tolerance", "1/6").status == cli(*line, "--from", "2 1").status == 0


def test_a_move_that_keeps_the_value_can_lose_all_of_it():
    report = exactgame.certify(WAIT, [0])
    assert (report.loss, report.costly_moves) == (HALF, ())
    assert "play can go on for ever, as at (0)" in report.notes[0]
    assert exactgame.certify(WAIT, [[0.999999, 0.000001]]).ok


def test_a_move_where_there_is_no_choice_is_not_ignored_in_silence():
    assert "moves at (3), where stage gives it no" in exactgame.certify(LADDER, [0] * 4).notes[0]
    assert exactgame.certify(LADDER, [0] * 3).notes == ()


def test_everetts_limit_strategy_earns_nothing():
    game = Game(lambda f, n: [[f(0), 1], [1, 0]], endless=0)
    assert [exactgame.certify(game, [p]).loss for p in ([1, 0], ["99/100", "1/100"])] == [
        1,
        Fraction(1, 100),
    ]


@pytest.mark.parametrize("endless", [None, 0])
def test_a_policy_that_walks_in_circles_fails(endless):
    game = Game(lambda f, n: 1 + minimum(f(n - 1), f(3 - n)) if n else 0, endless=endless)
    report = exactgame.certify(game, [0, 1, 1], tolerance=10**9)
    assert (report.ok, report.loss, report.worst_state) == (False, None, (1,))
    assert "can go on for ever" in report.problems[0]


def test_a_missing_state_fails_only_if_play_can_reach_it():
    report = exactgame.certify(LADDER, {0: 0, 2: 0}, tolerance=99)
    assert (report.ok, report.worst_state) == (False, (1,))
    assert "has no move, though play can get there" in report.problems[0]
    assert exactgame.certify(LADDER, {0: 1}, tolerance=2).ok
    assert not exactgame.certify(LADDER, {0: 1}, tolerance=99, start=0).ok


def test_the_opponent_of_a_game_in_turns_does_not_share_the_policy():
    def stage(f, n):  # take one or two; whoever takes the last wins
        return maximum(1 - f(n - k) for k in (1, 2) if k <= n) if n else 0

    # Taking one every time would win from 5 against itself.
    report = exactgame.certify(Game(stage), lambda n: 0, states=[5])
    assert (report.outcomes[0].value, report.outcomes[0].guarantee) == (1, 0)
    assert exactgame.certify(Game(stage), lambda n: int(n % 3 == 2), max=20).ok


def test_a_choice_among_plain_numbers_counts_and_moves_may_have_names():
    game = Game(lambda f, n: maximum(3, -inf, 5), rows=["small", "never", "large"])
    assert exactgame.certify(game, ["large"]).ok
    (move,) = exactgame.certify(game, ["small"]).costly_moves
    assert (move.move, move.best, move.cost) == ("small", "large", 2)


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        (1, "plays move 1, which is forbidden"),
        (3, "plays move 3, but the moves are 0 to 2"),
        (-1, "plays move -1"),
        (0.5, "plays move 0.5"),
        ("jump", "the name of no move"),
        ([0.5, 0.5], "has length 2"),
        ([0.5, 0, 0.2], "too far from 1"),
        ([0, 0, 0, 1], "has length 4"),
        ([float("nan"), 0, 1], "has nan"),
    ],
)
def test_what_is_no_move_fails(entry, problem):
    report = exactgame.certify(Game(lambda f, n: maximum(3, -inf, 5)), {0: entry}, tolerance=99)
    assert not report
    assert problem in report.problems[0]


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        (lambda f, n: max(f(0), f(0) + 1) if n else 1, r"compares.*exactgame\.maximum"),
        (lambda f, n: max(0, 1), "has no choice"),
        (lambda f, n: maximum(f(0), 2) + maximum(f(0), 3) if n else 1, "within a calculation"),
        (lambda f, n: maximum(f(0) * f(0), 2) if n else 1, "multiplies"),
    ],
)
def test_a_choice_that_no_policy_can_fix_is_not_made_for_it(stage, message):
    with pytest.raises(InputError, match=message):
        exactgame.certify(Game(stage), {1: 0})


def test_an_optimal_policy_with_long_fractions_passes_exactly():
    game = Game(lambda f, n: maximum(f(n - 1) / 3 + 1, 0) if n else 0)
    assert exactgame.certify(game, lambda n: 0, states=[300]).loss == 0


def test_a_loss_too_small_for_the_digits_still_fails():
    game = Game(lambda f, n: maximum(1, 1 + Fraction(n, 3**200)))
    report = exactgame.certify(game, [0, 0])
    assert (report.ok, report.worst_state) == (False, (1,))


@pytest.mark.parametrize("seed", range(20))
def test_against_brute_force(seed):
    pick, size = random.Random(seed), 3
    cells = {
        key: (pick.randint(-3, 3), pick.choice([1, -1]), pick.randrange(size))
        for key in product(range(size), range(2), range(2))
    }
    mixes = {side: [Fraction(pick.randint(0, 4), 4) for _ in range(size)] for side in (1, -1)}

    def stage(f, n):
        return [
            [cells[n, i, j][0] + cells[n, i, j][1] * f(cells[n, i, j][2]) / 2 for j in (0, 1)]
            for i in (0, 1)
        ]

    def earned(side, n, reply, before):
        total = 0
        for move, chance in enumerate([mixes[side][n], 1 - mixes[side][n]]):
            paid, sign, after = cells[(n, move, reply) if side > 0 else (n, reply, move)]
            total += float(chance) * (side * paid + before[side * sign, after] / 2)
        return total

    sure = dict.fromkeys(product((1, -1), range(size)), 0.0)
    for _ in range(60):
        sure = {
            (side, n): min(earned(side, n, reply, sure) for reply in (0, 1)) for side, n in sure
        }
    policy = {p: [[q, 1 - q] for q in mixes[side]] for p, side in (("row", 1), ("column", -1))}
    outcomes = exactgame.certify(Game(stage), policy, tolerance="1e-9").outcomes
    assert len(outcomes) == 2 * size
    for outcome in outcomes:
        side = 1 if outcome.player == "row" else -1
        assert float(outcome.guarantee) == pytest.approx(side * sure[side, *outcome.state])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty|no JSON"),
        ("n,action\n0,1\n", "no JSON"),
        ("[]", "at least one state"),
        ('[{"state": [0]}]', 'entry 1: it needs a "row"'),
        ('[{"state": 0, "row": [1]}]', "entry 1: a state must be a list"),
        ('[{"state": [0, 0], "row": [1]}]', "has 1 coordinate"),
        (
            '[{"state": [0], "row": 0}, {"state": [0], "row": 1}]',
            r"entry 2: \(0\) has a row already",
        ),
        ('[{"state": [0], "row": {}}]', "must be a list"),
        ('{"format": "exactgame-table"}', "table --of row --json"),
        ('{"format": "exactgame-strategy-table", "version": 9}', "upgrade exactgame"),
        ('{"format": "exactgame-strategy-table", "version": 1, "coordinates": ["n"]}', "not whole"),
    ],
)
def test_a_broken_file_is_named(tmp_path, text, message):
    (tmp_path / "p.json").write_text(text)
    with pytest.raises(InputError, match=message):
        exactgame.certify(WAIT, tmp_path / "p.json")


def test_the_assertion_shows_the_report():
    with pytest.raises(AssertionError, match=r"(?s)The largest losses.*FAILED: the loss at \(0\)"):
        assert_optimal([0], game=WAIT)
    assert_optimal([0], 0.5, game=WAIT)


@pytest.mark.parametrize("sign", [1, -1])
def test_waiting_is_never_named_as_the_better_move(sign):
    choose = exactgame.maximum if sign > 0 else exactgame.minimum
    game = exactgame.Game(lambda f, n: choose(f(n), sign, 2 * sign), endless=0)
    (move,) = exactgame.certify(game, [1]).costly_moves
    assert (move.move, move.best, move.cost) == ("1", "2", 1)


@pytest.mark.parametrize("content", [b"[0, 1]", b'{"0": 1}', b"\x93NUMPY"])
def test_an_array_in_a_file_is_pointed_to_python(tmp_path, content):
    (path := tmp_path / "policy").write_bytes(content)
    with pytest.raises(exactgame.InputError, match="From Python"):
        exactgame.certify(exactgame.Game(lambda f, n: [[1], [0]]), path)
