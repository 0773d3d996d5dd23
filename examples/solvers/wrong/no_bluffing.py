"""The mover always asks honestly, and so wins whenever the answer is no."""

import sys
from functools import cache


@cache
def f(x, y):
    if x == 0 or y == 0:
        return 1 / (y + 1)
    return (1 + y * (1 - f(y - 1, x))) / (y + 1)


for line in sys.stdin:
    x, y = map(int, line.split())
    print(f(x, y), 1 - f(x, y))
