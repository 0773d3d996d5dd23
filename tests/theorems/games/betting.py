"""Cover (1974): what a stake grows to, by bets on the colours in a deck that a foe has stacked."""

from fractions import Fraction
from math import comb


def stage(f, red, black):
    if red == 0 or black == 0:
        return 2 ** (red + black)
    return [[2 * f(red - 1, black), 0], [0, 2 * f(red, black - 1)]]


def closed_form(f, red, black):
    return Fraction(2 ** (red + black), comb(red + black, red))
