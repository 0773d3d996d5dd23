"""Bertrand (1887): the chance that the winner of an election leads throughout the count."""

from fractions import Fraction


def stage(f, winner, loser):
    if loser >= winner:
        return 0
    if loser == 0:
        return 1
    last_is_winners = Fraction(winner, winner + loser)
    return last_is_winners * f(winner - 1, loser) + (1 - last_is_winners) * f(winner, loser - 1)


def closed_form(f, winner, loser):
    return Fraction(winner - loser, winner + loser) if winner > loser else 0
