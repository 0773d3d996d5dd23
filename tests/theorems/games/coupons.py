"""The expected number of purchases that completes a collection."""

from fractions import Fraction


def stage(f, missing, kinds):
    if not 0 < missing <= kinds:
        return 0
    new = Fraction(missing, kinds)
    return 1 + new * f(missing - 1, kinds) + (1 - new) * f(missing, kinds)


def closed_form(f, missing, kinds):
    return sum(Fraction(kinds, k) for k in range(1, missing + 1)) if missing <= kinds else 0
