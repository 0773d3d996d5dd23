"""Gymnasium's own tables through `exact`, against value iteration on its floats."""

from fractions import Fraction

import gymnasium
import numpy as np
import pytest

import exactgame

DISCOUNT = 0.95
NEWEST_TAXI = max(name for name in gymnasium.registry if name.startswith("Taxi-"))


def iterated(table):
    """After 800 sweeps, 0.95^800 leaves less than the floats' own rounding."""
    chances = np.zeros((len(table), len(table[0]), len(table)))
    rewards = np.zeros(chances.shape[:2])
    for state, moves in table.items():
        for move, steps in moves.items():
            for chance, after, reward, done in steps:
                rewards[state, move] += chance * reward
                chances[state, move, after] += chance * (not done)
    values = np.zeros(len(table))
    for _ in range(800):
        values = (rewards + DISCOUNT * (chances @ values)).max(axis=1)
    return values


@pytest.mark.parametrize("name", ["FrozenLake-v1", "FrozenLake8x8-v1", NEWEST_TAXI])
def test_discounted_values_agree_with_value_iteration(name):
    floats = gymnasium.make(name).unwrapped.P
    table, discount = exactgame.exact((floats, DISCOUNT))

    def stage(f, state):
        return exactgame.maximum(
            sum(p * (pay if done else pay + discount * f(after)) for p, after, pay, done in steps)
            for steps in table[state].values()
        )

    assert all(sum(p for p, *_ in steps) == 1 for s in table for steps in table[s].values())
    game, last = exactgame.Game(stage), len(table) - 1
    assert exactgame.check(iterated(floats), game=game, max=last, tolerance="1e-11").ok
    assert isinstance(exactgame.value(1, game=game).value.fraction, Fraction)
