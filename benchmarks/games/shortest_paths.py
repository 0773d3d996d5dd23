"""The cheapest way to the far corner of a grid, where entering a cell costs from 1 to 9."""


def stage(f, x, y, side=30):
    if x == y == side - 1:
        return 0
    near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return min(
        1 + (7919 * a**2 + 104729 * b**3 + a * b) % 1009 % 9 + f(a, b)
        for a, b in near
        if 0 <= a < side and 0 <= b < side
    )
