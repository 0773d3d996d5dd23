"""A game file's own `stage` under functools.cache: python cached_stage.py KIND FILE STATE...

KIND is `float`, or `fmpq` for exact fractions. A 2×2 matrix is solved by the usual formula.
"""

import runpy
import sys
from functools import cache


def main(kind, file, state):
    stage = runpy.run_path(file)["stage"]
    number = float
    if kind == "fmpq":
        from flint import fmpq as number

        stage.__globals__["Fraction"] = number

    @cache
    def f(*state):
        result = stage(f, *state)
        if type(result) is not list:
            return number(result)
        (a, b), (c, d) = result
        return (a * d - b * c) / (a - b - c + d)

    sys.setrecursionlimit(100_000)
    print(f(*state))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], map(int, sys.argv[3:]))
