"""A first guess at the choices of a turn-based cycle, by a search backwards from its exits.

Newton's method carries the news of an exit one state a step, so a corridor of n states would take
n steps. Dijkstra's algorithm carries it all the way at once. Where chance has no part, and one
player chooses, its choices are the best ones. Elsewhere they at least lead out of the cycle.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from exactgame.equations.lines import Problem


def choices_from_exits(problem: Problem) -> Iterator[dict[int, int]]:
    """The place of an option for each unknown, if one player wants to leave; then if the other."""
    signs = {1 if columns > 1 else -1 for lines, columns in problem.values() if len(lines) > 1}
    return (dict.fromkeys(problem, 0) | _search(problem, sign) for sign in signs or {1})


def _search(problem: Problem, sign: int) -> dict[int, int]:
    """Settle the unknowns from the least value up, or with a `sign` of -1 from the greatest down.

    An option's estimate is what it pays, given that it leads out or to a settled unknown.
    """
    paid = {k: [constant for _, constant, _ in lines] for k, (lines, _) in problem.items()}
    settled_weight = {
        unknown: [total - sum(abs(weight) for _, weight in terms) for terms, _, total in lines]
        for unknown, (lines, _) in problem.items()
    }
    users: dict[int, list[tuple[int, int, int]]] = {unknown: [] for unknown in problem}
    heap: list[tuple[int, int, int, int]] = []
    turn = count()  # of equal estimates, the one nearest to an exit comes first

    def offer(unknown: int, place: int) -> None:
        weights, totals = settled_weight[unknown], paid[unknown]
        if (problem[unknown][1] > 1) != (sign > 0):
            # The other player chooses here, so every option must have an estimate.
            if min(weights) <= 0:
                return
            place = max(range(len(weights)), key=lambda k: sign * totals[k] // weights[k])
        if weights[place] > 0:
            heappush(heap, (sign * totals[place] // weights[place], next(turn), unknown, place))

    for unknown, (lines, _) in problem.items():
        for place, (terms, _, _) in enumerate(lines):
            offer(unknown, place)
            for other, weight in terms:
                users[other].append((unknown, place, weight))
    chosen: dict[int, int] = {}
    while heap:
        estimate, _, unknown, place = heappop(heap)
        if unknown not in chosen:
            chosen[unknown] = place
            for user, option, weight in users[unknown]:
                if user not in chosen:
                    paid[user][option] += weight * sign * estimate
                    settled_weight[user][option] += abs(weight)
                    offer(user, option)
    return chosen
