"""The manual's game of hide and seek."""

from fractions import Fraction


def stage(f, nights, patrols):
    if patrols == 0:
        return 0
    if patrols >= nights:
        return 1
    return [[1, f(nights - 1, patrols - 1)], [0, f(nights - 1, patrols)]]


def closed_form(f, nights, patrols):
    return min(1, Fraction(patrols, nights)) if nights else min(1, patrols)
