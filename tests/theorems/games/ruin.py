"""The gambler's ruin, as in Feller's first volume."""

from fractions import Fraction


def stage(f, money, goal=10, p=Fraction(2, 5)):
    if money == 0 or money >= goal:
        return int(money > 0)
    return p * f(money + 1) + (1 - p) * f(money - 1)


def closed_form(f, money, goal=10, p=Fraction(2, 5)):
    if money == 0 or money >= goal:
        return int(money > 0)
    if 2 * p == 1:
        return Fraction(money, goal)
    odds = (1 - p) / p
    return (1 - odds**money) / (1 - odds**goal)
