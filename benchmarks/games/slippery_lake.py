"""FrozenLake at any size, with `holes` in a hundred cells: the best chance to cross it."""

endless = 0
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def is_hole(row, column, side, holes):
    scattered = (7919 * row**2 + 104729 * column**3 + row * column) % 10007 % 100
    return 2 < row + column < 2 * side - 4 and scattered < holes


def stage(f, row, column, side=30, holes=2):
    if row == column == side - 1:
        return 1
    if is_hole(row, column, side, holes):
        return 0
    near = [
        f(min(max(row + down, 0), side - 1), min(max(column + right, 0), side - 1))
        for down, right in STEPS
    ]
    return max((near[aim - 2] + near[aim - 1] + near[aim]) / 3 for aim in range(4))
