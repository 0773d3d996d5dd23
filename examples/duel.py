"""A stochastic game in Shapley's sense: both players move at once, and play may go round.

Two fencers meet on a strip of `length` steps. The value is the chance that the first one wins. In
each exchange, the first thrusts high or low, and the second guards high or low. A thrust that meets
the guard is parried, and the first fencer is driven a step back. One that passes the guard wins
the duel with the chance `high` or `low`, and otherwise gains a step. Whoever is driven off the
strip loses.

    exactgame value 2 --game examples/duel.py --digits 30

The value is irrational, and all its digits are proven.
"""

from fractions import Fraction

rows = ["thrust high", "thrust low"]
columns = ["guard high", "guard low"]


def stage(f, position, length=4, high=Fraction(1, 2), low=Fraction(1, 5)):
    if position == 0:
        return 0
    if position >= length:
        return 1
    back, forward = f(position - 1), f(position + 1)
    return [[back, high + (1 - high) * forward], [low + (1 - low) * forward, back]]
