"""The closed form, in floats."""

import sys
from functools import cache

sys.setrecursionlimit(10_000)


@cache
def f(x, y):
    if x == 0 or y == 0:
        return 1 / (y + 1)
    return 1 - (1 + y * f(y - 1, x)) / (y + 1 + 1 / f(y, x - 1))


if __name__ == "__main__":
    for line in sys.stdin:
        x, y = map(int, line.split())
        print(f(x, y), 1 - f(x, y))
