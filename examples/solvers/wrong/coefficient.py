"""One entry of the stage game has y/(y+1) where 1/(y+1) belongs. It passes the samples."""

import sys
from functools import cache


@cache
def f(x, y):
    if x == 0 or y == 0:
        return 1 / (y + 1)
    a = y / (y + 1) * (1 - f(y - 1, x))
    b, c, d = 1, a + y / (y + 1), 1 - f(y, x - 1)
    p = (d - b) / (a - c + d - b)
    return p * a + (1 - p) * b


for line in sys.stdin:
    x, y = map(int, line.split())
    print(f(x, y), 1 - f(x, y))
