"""What the comparisons on a path have settled, so that few paths are kept which no state takes.

`k <= n` for k from 1 to 10 has 1,024 outcomes, and only 11 can happen.
"""

from collections import Counter
from functools import lru_cache
from math import gcd, inf
from typing import NamedTuple, TypeAlias

from exactgame.expressions import COMPARISONS, Expr, Kind, Op

Bounds: TypeAlias = tuple[float, float]  # whole numbers, or infinities for no bound
_Sum: TypeAlias = frozenset[tuple[Expr, int]]  # expressions, each with its multiplier

_ANY_SIGN = frozenset({-1, 0, 1})
_LARGEST = 2**200  # a larger bound is dropped, since Python cannot add it to an infinity


class _Linear(NamedTuple):
    terms: _Sum
    constant: int


class Knowledge:
    def __init__(self, earlier: "Knowledge | None" = None) -> None:
        self._signs: dict[tuple[Expr, ...], frozenset[int]] = {}  # of left - right
        self._bounds: dict[_Sum, Bounds] = {}
        if earlier:
            self._signs, self._bounds = dict(earlier._signs), dict(earlier._bounds)

    def settles(self, comparison: Expr) -> bool | None:
        possible, wanted = self._possible_signs(*comparison.args), COMPARISONS[comparison.op]
        return True if possible <= wanted else None if possible & wanted else False

    def learn(self, comparison: Expr, holds: bool) -> None:
        left, right = comparison.args
        possible, wanted = self._possible_signs(left, right), COMPARISONS[comparison.op]
        signs = possible & wanted if holds else possible - wanted
        self._signs[left, right], self._signs[right, left] = signs, frozenset(-s for s in signs)
        if signs and left.is_whole and right.is_whole:
            terms, constant = _difference(left, right)
            low = -inf if -1 in signs else _clipped(min(signs) - constant, -inf)
            high = inf if 1 in signs else _clipped(max(signs) - constant, inf)
            self._narrow(terms, low, high)
            self._narrow(frozenset((part, -times) for part, times in terms), -high, -low)

    def bounds(self, whole: Expr) -> Bounds:
        return self._linear_bounds(_linear(whole))

    def _narrow(self, terms: _Sum, low: float, high: float) -> None:
        old_low, old_high = self._bounds.get(terms, (-inf, inf))
        self._bounds[terms] = max(low, old_low), min(high, old_high)

    def _possible_signs(self, left: Expr, right: Expr) -> frozenset[int]:
        signs = self._signs.get((left, right), _ANY_SIGN)
        if left.is_whole and right.is_whole:
            low, high = self._linear_bounds(difference := _difference(left, right))
            step = gcd(*(times for _, times in difference.terms)) or 1
            may_be_zero = low <= 0 <= high and difference.constant % step == 0
            signs &= {sign for sign, may in ((-1, low < 0), (0, may_be_zero), (1, high > 0)) if may}
        return signs

    def _linear_bounds(self, linear: _Linear) -> Bounds:
        low: float = 0
        high: float = 0
        for part, times in linear.terms:
            if abs(times) > _LARGEST:
                return -inf, inf
            least, most = sorted(times * bound for bound in self._part_bounds(part))
            low, high = low + least, high + most
        if abs(linear.constant) > _LARGEST:
            return -inf, inf
        known_low, known_high = self._bounds.get(linear.terms, (-inf, inf))
        low, high = max(low, known_low) + linear.constant, min(high, known_high) + linear.constant
        return _clipped(low, -inf), _clipped(high, inf)

    def _part_bounds(self, part: Expr) -> Bounds:
        low, high = self._bounds.get(frozenset({(part, 1)}), (-inf, inf))
        if part.kind is Kind.BOOL:
            return max(low, 0), min(high, 1)
        if part.op in (Op.MIN, Op.MAX) and part.depth < 8:
            pick = min if part.op is Op.MIN else max
            lows, highs = zip(*map(self.bounds, part.args), strict=True)
            return max(low, pick(lows)), min(high, pick(highs))
        if part.op is Op.MODULO and part.args[1].op is Op.CONSTANT and part.args[1].data > 0:
            return max(low, 0), min(high, _clipped(part.args[1].data - 1, inf))
        return low, high


def _clipped(bound: float, otherwise: float) -> float:
    return bound if abs(bound) <= _LARGEST else otherwise


def _difference(left: Expr, right: Expr) -> _Linear:
    return _combined((_linear(left), 1), (_linear(right), -1))


@lru_cache(maxsize=4096)
def _linear(whole: Expr) -> _Linear:
    match whole.op, whole.args:
        case Op.CONSTANT, _:
            return _Linear(frozenset(), int(whole.data))
        case Op.ADD, (left, right):
            return _combined((_linear(left), 1), (_linear(right), 1))
        case Op.SUBTRACT, (left, right):
            return _difference(left, right)
        case Op.MULTIPLY, (Expr(Op.CONSTANT, data=times), other) | (
            other,
            Expr(Op.CONSTANT, data=times),
        ):
            return _combined((_linear(other), times))
    return _Linear(frozenset({(whole, 1)}), 0)


def _combined(*parts: tuple[_Linear, int]) -> _Linear:
    total: Counter[Expr] = Counter()
    for linear, times in parts:
        total.update({part: times * inner for part, inner in linear.terms})
    terms = frozenset(term for term in total.items() if term[1])
    return _Linear(terms, sum(times * linear.constant for linear, times in parts))
