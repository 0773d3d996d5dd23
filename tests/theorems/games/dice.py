"""Two players roll in turn. The mover's chance to roll the last of the sixes that are needed."""

from fractions import Fraction


def stage(f, needed, p=Fraction(1, 6)):
    return 1 - p * f(needed - 1) - (1 - p) * f(needed) if needed else 0


def closed_form(f, needed, p=Fraction(1, 6)):
    return (1 - (p / (p - 2)) ** needed) / 2
