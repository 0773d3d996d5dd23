"""Seeded random games with cycles, against calculations that do not go through the engine."""

import random
from fractions import Fraction
from itertools import product

import pytest
from flint import fmpq, fmpq_mat

import exactgame
from exactgame import Game, InputError, maximum, minimum

PRIME = 998244353


def random_option(pick, size, leaks):
    """A payoff and the weights of some states, which add up to at most 1 in size."""
    odds = [pick.randint(1, 4) for _ in range(pick.randint(0, 3))]
    total = sum(odds) + pick.choice(leaks)
    moves = [(Fraction(k * pick.choice([1, 1, -1]), total), pick.randrange(size)) for k in odds]
    return pick.randint(-3, 3), moves


def worth(option, f):
    return option[0] + sum(weight * f(state) for weight, state in option[1])


def turn_based(seed, size, leaks):
    pick = random.Random(seed)
    return [
        (
            pick.choice([minimum, maximum]),
            [random_option(pick, size, leaks) for _ in range(pick.randint(1, 3))],
        )
        for _ in range(size)
    ]


def stage_of(rules):
    return lambda f, n: rules[n][0](worth(option, f) for option in rules[n][1])


def values_of(stage, size, **options):
    return list(dict(exactgame.table(max=size - 1, game=Game(stage), **options)).values())


@pytest.mark.parametrize("seed", range(25))
def test_a_turn_based_game_that_ends(seed):
    size = 2 + seed
    stage = stage_of(turn_based(seed, size, leaks=[1, Fraction(1, 1000)]))
    exact = [cell.fraction for cell in values_of(stage, size)]
    # Every option may end play, so the stage is a contraction, with one fixed point.
    assert [stage(exact.__getitem__, n) for n in range(size)] == exact
    for cell, true in zip(values_of(stage, size, max_digits=1, digits=25), exact, strict=True):
        assert cell.lower <= true <= cell.upper
    residues = values_of(stage, size, mod=PRIME)
    assert residues == [v.numerator * pow(v.denominator, -1, PRIME) % PRIME for v in exact]


def corner_solutions(rules):
    """The fixed points that some choice of one option at each state determines."""
    size, found = len(rules), set()
    for choice in product(*(options for _, options in rules)):
        left = fmpq_mat([[int(i == j) for j in range(size)] for i in range(size)])
        for i, (_, moves) in enumerate(choice):
            for weight, j in moves:
                left[i, j] -= fmpq(weight.numerator, weight.denominator)
        if left.det():
            solved = left.solve(fmpq_mat([[payoff] for payoff, _ in choice])).entries()
            found.add(tuple(Fraction(int(x.p), int(x.q)) for x in solved))
    return {v for v in found if is_fixed(rules, v)}


def is_fixed(rules, values):
    return all(stage_of(rules)(values.__getitem__, n) == v for n, v in enumerate(values))


def test_a_game_that_need_not_end_is_refused_or_has_one_fixed_point():
    accepted = 0
    for seed in range(150):
        rules = turn_based(seed, 3, leaks=[0, 0, 0, 1])
        try:
            values = tuple(cell.fraction for cell in values_of(stage_of(rules), 3))
        except InputError:
            continue
        accepted += 1
        assert corner_solutions(rules) == {values}
        for step in product([0, Fraction(1, 999), Fraction(-1, 999)], repeat=3):
            assert is_fixed(rules, [v + d for v, d in zip(values, step, strict=True)]) != any(step)
    assert 75 < accepted < 150


@pytest.mark.parametrize("seed", range(12))
def test_a_stochastic_game(seed):
    pick, size = random.Random(seed), 1 + seed % 5
    shapes = [(pick.randint(2, 3), pick.randint(2, 3)) for _ in range(size)]
    cells = [
        [[random_option(pick, size, [1]) for _ in range(n)] for _ in range(m)] for m, n in shapes
    ]

    def stage(f, n):
        return [[worth(option, f) for option in row] for row in cells[n]]

    near = [cell.lower for cell in values_of(stage, size, digits=40)]
    # A contraction by 12/13 at most, so values that miss their equations by ε are within 13ε.
    for n in range(size):
        assert abs(exactgame.solve(stage(near.__getitem__, n)).value - near[n]) < Fraction(
            1, 10**39
        )
    assert exactgame.verify(max=size - 1, game=Game(stage)).ok


def test_a_game_on_which_whole_newton_steps_go_round_in_circles():
    pick, size = random.Random(341), 6
    scale = 10 ** pick.choice([0, 0, 3])

    def option():
        payoff, moves = random_option(pick, size, [Fraction(1, 10 ** pick.choice([2, 6, 20]))])
        return payoff * pick.choice([1, scale]), [(abs(weight), state) for weight, state in moves]

    cells = [[[option() for _ in range(3)] for _ in range(3)] for _ in range(size)]
    game = Game(lambda f, n: [[worth(one, f) for one in row] for row in cells[n]])
    assert exactgame.verify(max=size - 1, game=game, max_digits=1).ok
