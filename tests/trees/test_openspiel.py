"""Against the real package, whose own `nash_conv` is an independent route to the gap."""

import json
import re
from fractions import Fraction

import pytest

import exactgame
from exactgame.errors import InputError, LimitError
from exactgame.formats.trees import openspiel

pyspiel = pytest.importorskip("pyspiel")
policies = pytest.importorskip("open_spiel.python.policy")
exploitability = pytest.importorskip("open_spiel.python.algorithms.exploitability")
pytest.importorskip("open_spiel.python.games.kuhn_poker")
gambit = pytest.importorskip("open_spiel.python.algorithms.gambit")

KUHN = pyspiel.load_game("kuhn_poker")
GOOFSPIEL = "goofspiel(num_cards=3,imp_info=True)"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("kuhn_poker", "-1/18"),
        # -0.0856064, as in OpenSpiel's own tests of its LP solver.
        ("leduc_poker", "-1454920850547486749701863871533/16995463438839962469905132501930"),
        (f"turn_based_simultaneous_game(game={GOOFSPIEL})", "0"),  # by symmetry
    ],
)
def test_openspiel_cannot_exploit_a_solution(name, value):
    game = pyspiel.load_game(name)
    solution = exactgame.solve(game)
    assert solution.value == Fraction(value)
    assert pyspiel.nash_conv(game, pyspiel.TabularPolicy(solution.policy)) < 1e-12
    assert exactgame.certify(game, solution).ok
    assert exactgame.certify(game, solution.policy).gap == 0


def test_an_exported_file_is_the_same_game(tmp_path):
    path = tmp_path / "kuhn.efg"
    path.write_text(gambit.export_gambit(KUHN))
    solution = exactgame.solve(path)
    assert solution.value == Fraction(-1, 18)
    assert "read as 1/3" in solution.tree.notes[0]


@pytest.mark.parametrize("name", ["kuhn_poker", "leduc_poker", "liars_dice(dice_sides=3)"])
def test_the_gap_of_cfr_is_openspiels_nash_conv(name):
    game = pyspiel.load_game(name)
    solver = pyspiel.CFRSolver(game)
    for _ in range(5):
        solver.evaluate_and_update_policy()
    expected = pyspiel.nash_conv(game, solver.average_policy())
    assert expected > 0.01
    for policy in (solver.average_policy(), solver.tabular_average_policy().policy_table()):
        found = exactgame.certify(game, policy)
        assert not found.ok
        assert float(found.gap) == pytest.approx(expected, abs=1e-12)


def test_python_policies_and_their_tables():
    tabular = policies.TabularPolicy(KUHN)
    tabular.policy_for_key("2pb")[:] = [0.9, 0.1]
    expected = exploitability.nash_conv(KUHN, tabular)
    by_action = {key: dict(pairs) for key, pairs in tabular.to_dict().items()}
    in_order = {key: [*chances.values()] for key, chances in by_action.items()}
    for policy in (tabular, tabular.to_dict(), by_action, in_order):
        found = exactgame.certify(KUHN, policy)
        assert float(found.gap) == pytest.approx(expected, abs=1e-12)
        assert "2pb" in [gain.set for gain in found.gains]


@pytest.mark.parametrize("name", ["matrix_rps", GOOFSPIEL])
def test_players_may_move_at_once(name):
    game = pyspiel.load_game(name)
    solution = exactgame.solve(game)
    assert solution.value == 0  # by symmetry
    assert exactgame.certify(game, pyspiel.TabularPolicy(solution.policy), tolerance=1e-12).ok
    in_turns = pyspiel.convert_to_turn_based(game)
    expected = pyspiel.nash_conv(in_turns, pyspiel.UniformRandomPolicy(in_turns))
    for policy in (policies.UniformRandomPolicy(game), pyspiel.UniformPolicy()):
        assert float(exactgame.certify(game, policy).gap) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"2pb": None}, "player 1's set '2pb' is missing"),
        ({"2pb": [(1, 0.5), (2, 0.5)]}, "has no action '2'"),
        ({"2pb": [(1, 0.5)]}, "adds up to"),
        ({"2pb": [1.0]}, "has length 1"),
        ({"3pb": [(1, 1.0)]}, "the game has no information set '3pb'"),
    ],
)
def test_a_faulty_table_never_passes(change, problem):
    found = exactgame.certify(KUHN, exactgame.solve(KUHN).policy | change, tolerance=100)
    assert not found.ok
    assert problem in found.problems[0]


def test_a_policy_that_lacks_a_state_never_passes():
    table, tabular = exactgame.solve(KUHN).policy, policies.TabularPolicy(KUHN)
    del table["2pb"], tabular.state_lookup["2pb"]
    for policy in (pyspiel.TabularPolicy(table), tabular):
        found = exactgame.certify(KUHN, policy, tolerance=100)
        assert found.problems == ("player 1's set '2pb' is missing",)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("kuhn_poker(players=3)", "two players"),
        ("matrix_pd", "the history '1 1': the game is not constant-sum"),
        ("liars_dice_ir(dice_sides=3)", "imperfect recall"),
        ("negotiation", "draws its own chance moves"),
        ("go(board_size=19)", "past the limit of 3,000,000 nodes"),
        ("goofspiel", "past the limit of 3,000,000 nodes"),
        ("dark_chess", "no information state strings"),
    ],
)
def test_other_games_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        exactgame.solve(pyspiel.load_game(name))


def test_a_game_whose_keys_would_fill_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(openspiel, "MAX_TREE_BYTES", 10)
    with pytest.raises(LimitError, match="information state strings are past"):
        exactgame.solve(KUHN)


