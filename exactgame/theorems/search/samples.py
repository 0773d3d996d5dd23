"""Some points of a region, to see what is worth trying to prove."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpq, fmpq_poly, fmpz

from exactgame.checkers.closed_form.loops import Series
from exactgame.checkers.closed_form.regions import Region
from exactgame.checkers.closed_form.space import Space
from exactgame.checkers.closed_form.terms import VARIABLES, Fact, Polynomial, Term, variables_of
from exactgame.errors import InputError
from exactgame.expressions import Op
from exactgame.numbers.rational import to_fmpq, to_fraction
from exactgame.theorems.concrete import Concrete, Instance

Point: TypeAlias = list[fmpq]  # a number for each of the ring's variables

_POINTS = 24
_LARGEST = 400  # an exponent, a factorial or a sum past this gets an arbitrary number


def at(term: Term, point: Point) -> fmpq:
    value: fmpq = term.numerator(*point) / term.denominator(*point)
    return value


def signs_at(polynomial: Polynomial, points: Sequence[Point]) -> set[int]:
    return {(value > 0) - (value < 0) for value in (polynomial(*point) for point in points)}


def as_python(number: fmpq) -> int | Fraction:
    return int(number.p) if number.q == 1 else to_fraction(number)


def _holds(fact: Fact, point: Point) -> bool:
    value = fact.polynomial(*point)
    return bool(value > 0 or (value == 0 and not fact.is_strict))


def in_one_variable(polynomial: Polynomial, variable: int, point: Point) -> fmpq_poly:
    others = {k: point[k] for k in variables_of(polynomial) if k != variable}
    coefficients = [fmpq(0)] * (max(polynomial.degrees()[variable], 0) + 1)
    for powers, coefficient in polynomial.subs(others).terms():
        coefficients[powers[variable]] = coefficient
    return fmpq_poly(coefficients)


def roots(polynomial: fmpq_poly) -> list[tuple[int, bool]]:
    """About the floor of each root's real part, and whether the root is real."""
    if polynomial.degree() == 1:
        return [(int((-polynomial[0] / polynomial[1]).floor()), True)]
    found: Any = polynomial.numer().complex_roots() if polynomial.degree() > 1 else []
    return [(int(z.real.mid().floor().unique_fmpz() or 0), z.imag == 0) for z, _ in found]


def region_points(region: Region) -> list[Point]:
    """The corner and its neighbours come first."""
    rng, points = random.Random(region.size), []
    for choice in _choices(region, rng):
        point = _repaired(region, choice + [fmpq(0)] * (len(VARIABLES) - region.size), rng)
        if point and point not in points:
            points.append(point)
    return points


def _choices(region: Region, rng: random.Random) -> Iterator[Point]:
    highs = region.facts.highs
    used = {k for value in region.values for k in variables_of(value)}

    def drawn(k: int, whole: int) -> fmpq:
        if k not in used:
            return fmpq(0)
        if k not in region.whole:
            return highs.get(k, fmpq(1)) * fmpq(rng.choice([1, 50, rng.randint(1, 99), 99]), 100)
        return fmpq(whole % (highs[k].floor() + 1) if highs.get(k, -1) >= 0 else abs(whole))

    for raised in (None, *sorted(used & region.whole)):
        yield [drawn(k, k == raised) for k in range(region.size)]
    yield [drawn(k, -1) for k in range(region.size)]
    for count in range(_POINTS):
        most = (3, 8, 40)[count % 3]
        yield [drawn(k, rng.randint(0, most) * (rng.random() > 0.15)) for k in range(region.size)]


def _repaired(region: Region, point: Point, rng: random.Random) -> Point | None:
    """Move one whole variable at a time to next to a root of a fact that fails."""

    def failing(candidate: Point) -> list[Fact]:
        return [fact for fact in region.facts.listed if not _holds(fact, candidate)]

    for _ in range(3):
        if not (failed := failing(point)):
            return point
        moves = [
            [*point[:k], fmpq(root + step), *point[k + 1 :]]
            for k in region.whole.intersection(variables_of(failed[0].polynomial))
            for root, _ in roots(in_one_variable(failed[0].polynomial, k, point))
            for step in (0, 1, -1, 2)
            if root + step >= 0
        ]
        rng.shuffle(moves)
        point = min(moves, key=lambda move: len(failing(move)), default=point)
    return None if failing(point) else point


