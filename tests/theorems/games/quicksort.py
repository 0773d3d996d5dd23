"""Hoare (1962): the expected number of comparisons in quicksort."""

from fractions import Fraction


def stage(f, n):
    return n - 1 + sum(f(k) + f(n - 1 - k) for k in range(n)) / n if n else 0


def closed_form(f, n):
    return 2 * (n + 1) * sum(Fraction(1, k) for k in range(1, n + 1)) - 4 * n
