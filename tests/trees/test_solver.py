import random
import runpy
import sys
from fractions import Fraction
from itertools import permutations

import pytest
from flint import fmpq

import exactgame
from exactgame.checkers.matrix import RejectedError
from exactgame.formats.trees.efg import read_tree
from exactgame.lp import guess, optimum
from exactgame.lp.program import Basis
from exactgame.trees.sequence_form import SequenceForm
from exactgame.trees.solver import solve_tree

HUGE, TINY = 10**400, Fraction(1, 10**400)
PAYOFFS = {
    "plain": range(-9, 10),
    "ties": (-1, 0, 1),
    "huge": (-2, -1, 0, 1, 2, 3, HUGE, -HUGE, 10**19),
    "near ties": (0, TINY, 1, 1 + TINY, 1 - Fraction(1, 10**20), -1),
}
HEADER = 'EFG 2 R "" { "A" "B" }\n'


def solved(text):
    return solve_tree(read_tree(text, "game.efg"))


@pytest.mark.parametrize("worth_highs", [0, 10**9], ids=["guessed", "pivoted"])
@pytest.mark.parametrize("payoffs", PAYOFFS)
def test_a_random_tree_has_the_value_of_its_matrix_form(
    random_tree, payoffs, worth_highs, monkeypatch
):
    monkeypatch.setattr(optimum, "_WORTH_HIGHS", worth_highs)
    generator, without_saddle = random.Random(1), 0
    while without_saddle < 12:
        tree = random_tree(generator, PAYOFFS[payoffs], most_plans=20)
        solution, matrix = solved(tree.text), tree.matrix()
        assert solution.value == exactgame.solve(matrix).value
        assert tree.guarantees(*solution.strategies) == (solution.value, solution.value)
        without_saddle += max(map(min, matrix)) < min(map(max, zip(*matrix, strict=True)))


def poker(cards, change=lambda: 0):
    """Kuhn poker with more cards, and with `change()` added to each payoff."""
    deals = list(permutations(range(1, cards + 1), 2))
    lines = [HEADER, 'c "" 1 "" {', *[f'"" 1/{len(deals)}'] * len(deals), "} 0"]

    def leaf(payoff):
        payoff += change()
        lines.append(f't "" {len(lines)} "" {{ {payoff} {-payoff} }}')

    def move(player, number):
        lines.append(f'p "" {player} {number} "" {{ "pass" "bet" }} 0')

    for mine, theirs in deals:
        wins = 1 if mine > theirs else -1
        move(1, mine), move(2, theirs), leaf(wins)
        move(1, cards + mine), leaf(-1), leaf(2 * wins)
        move(2, cards + theirs), leaf(1), leaf(2 * wins)
    return "\n".join(lines)


# As exact SoPlex gives it.
THIRTEEN_CARDS = Fraction(-5, 78)


def test_kuhn_poker_has_the_value_that_kuhn_found():
    assert solved(poker(3)).value == Fraction(-1, 18)


def test_the_guess_of_highs_spares_all_pivoting(monkeypatch):
    monkeypatch.delattr(optimum, "self_dual")
    assert solved(poker(13)).value == THIRTEEN_CARDS


@pytest.mark.parametrize("penalty", [HUGE, -HUGE], ids=["gain", "loss"])
def test_a_few_huge_payoffs_do_not_spoil_the_guess(penalty, monkeypatch):
    changes = [0] * 780
    changes[5] = changes[333] = penalty
    text = poker(13, changes.pop)
    with monkeypatch.context() as patch:
        patch.setattr(optimum, "_WORTH_HIGHS", 10**9)
        pivoted = solved(text).value
    monkeypatch.delattr(optimum, "self_dual")
    assert solved(text).value == pivoted


def test_pivoting_in_decimals_spares_exact_pivoting_on_near_ties(monkeypatch):
    draw, kinds, self_dual = random.Random(1).randint, [], optimum.self_dual

    def watched(tableau, progress):
        kinds.append(type(tableau.noise).__name__)
        return self_dual(tableau, progress)

    monkeypatch.setattr(optimum, "self_dual", watched)
    value = solved(poker(13, lambda: Fraction(draw(-9, 9), 10**30))).value
    assert 0 < abs(value - THIRTEEN_CARDS) <= Fraction(9, 10**30)
    assert kinds == ["Decimal"]


@pytest.mark.parametrize("basis", [None, Basis((5,), (7,)), Basis((*range(60),), (*range(60),))])
def test_a_missing_wrong_or_singular_guess_is_repaired(basis, monkeypatch):
    monkeypatch.setattr(guess, "guess_basis", lambda program: basis)
    assert solved(poker(13)).value == THIRTEEN_CARDS


def test_a_tree_is_solved_without_highspy(monkeypatch):
    monkeypatch.setitem(sys.modules, "highspy", None)
    assert solved(poker(13)).value == THIRTEEN_CARDS


def test_the_last_resort_is_enough(monkeypatch):
    monkeypatch.setattr(optimum, "self_dual", lambda tableau, progress: False)
    assert solved(poker(3)).value == Fraction(-1, 18)


FAULTS = {
    "reversed": lambda chances: chances[::-1],
    "doubled": lambda chances: [2 * chance for chance in chances],
    "short": lambda chances: chances[:1],
    "nudged": lambda chances: [
        (chance + fmpq(1, HUGE)) / (1 + fmpq(2, HUGE)) for chance in chances
    ],
}


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_solver_gives_no_answer(fault, player, monkeypatch):
    right = SequenceForm.strategies

    def faulty(*given):
        return {s: FAULTS[fault](c) if s.player == player else c for s, c in right(*given).items()}

    monkeypatch.setattr(SequenceForm, "strategies", faulty)
    with pytest.raises(RejectedError):
        solved(poker(3))


@pytest.mark.parametrize("hidden", [False, True])
def test_a_deep_tree_meets_no_recursion_limit(hidden):
    # Each in turn may stop and lose, so both play on to the end.
    stop = ['t "" 901 "" { -1 1 }', 't "" 902 "" { 9 -9 }']
    moves = [f'p "" {k % 2 + 1} {k + 9} "" {{ "stop" "go" }} 0 {stop[k % 2]}' for k in range(3000)]
    end = poker(3).removeprefix(HEADER) if hidden else 't "" 1 "" { -1/18 1/18 }'
    assert solved("\n".join([HEADER, *moves, end])).value == Fraction(-1, 18)


def test_perfect_information_gets_best_play_off_the_path_too():
    body = """p "" 1 1 "" { "" "" } 0 t "" 1 "" { 5 -5 } p "" 1 2 "" { "" "" } 0 t "" 0
    c "" 1 "" { "" 1/4 "" 3/4 } 0 t "" 1 p "" 2 1 "" { "" "" } 0 t "" 1 t "" 2 "" { 1 -1 }"""
    assert solved(HEADER + body).strategies == ({1: (1, 0), 2: (0, 1)}, {1: (0, 1)})


@pytest.mark.parametrize("body", ['t "" 1 "" { 5 1 }', 'p "" 2 1 "" { "" } 1 "" { 5 1 } t "" 0'])
def test_a_tree_without_a_choice(body):
    assert solved(HEADER + body).value == 5


@pytest.mark.parametrize("x", [0, 1, 2])
@pytest.mark.parametrize("y", [0, 1, 2])
def test_the_card_games_own_tree_has_the_value_f(x, y, reference, kuhn):
    lines = runpy.run_path(kuhn.with_name("card_game.py"))["card_game"](x, y)
    assert solved("\n".join(lines)).value == reference(x, y) == exactgame.value(x, y).value.fraction
