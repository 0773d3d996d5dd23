"""The checker of formulas must reject each planted fault. Here p is 1/3."""

import pytest
from flint import fmpq

from exactgame.checkers.parametric import Affine, Play, accepts_cycle, proven_value
from exactgame.numbers.rational_function import ONE, ZERO
from exactgame.numbers.rational_function import VARIABLE as P

HALF, POLE = ONE / 2, ONE / (3 * P - 1)
FIRST, SECOND = Play({0: ONE}, {0: ONE}), Play({1: ONE}, {0: ONE})
LOOP = Affine({0: ONE}, ZERO)


def sign(function):
    """As in a run, a pole is noticed only by asking about the denominator."""
    product = (function.numerator * function.denominator)(fmpq(1, 3))
    return (product > 0) - (product < 0)


def paid(number):
    return Affine({}, number)


def test_optimal_strategies_prove_the_value():
    mix = {0: 1 - P, 1: P}
    assert proven_value([[P, ZERO], [ZERO, 1 - P]], Play(mix, mix), sign) == P * (1 - P)


@pytest.mark.parametrize(
    ("matrix", "play"),
    [
        ([[P], [HALF]], FIRST),  # a better row
        ([[HALF, P]], FIRST),  # a better column
        ([[P], [HALF]], Play({0: -ONE, 1: 2 * ONE}, {0: ONE})),  # a negative chance
        ([[ZERO], [ZERO]], Play({0: HALF}, {0: ONE})),  # chances that do not add up
        ([[P], [HALF]], Play({-1: ONE}, {0: ONE})),  # no such move
        ([[P], [HALF]], Play({0: POLE, 1: 1 - POLE}, {0: ONE})),
    ],
)
def test_other_strategies_prove_nothing(matrix, play):
    assert proven_value(matrix, play, sign) is None


@pytest.mark.parametrize(
    ("stage", "value", "play", "endless", "holds"),
    [
        ([[Affine({0: P}, ONE)]], ONE / (1 - P), FIRST, None, True),
        ([[Affine({0: P}, ONE)]], ONE / (1 + P), FIRST, None, False),  # no solution
        ([[Affine({0: P}, ONE)]], POLE, FIRST, None, False),
        ([[Affine({0: 6 * P}, ONE)]], ONE / (1 - 6 * P), FIRST, None, False),  # it expands
        ([[Affine({0: -6 * P}, ONE)]], ONE / (1 + 6 * P), FIRST, None, False),
        ([[Affine({0: -ONE}, ONE)]], HALF, FIRST, None, False),  # play never ends
        ([[Affine({0: -ONE}, ONE)]], HALF, FIRST, HALF, True),
        ([[Affine({0: ONE}, -P)], [paid(P)]], P, SECOND, None, True),  # waiting costs
        ([[LOOP], [paid(P)]], P, SECOND, None, False),  # any larger value would do too
        ([[LOOP], [paid(P)]], P, SECOND, ZERO, True),
        ([[LOOP], [paid(P)]], P, FIRST, ZERO, False),  # waiting earns only 0
        ([[LOOP], [paid(P)]], ONE, FIRST, ZERO, False),  # a false fixed point
        ([[LOOP], [paid(P)]], P, SECOND, HALF, False),  # waiting is better
        ([[LOOP], [paid(P)]], HALF, FIRST, HALF, True),
    ],
)
def test_a_cycle_of_one_state(stage, value, play, endless, holds):
    assert accepts_cycle({0: stage}, {0: value}, {0: play}, sign, endless) == holds


@pytest.mark.parametrize(("weight", "holds"), [(P, True), (3 * P - 1, False)])
def test_a_way_out_counts_only_if_its_chance_is_not_0(weight, holds):
    cycle = {0: [[Affine({0: 1 - weight, 1: weight}, ZERO)]], 1: [[Affine({0: HALF}, HALF)]]}
    assert accepts_cycle(cycle, {0: ONE, 1: ONE}, {0: FIRST, 1: FIRST}, sign) == holds


def test_a_negative_weight_hands_the_turn_to_the_other_side():
    """Two players may each pass, or stop and lose p. Passing for ever is a draw."""
    cycle = {k: [[Affine({1 - k: -ONE}, ZERO)], [paid(-P)]] for k in (0, 1)}
    assert accepts_cycle(cycle, {0: ZERO, 1: ZERO}, {0: FIRST, 1: FIRST}, sign, ZERO)
    assert not accepts_cycle(cycle, {0: P, 1: -P}, {0: FIRST, 1: SECOND}, sign, ZERO)
    # Where stopping wins p for the first, that is the value, and the second cannot prevent it.
    cycle[0][1] = [paid(P)]
    assert accepts_cycle(cycle, {0: P, 1: -P}, {0: SECOND, 1: FIRST}, sign, ZERO)


@pytest.mark.parametrize(("chance", "holds"), [(P, True), (3 * P - 1, False)])
def test_a_move_ends_play_only_if_it_is_played(chance, holds):
    stage = [[paid(P), paid(P)], [paid(P), LOOP]]
    play = Play({0: chance, 1: 1 - chance}, {0: ONE})
    assert accepts_cycle({0: stage}, {0: P}, {0: play}, sign) == holds


def test_a_loop_counts_though_another_move_leaves_it():
    def to(unknown):
        return [Affine({unknown: ONE}, ZERO)]

    cycle = {0: [to(2), to(1)], 1: [to(0)], 2: [[Affine({0: HALF}, P / 2)]]}
    assert not accepts_cycle(cycle, dict.fromkeys(cycle, P), dict.fromkeys(cycle, FIRST), sign)
