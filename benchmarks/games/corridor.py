"""The fewest steps to the door at 0, along a corridor."""


def stage(f, n, length=1000):
    return 1 + min(f(n - 1), f(min(n + 1, length))) if n else 0
