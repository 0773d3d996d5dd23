"""Rankings under which moves go down, built greedily from small sums of the coordinates."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice, product

from exactgame.checkers.closed_form.certificate import Claim, Ranking
from exactgame.checkers.closed_form.terms import ZERO, Polynomial
from exactgame.expressions import variable
from exactgame.theorems.building import weighted
from exactgame.theorems.search.moves import Move

Weights = tuple[int, ...]

_MOST_USABLE = 30  # sums that are compared, for each place of a ranking
_MOST_WAYS_DOWN = 6


@cache
def _candidates(size: int) -> list[Weights]:
    """The simplest come first."""
    numbers = (0, 1, -1, 2, -2, 3) if size <= 3 else (0, 1, -1, 2) if size == 4 else (0, 1, -1)
    most_used = size if size <= 6 else 2
    found = [(1,) * size]
    for count in range(1, most_used + 1):
        for places, chosen in product(
            combinations(range(size), count), product(numbers[1:], repeat=count)
        ):
            found.append(
                tuple(dict(zip(places, chosen, strict=True)).get(k, 0) for k in range(size))
            )
    return sorted(dict.fromkeys(found), key=lambda w: (sum(map(abs, w)), -sum(w)))


def _weighed(weights: Weights, state: Sequence[Polynomial]) -> Polynomial:
    return sum((x * weight for x, weight in zip(state, weights, strict=True) if weight), ZERO)


def _fall(weights: Weights, move: Move) -> int | None:
    """1 if the sum surely falls, 0 if it does not rise, and None if it may."""
    fall = _weighed(weights, move.source) - _weighed(weights, move.target)
    if (least := move.facts.least(fall)) is None or least < 0:
        return None
    return int(least > 0)


def _may_rank(weights: Weights, move: Move) -> bool:
    here = _weighed(weights, move.source)
    if here == _weighed(weights, move.target):
        return True
    return _fall(weights, move) is not None and move.facts.least(here) is not None


def levels(moves: Sequence[Move]) -> tuple[list[Weights], list[Move]]:
    """Sums that never rise, and the moves on which none of them surely falls."""
    left, chosen = [move for move in moves if not move.ends], list[Weights]()
    while left:
        fitting = (
            w for w in _candidates(len(left[0].source)) if all(_may_rank(w, m) for m in left)
        )
        usable = []
        for weights in islice(fitting, _MOST_USABLE):
            if all(_fall(weights, move) for move in left):
                return [*chosen, weights], []
            usable.append(weights)
        best = max(usable, key=lambda w: sum(_fall(w, move) or 0 for move in left), default=None)
        if best is None or not any(_fall(best, move) for move in left):
            return chosen + _fixed(usable, chosen, left), left
        chosen.append(best)
        left = [move for move in left if not _fall(best, move)]
    return chosen, []


def _fixed(usable: list[Weights], chosen: list[Weights], cyclic: list[Move]) -> list[Weights]:
    """Sums that stay the same on a cycle may show that it is finite."""
    found: list[Weights] = []
    for weights in usable if any(move.source != move.target for move in cyclic) else ():
        is_new = any(w and not any(o[k] for o in found) for k, w in enumerate(weights))
        found += [weights] if is_new and min(weights) >= 0 and weights not in chosen else []
    return found


def ways_down(moves: Sequence[Move], cyclic: Sequence[Move]) -> Iterator[list[Weights]]:
    """Rankings under which, from as many regions as possible, some move goes down or ends play."""
    others = [move for move in cyclic if move.source != move.target]
    if not others:
        yield []
        return
    # Of sums that treat every move alike, the simplest stands for all.
    simplest_last = _candidates(len(others[0].source))[:60][::-1]
    alike = {tuple(_fall(w, move) for move in others): w for w in simplest_last}
    candidates = sorted(alike.values(), key=simplest_last.index, reverse=True)
    by_source: dict[str, list[Move]] = {}
    for move in (*others, *(move for move in moves if move.ends)):
        by_source.setdefault(repr((move.facts, move.source)), []).append(move)

    def score(ranking: Sequence[Weights]) -> tuple[int, int]:
        falls = [[_goes_down(ranking, move) for move in group] for group in by_source.values()]
        return sum(map(any, falls)), sum(map(sum, falls))

    for first in sorted(candidates, key=lambda w: score([w]), reverse=True)[:_MOST_WAYS_DOWN]:
        second = max(candidates, key=lambda w: score([first, w]))
        yield [first, second] if score([first, second]) > score([first]) else [first]


def _goes_down(ranking: Sequence[Weights], move: Move) -> bool:
    return move.ends or next((fall for w in ranking if (fall := _fall(w, move)) != 0), 0) == 1


def as_ranking(claim: Claim, ranking: Sequence[Weights]) -> Ranking:
    names = [*claim.stage.coordinates, *(name for name, ends in claim.symbols.items() if not ends)]

    return tuple(weighted(zip(weights, map(variable, names), strict=False)) for weights in ranking)
