"""Pig by float iteration, a score total at a time, until little changes: pig_iteration.py GOAL."""

import runpy
import sys
from pathlib import Path

stage = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "pig.py"))["stage"]


def main(goal):
    values = {}

    def f(*state):
        return values.get(state, 1.0)  # a state that is not listed has been won

    for total in range(2 * goal - 2, -1, -1):
        scores = range(max(0, total - goal + 1), min(total, goal - 1) + 1)
        states = [(mine, total - mine, k) for mine in scores for k in reversed(range(goal - mine))]
        values.update(dict.fromkeys(states, 0.5))
        change = 1
        while change > 1e-12:
            change = 0
            for state in states:
                new = stage(f, *state, goal)
                change = max(change, abs(new - values[state]))
                values[state] = new
    print(values[0, 0, 0])


if __name__ == "__main__":
    main(int(sys.argv[1]))
