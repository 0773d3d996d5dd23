"""A corridor in which walking is free, and the game does not say what walking for ever is worth."""


def stage(f, n, length=1000):
    return max(f(n - 1), f(min(n + 1, length))) if n else 1
