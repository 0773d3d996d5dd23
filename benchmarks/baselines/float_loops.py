"""Each game as plain loops over lists of floats: python float_loops.py GAME SIZE.

For `coins`, the second argument is the test's input file.
"""

import sys
from pathlib import Path


def island(n, one=1.0):
    """`plane[s][p]` is the chance for r rocks, s scissors and p papers."""
    plane = [[0 * one] * (n + 1)] * (n + 1)
    for r in range(1, n + 1):
        fewer_rocks, plane = plane, [[one] + [0 * one] * n]
        for s in range(1, n + 1):
            fewer_scissors, without_rock, rs = plane[-1], fewer_rocks[s], r * s
            row = [last := one]
            for p in range(1, n + 1):
                sp, pr = s * p, p * r
                last = (rs * fewer_scissors[p] + sp * last + pr * without_rock[p]) / (rs + sp + pr)
                row.append(last)
            plane.append(row)
    return plane[n][n]


def exact_island(n):
    from flint import fmpq

    return island(n, fmpq(1))


def sushi(n):
    """`plane[b][a]` is the expected number of rolls, for one c."""
    plane = [[0.0] * (n + 2)] * (n + 2)
    for c in range(n + 1):
        fewer_c, plane, row = plane, [], [0.0] * (n + 2)
        for b in range(n + 1 - c):
            fewer_b, from_c, row, last = row, fewer_c[b + 1], [], 0.0
            for a in range(n + 1 - b - c):
                if dishes := a + b + c:
                    last = (n + a * last + b * fewer_b[a + 1] + c * from_c[a]) / dishes
                row.append(last)
            plane.append(row)
    return plane[0][0]


def deque(n):
    """`values[i]` is for the part of the row that starts at i, for one length."""
    row = [float((i * i * 7919 + 13) % 1000) for i in range(n)]
    values = [0.0] * (n + 1)
    for length in range(1, n + 1):
        ends = zip(row, values[1:], row[length - 1 :], values, strict=False)
        values = [
            a if (a := first - rest) > (b := last - start) else b
            for first, rest, last, start in ends
        ]
    return values[0]


def coins(path):
    _, *chances = map(float, Path(path).read_text().split())
    values = [float(2 * heads > len(chances)) for heads in range(len(chances) + 1)]
    for p in reversed(chances):
        q = 1 - p
        values = [p * head + q * tail for head, tail in zip(values[1:], values, strict=False)]
    return values[0]


def cards(n):
    """`values[x]` is f(x, total - x), for one total."""
    values = [1.0] * (n + 1)
    for total in range(1, 2 * n + 1):
        before, values = values, [1 / (total + 1)] + [1.0] * n
        for x in range(max(1, total - n), min(total - 1, n) + 1):
            y = total - x
            miss = 1 / (y + 1)
            a, lost = y * miss * (1 - before[y - 1]), before[y]
            p = lost / (miss + lost)
            values[x] = p * a + (1 - p)
    return values[n]


def pig(goal):
    """Iterate a pair of scores at a time, until nothing changes by 1e-15."""
    start = [[0.5] * goal + [0.0] * goal for _ in range(goal)]  # [mine][theirs], at turn 0

    def sweep(mine, theirs):
        after_hold, bust = start[theirs], 1 - start[theirs][mine]
        a = b = c = d = e = f = 1.0  # with 1 to 6 more points at stake
        for total in range(goal - 1, mine, -1):
            roll, hold = (bust + b + c + d + e + f) / 6, 1 - after_hold[total]
            a, b, c, d, e, f = roll if roll > hold else hold, a, b, c, d, e
        old, start[mine][theirs] = start[mine][theirs], (bust + b + c + d + e + f) / 6
        return abs(start[mine][theirs] - old)

    for mine in reversed(range(goal)):
        for theirs in reversed(range(mine + 1)):
            while max(sweep(mine, theirs), sweep(theirs, mine)) > 1e-15:
                pass
    return start[0][0]


def chain(length):
    before, last = 0.0, 1.0
    for n in range(2, length + 1):
        before, last = last, 1 / n + ((n - 1) * last + before) / (n + 1)
    return last


if __name__ == "__main__":
    game, size = sys.argv[1:]
    print(coins(size) if game == "coins" else globals()[game](int(size)))
