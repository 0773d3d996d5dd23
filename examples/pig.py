"""Pig, the dice game: the chance that the player to move wins.

A turn is any number of rolls of a die. A 1 ends it with nothing; any other face adds to the points
at stake, which the player may bank, ending the turn. The first to reach the goal wins. Both can
roll a 1 again and again, so the states form cycles.

    exactgame value 0 0 0 --game examples/pig.py --set goal=30

To 100, Neller and Presser (2004) found 0.5306 for the player who starts.
"""


def stage(f, mine, theirs, at_stake, goal=100):
    if mine + at_stake >= goal:
        return 1
    # When the turn passes, f is the opponent's chance.
    lost_turn = 1 - f(theirs, mine, 0)
    roll = (lost_turn + sum(f(mine, theirs, at_stake + face) for face in range(2, 7))) / 6
    if at_stake == 0:
        return roll
    return max(roll, 1 - f(theirs, mine + at_stake, 0))
