"""The usual memoised float solver, on other kinds of number: python recursion.py KIND N."""

import sys
from functools import cache


def solver(one):
    @cache
    def f(x, y):
        if y == 0:
            return one
        miss = one / (y + 1)
        if x == 0:
            return miss
        a = y * miss * (1 - f(y - 1, x))
        c, d = a + miss, 1 - f(y, x - 1)
        p = (d - 1) / (a - c + d - 1)
        return p * a + (1 - p)

    return f


def main(kind, n):
    sys.setrecursionlimit(10 * n + 100)
    if kind == "gmpy2":
        import gmpy2

        print(solver(gmpy2.mpq(1))(n, n))
    elif kind == "decimal":
        import decimal

        decimal.getcontext().prec = 40
        print(f"{solver(decimal.Decimal(1))(n, n):.30f}")
    else:
        f = solver(1.0)
        for x in range(n + 1):
            for y in range(n + 1):
                f(x, y)
        print(f(n, n))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