def test_the_manuals_regression_test(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "solve-a-game-tree.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r'```python title="test_cfr.py"\n(.*?)```', page, re.DOTALL)[1], names)
    names["test_cfr_converges"]()


def test_a_policy_saved_as_json(tmp_path):
    uniform = policies.TabularPolicy(KUHN)
    (path := tmp_path / "policy.json").write_text(json.dumps(uniform.to_dict()))
    assert exactgame.certify(KUHN, path).gap == exactgame.certify(KUHN, uniform).gap > 0


def test_one_table_cannot_hold_two_players_with_the_same_keys():
    solution = exactgame.solve(pyspiel.load_game("goofspiel(num_cards=3)"))
    with pytest.raises(InputError, match="convert_to_turn_based"):
        _ = solution.policy


def test_a_game_written_in_python():
    game = pyspiel.load_game("python_kuhn_poker")
    solution = exactgame.solve(game)
    assert solution.value == Fraction(-1, 18)
    assert exactgame.certify(game, solution.policy).ok
    expected = exploitability.nash_conv(game, uniform := policies.TabularPolicy(game))
    assert float(exactgame.certify(game, uniform).gap) == pytest.approx(expected, abs=1e-12)


def test_each_player_may_have_a_policy():
    """As from `sequence_form_lp`, each is right only for its own player."""
    solution, pair = exactgame.solve(KUHN), [policies.TabularPolicy(KUHN) for _ in range(2)]
    for policy, strategy in zip(pair, solution.strategies, strict=True):
        for key, chances in strategy.items():
            policy.policy_for_key(key)[:] = chances
    assert exactgame.certify(KUHN, pair, tolerance=1e-12).ok
    assert exactgame.certify(KUHN, (pair[0].to_dict(), pair[1]), tolerance=1e-12).ok
    assert exactgame.certify(KUHN, solution.strategies).gap == 0
    assert exactgame.certify(KUHN, pair[::-1]).gap == Fraction(11, 12)  # uniform play's nash_conv


def one_choice(utility, *payoffs):
    """A game in Python, with perfect information and no strings: player 1 picks the payoffs."""
    kinds = pyspiel.GameType
    kind = kinds(
        *("choice", "choice", kinds.Dynamics.SEQUENTIAL, kinds.ChanceMode.DETERMINISTIC),
        *(kinds.Information.PERFECT_INFORMATION, getattr(kinds.Utility, utility)),
        *(kinds.RewardModel.TERMINAL, 2, 2, False, False, False, False),
    )

    class State(pyspiel.State):
        chosen = None

        def current_player(self):
            return pyspiel.PlayerId.TERMINAL if self.is_terminal() else 0

        def is_terminal(self):
            return self.chosen is not None

        def returns(self):
            return payoffs[self.chosen]

        def _legal_actions(self, player):
            return list(range(len(payoffs)))

        def _apply_action(self, action):
            self.chosen = action

        def _action_to_string(self, player, action):
            return str(action)

    class Game(pyspiel.Game):
        def new_initial_state(self):
            return State(self)

    return Game(kind, pyspiel.GameInfo(len(payoffs), 0, 2, 0.0, 1.0, 1.0, 1), {})


def test_float_payoffs_keep_a_declared_constant_sum():
    payoffs = [(p, 1 - p) for p in (0.7, 0.1, 0.5)]
    solution = exactgame.solve(one_choice("CONSTANT_SUM", *payoffs))
    assert (solution.value, solution.tree.constant) == (Fraction(7, 10), 1)
    assert "such as 0.30000000000000004 beside 0.7" in solution.tree.notes[0]
    for game in (
        one_choice("GENERAL_SUM", *payoffs),
        one_choice("CONSTANT_SUM", *payoffs, (0.5, 0.500001)),
    ):
        with pytest.raises(InputError, match="not constant-sum"):
            exactgame.solve(game)


def test_perfect_information_needs_no_strings():
    # In two moves, the first player can roll and then hold any face but a 1, which wins.
    game = pyspiel.load_game("pig(winscore=2,horizon=2,diceoutcomes=3)")
    assert not game.get_type().provides_information_state_string
    solution = exactgame.solve(game)
    assert solution.value == Fraction(2, 3)
    assert exactgame.certify(game, solution.policy).ok
    assert exactgame.certify(game, policies.UniformRandomPolicy(game)).gap > 0


def test_a_subclass_in_python_may_move_at_once():
    class Rock(pyspiel.Policy):
        def action_probabilities(self, state, player_id=None):
            return {0: 1.0}

    assert exactgame.certify(pyspiel.load_game("matrix_rps"), Rock()).gap == 2


def test_a_policy_that_does_not_fit_gets_our_message():
    class NoPlayer(pyspiel.Policy):
        def action_probabilities(self, state):
            return {0: 1.0}

    for name, policy in (
        ("matrix_rps", NoPlayer()),
        ("leduc_poker", (solver := pyspiel.CFRSolver(KUHN)).average_policy()),
        ("leduc_poker", solver.current_policy()),
    ):
        with pytest.raises(InputError, match="does not fit the game: asked about player 1's set"):
            exactgame.certify(pyspiel.load_game(name), policy)


def test_one_players_policy_is_enough():
    uniform = policies.UniformRandomPolicy(KUHN)
    reply = exploitability.best_response(KUHN, uniform, 0)["best_response_value"]
    found = exactgame.certify(KUHN, (None, uniform))
    assert (found.player, found.value) == (2, Fraction(-1, 18))
    assert float(found.loss) == pytest.approx(reply + 1 / 18, abs=1e-12)
