"""The expected number of strides, of one or two steps, that gets to the floor or past it."""

from fractions import Fraction


def stage(f, steps):
    return 1 + (f(steps - 1) + f(steps - 2)) / 2 if steps > 0 else 0


def closed_form(f, steps):
    return Fraction(2 * steps, 3) + Fraction(2, 9) * (1 - Fraction(-1, 2) ** steps)