class Samples:
    """Points of a space. Its atoms have their true values, or else any that meet the facts."""

    def __init__(self, space: Space, concrete: Concrete) -> None:
        self._space, self._concrete, self._rng = space, concrete, random.Random(0)
        self._bare: list[Point] | None = None
        self._points: list[Point] = []
        self._seen = -1, -1

    @property
    def bare(self) -> list[Point]:
        """With numbers for the region's own variables only."""
        if self._bare is None:
            self._bare = region_points(self._space.region)
            self._points = [list(point) for point in self._bare]
        return self._bare

    @property
    def points(self) -> list[Point]:
        now = len(self._space.atoms), len(self._space.facts.listed)
        if self.bare and now != self._seen:
            first = max(self._seen[0], 0)
            self._points = [point for point in self._points if self._completed(point, first)]
            self._seen = now
        return self._points

    def values(self, term: Term) -> list[fmpq]:
        return [at(term, point) for point in self.points if term.denominator(*point)]

    def instances(self) -> list[Instance]:
        claim, found = self._concrete.claim, []
        arity = len(claim.stage.coordinates)
        for point in self.bare:
            numbers = [as_python(value(*point)) for value in self._space.region.values]
            parameters = tuple(zip(claim.symbols, numbers[arity:], strict=False))
            found.append(Instance(tuple(map(int, numbers[:arity])), parameters))
        return found

    def probe(self, point: Point) -> Point | None:
        """The point with the true values of its atoms, if they can be calculated."""
        for k, meaning in enumerate(self._space.atoms, self._space.region.size):
            if (value := self._true_value(meaning, point)) is None:
                return None
            point[k] = value
        return point if all(_holds(fact, point) for fact in self._space.facts.listed) else None

    def _completed(self, point: Point, first: int) -> bool:
        space = self._space
        for attempt in range(20):
            is_arbitrary = False
            for k in range(0 if attempt else first, len(space.atoms)):
                index = space.region.size + k
                if (value := self._true_value(space.atoms[k], point)) is None:
                    share = fmpq(self._rng.randint(1, 100), 101)
                    value = space.facts.highs.get(index, 1 + 9 * share) * share
                    is_arbitrary = True
                point[index] = value
            if all(_holds(fact, point) for fact in space.facts.listed):
                return True
            if attempt and not is_arbitrary:
                break
        return False

    def _true_value(self, meaning: Sequence[Any], point: Point) -> fmpq | None:
        with suppress(InputError, ZeroDivisionError):
            return self._calculated(meaning, point)
        return None

    def _calculated(self, meaning: Sequence[Any], point: Point) -> fmpq | None:
        match meaning:
            case Op.POWER, base, exponent if at(exponent, point) <= 10 * _LARGEST:
                return at(base, point) ** int(at(exponent, point).p)
            case Op.MODULO, exponent, _:
                return fmpq(at(exponent, point).p % 2)
            case Op.FACTORIAL, argument if at(argument, point) <= _LARGEST:
                return fmpq(fmpz.fac_ui(at(argument, point).p))
            case Series() as series, side if at(series.length, point) <= _LARGEST:
                items = [item for listed in self.items(series, point) for item in listed]
                total = to_fmpq(sum(items) if series.op is Op.SUM else math.prod(items))
                return max(side * total, fmpq(0))
        return None

    def items(self, series: Series, point: Point) -> list[list[Fraction]]:
        """What each pass yields."""
        names = {name: as_python(at(term, point)) for name, term in series.scope.names.items()}
        start, length = (int(at(term, point).p) for term in (series.start, series.length))
        passes = ({**names, series.loop.index: k} for k in range(start, start + length))
        return [self._concrete.evaluation(n, names).result(series.loop.body) for n in passes]
