"""AtCoder's DP contest, J: the expected rolls until n dishes are empty.

Each roll picks a dish, and takes a piece if it has one. So many dishes have one, two and three.
"""

from fractions import Fraction


def stage(f, n, ones, twos, threes):
    filled = ones + twos + threes
    if filled == 0 or filled > n:
        return 0
    picks = [
        (n - filled, (ones, twos, threes)),
        (ones, (ones - 1, twos, threes)),
        (twos, (ones + 1, twos - 1, threes)),
        (threes, (ones, twos + 1, threes - 1)),
    ]
    return 1 + sum(Fraction(count, n) * f(n, *left) for count, left in picks if count)
