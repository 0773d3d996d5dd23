"""Bachet (1612): take from 1 to `most` counters. The last to move wins."""


def stage(f, counters, most):
    moves = range(1, min(counters, most) + 1)
    return max((1 - f(counters - taken, most) for taken in moves), default=0)


def closed_form(f, counters, most):
    return int(counters % (most + 1) != 0)
