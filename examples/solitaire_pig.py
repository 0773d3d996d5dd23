"""Pig for one (see pig.py): the least expected number of turns to reach the goal.

exactgame value 0 0 --game examples/solitaire_pig.py --exact
"""


def stage(f, score, at_stake, goal=100):
    if score + at_stake >= goal:
        return 0
    roll = (f(score, 0) + sum(f(score, at_stake + face) for face in range(2, 7))) / 6
    if at_stake == 0:
        return 1 + roll  # a turn is counted as it begins
    return min(roll, f(score + at_stake, 0))
