"""The example games, each against a calculation that does not go through the engine."""

import runpy
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, product
from pathlib import Path

import pytest
import sympy

import exactgame

EXAMPLES = Path(__file__).parents[2] / "examples"


def value_by_supports(matrix):
    """Shapley and Snow: some square submatrix has equalising strategies that are optimal."""
    payoffs = sympy.Matrix(matrix)
    shift = 1 - min(payoffs)
    payoffs += shift * sympy.ones(*payoffs.shape)
    for size in range(1, min(payoffs.shape) + 1):
        for rows in map(list, combinations(range(payoffs.rows), size)):
            for columns in map(list, combinations(range(payoffs.cols), size)):
                if payoffs[rows, columns].det() == 0:
                    continue
                inverse, ones = payoffs[rows, columns].inv(), sympy.ones(size, 1)
                p, q = ones.T * inverse, inverse * ones
                if min(*p, *q) >= 0 and min(p * payoffs[rows, :]) >= 1 >= max(
                    payoffs[:, columns] * q
                ):
                    return Fraction(str(1 / sum(q) - shift))
    raise AssertionError("every game has a value")


@pytest.mark.parametrize(("n", "m"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (3, 0), (2, 2)])
def test_inspection_against_its_normal_form(n, m):
    # One matrix of whole plans: a set of periods to inspect, against a rule for when to violate.
    def rules(periods):
        if periods == 0:
            return ["never"]
        return ["now", *product(rules(periods - 1), repeat=2)]  # what next if unseen, and if seen

    def payoff(inspected, rule):
        for period in range(n):
            if rule == "now":
                return 1 if period in inspected else -1
            rule = rule[period in inspected]
        return 0

    plans = [[payoff(periods, rule) for rule in rules(n)] for periods in combinations(range(n), m)]
    found = exactgame.value(n, m, game=EXAMPLES / "inspection.py")
    assert found.value.fraction == exactgame.solve(plans).value


def test_inspection_has_its_closed_form():
    report = exactgame.verify(game=EXAMPLES / "inspection.py")
    assert (report.ok, report.exact, report.max_error) == (True, 961, 0)


@cache
def goofspiel(mine, theirs, deck, prize):
    def onward(*hands):
        rest = [goofspiel(*hands, deck - {card}, card) for card in deck]
        return Fraction(sum(rest), len(rest) or 1)

    return value_by_supports(
        [
            [
                prize * int(sympy.sign(bid - reply)) + onward(mine - {bid}, theirs - {reply})
                for reply in theirs
            ]
            for bid in mine
        ]
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "deck", "prize"),
    [
        ({1, 2, 3}, {1, 2, 3}, {1, 2}, 3),
        ({1, 3, 4}, {1, 2, 4}, {1, 3}, 4),
        ({1, 2, 5}, {2, 3, 4}, {4, 5}, 2),
        ({2, 4}, {1, 3}, {12}, 13),
    ],
)
def test_goofspiel_against_a_recursion_on_sets(mine, theirs, deck, prize):
    masks = [sum(2 ** (card - 1) for card in cards) for cards in (mine, theirs, deck)]
    found = exactgame.value(*masks, prize, game=EXAMPLES / "goofspiel.py")
    assert found.value.fraction == goofspiel(*map(frozenset, (mine, theirs, deck)), prize)


@pytest.mark.parametrize(
    ("goal", "chance"),
    [
        (2, Fraction(6, 7)),  # any face but 1 wins, so v = 5/6 + (1 - v)/6
        # From a separate program's exact policy iteration:
        (10, Fraction(7776, 10961)),
        (30, Fraction(52242776064, 91990525991)),
    ],
)
def test_pig_has_its_known_fractions(goal, chance):
    found = exactgame.value(0, 0, 0, game=EXAMPLES / "pig.py", set={"goal": goal})
    assert found.value.fraction == chance


def iterated(stage, states, sweeps):
    """Plain float iteration. It proves nothing, but shares no code with the engine."""
    values = dict.fromkeys(states, 0.0)

    def f(*state):
        return values[state] if state in values else stage(f, *state)

    for _, state in product(range(sweeps), states):
        values[state] = stage(f, *state)
    return values


def stage_in(name):
    return runpy.run_path(str(EXAMPLES / name))["stage"]


def test_pig_against_iteration_at_every_state():
    states = [(i, j, k) for i in range(9) for j in range(9) for k in range(9 - i)]
    expected = iterated(partial(stage_in("pig.py"), goal=9), states[::-1], 40)
    table = exactgame.table(states=states, game=EXAMPLES / "pig.py", set={"goal": 9}, max_digits=1)
    assert {state: float(cell) for state, cell in table} == pytest.approx(expected, abs=1e-13)


def test_solitaire_pig_against_storm():
    found = exactgame.value(0, 0, game=EXAMPLES / "solitaire_pig.py", digits=18).value
    # Storm's exact mode gives these digits, and 189 digits below the line.
    assert (found.decimal, len(str(found.fraction.denominator))) == ("12.545232351955442785", 189)


def test_the_duel_against_iteration():
    def stage(f, position):
        if not isinstance(matrix := duel(f, position), list):
            return matrix
        (a, b), (c, d) = matrix  # the diagonal is below the rest, so there is no saddle point
        return (a * d - b * c) / (a - b - c + d)

    duel = stage_in("duel.py")
    expected = iterated(stage, [(1,), (2,), (3,)], 200)
    table = exactgame.table(states=list(expected), game=EXAMPLES / "duel.py")
    assert {state: float(cell) for state, cell in table} == pytest.approx(expected, abs=1e-14)


def test_the_shortest_duel_by_hand():
    # A parry loses and anything else wins, so the fencers play matching pennies.
    found = exactgame.value(1, game=EXAMPLES / "duel.py", set={"length": 2})
    assert (found.value, found.row_labels) == (Fraction(1, 2), ("thrust high", "thrust low"))


def test_the_island():
    states = list(product(range(3), repeat=3))
    expected = iterated(stage_in("island.py"), states, 1)[2, 1, 2]
    assert float(exactgame.value(2, 1, 2, game=EXAMPLES / "island.py").value) == pytest.approx(
        expected
    )
    # Equal numbers have a third each, by symmetry.
    assert exactgame.value(9, 9, 9, game=EXAMPLES / "island.py").value == Fraction(1, 3)
