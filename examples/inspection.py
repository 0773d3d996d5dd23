"""Dresher's inspection game (Melvin Dresher, RAND memorandum RM-2972, 1962).

An inspector may inspect in m of the n periods that are left. An inspectee may violate once, in
any period. The inspector gains 1 for catching the violation, loses 1 for missing it, and gets 0
if there is none.

    exactgame prove --game examples/inspection.py
"""

from fractions import Fraction
from math import comb


def stage(f, n, m):
    if m >= n:  # every period can be inspected, so no violation happens
        return 0
    if m == 0:  # none can, so one does
        return -1
    # The rows are: inspect, wait. The columns are: comply, violate.
    return [[f(n - 1, m - 1), 1], [f(n - 1, m), -1]]


def closed_form(f, n, m):
    if m >= n:
        return 0
    return -Fraction(comb(n - 1, m), sum(comb(n, i) for i in range(m + 1)))
