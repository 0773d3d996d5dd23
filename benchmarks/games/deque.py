"""AtCoder's DP contest, L: the mover's lead, when each turn takes a number from either end."""

NUMBERS = [(7919 * k * k + 13) % 1000 for k in range(3000)]


def stage(f, left, right):
    if left >= right:
        return 0
    return max(NUMBERS[left] - f(left + 1, right), NUMBERS[right - 1] - f(left, right - 1))
