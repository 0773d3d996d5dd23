"""Rock, scissors and paper share an island: the chance that only rocks are left in the end.

Two individuals of different species meet at random, and the loser of the pair is gone. This is
Codeforces 540D, "Bad Luck Island". Nobody chooses, so each state's value is an average.

    exactgame value 2 1 2 --game examples/island.py

At 100 of each there are a million states: add --decimals to skip their long fractions.
"""

from fractions import Fraction


def stage(f, rocks, scissors, papers):
    meetings = [
        (rocks * scissors, (rocks, scissors - 1, papers)),
        (scissors * papers, (rocks, scissors, papers - 1)),
        (papers * rocks, (rocks - 1, scissors, papers)),
    ]
    total = rocks * scissors + scissors * papers + papers * rocks
    if total == 0:
        return 1 if rocks else 0
    return sum(Fraction(count, total) * f(*left) for count, left in meetings if count)
