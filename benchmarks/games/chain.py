"""A game as narrow as can be: no two states can be solved side by side."""

from fractions import Fraction


def stage(f, n):
    if n <= 1:
        return n
    return Fraction(1, n) + Fraction(n - 1, n + 1) * f(n - 1) + f(n - 2) / (n + 1)
