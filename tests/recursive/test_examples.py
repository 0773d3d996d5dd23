"""The example games, each against a calculation that does not go through the engine."""

from fractions import Fraction
from functools import cache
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
