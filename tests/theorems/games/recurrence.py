"""Dresher (1962): the inspection game, with his recurrence as the claim."""


def stage(f, periods, visits):
    if visits >= periods or visits == 0:
        return -int(visits < periods)
    return [[f(periods - 1, visits - 1), 1], [f(periods - 1, visits), -1]]


def closed_form(f, periods, visits):
    if visits >= periods or visits == 0:
        return -int(visits < periods)
    used, kept = f(periods - 1, visits - 1), f(periods - 1, visits)
    return (used + kept) / (2 + kept - used)


def lemma(f, periods, visits):
    return f(periods, visits) <= f(periods, visits + 1)
