"""Pascal and Fermat (1654): the chance to win a fair match, by the points that each one lacks."""

from fractions import Fraction
from math import comb


def stage(f, mine, theirs):
    if mine == 0 or theirs == 0:
        return int(theirs > 0)
    return (f(mine - 1, theirs) + f(mine, theirs - 1)) / 2


def closed_form(f, mine, theirs):
    if theirs == 0:
        return 0
    rounds = mine + theirs - 1
    return Fraction(sum(comb(rounds, lost) for lost in range(theirs)), 2**rounds)
