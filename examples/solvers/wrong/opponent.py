"""The two chances are printed in the wrong order."""

import sys
from functools import cache


@cache
def f(x, y):
    if x == 0 or y == 0:
        return 1 / (y + 1)
    return 1 - (1 + y * f(y - 1, x)) / (y + 1 + 1 / f(y, x - 1))


for line in sys.stdin:
    x, y = map(int, line.split())
    print(1 - f(x, y), f(x, y))
