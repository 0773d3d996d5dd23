"""Where to split a region on which the checker left something open."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

from flint import fmpq

from exactgame.checkers.closed_form.loops import Series
from exactgame.checkers.closed_form.operations import NotConstantError
from exactgame.checkers.closed_form.regions import ByRemainder, BySign, Region
from exactgame.checkers.closed_form.space import ANY_SIGN, NIL, OpenError, Signs, Space
from exactgame.checkers.closed_form.terms import (
    RING,
    VARIABLES,
    Polynomial,
    Term,
    constant_part,
    variables_of,
)
from exactgame.expressions import Op
from exactgame.theorems.search.samples import Samples, at, in_one_variable, roots, signs_at

How = BySign | ByRemainder

_SMALL = 3  # coefficients up to this are worked off by changes of variable, and need no fact
_MOST_ENUMERATED = 400


class NeedsSplitError(OpenError):
    """There is no hint before this split."""

    def __init__(self, space: Space, need: str, how: How) -> None:
        super().__init__(space, need)
        self.how = how


def sure_split(error: OpenError, samples: Samples) -> How | None:
    """A split that brings the open point nearer to being settled."""
    space, term = error.space, error.term
    if isinstance(error, NeedsSplitError):
        return error.how
    if term is None:
        return None
    involved = region_variables(space, term)
    if error.wanted == ANY_SIGN and term.denominator.is_one():
        return _for_wholeness(space.region, term, 0)
    for k in variables_of(term.numerator * term.denominator):
        if k >= space.region.size and (atom := space.atoms[k - space.region.size])[0] is Op.MODULO:
            return _for_wholeness(space.region, atom[1], 2)
    if isinstance(error, NotConstantError):
        return _halved(space.region, involved, 10**4)
    if error.is_required and error.wanted == NIL:  # an identity has no boundary to split at
        return _halved(space.region, involved, _MOST_ENUMERATED)
    for factor in _open_factors(space, term):
        if how := _for_factor(space, factor, error, samples):
            return how
    return _at_last_change(space, term, error.wanted, samples) or _halved(
        space.region, involved, _MOST_ENUMERATED
    )


def blind_splits(error: OpenError, space: Space) -> Iterator[How]:
    """Splits that often help: edges apart from the inside, and one variable against another."""
    region = space.region
    used = sorted({k for value in region.values for k in variables_of(value)})
    involved = region_variables(space, error.term) if error.term and error.space is space else used
    whole = [k for k in involved if k in region.whole]
    yield from (BySign(VARIABLES[k] - 1) for k in whole)
    yield from (BySign(VARIABLES[i] - VARIABLES[j]) for i, j in combinations(whole, 2))
    yield from (ByRemainder(k, RING.constant(2)) for k in whole if error.space is not space)
    highs = region.facts.highs
    yield from (BySign(VARIABLES[k] - highs[k] / 2) for k in involved if k in highs)


def region_variables(space: Space, term: Term) -> list[int]:
    """Those in the term, and those that its atoms depend on."""

    def within(part: Any) -> Iterator[int]:
        if isinstance(part, Term):
            for k in (*variables_of(part.numerator), *variables_of(part.denominator)):
                yield from [k] if k < size else within(space.atoms[k - size])
        elif isinstance(part, Series):
            names = part.scope.names
            yield from within([part.length, *(names[n] for n in names if not n.startswith("#"))])
        elif isinstance(part, list | tuple):
            for inner in part:
                yield from within(inner)

    size = space.region.size
    return sorted(set(within(term)))


def _for_wholeness(region: Region, term: Term, modulus: int) -> How | None:
    for powers, coefficient in term.numerator.terms():
        used = [k for k, power in enumerate(powers) if power and k in region.whole]
        if used and (step := modulus or int(coefficient.q)) > 1:
            bounded = _halved(region, used, step - 1)
            return bounded or ByRemainder(used[0], RING.constant(step))
    return None


def _halved(region: Region, variables: list[int], most: int) -> How | None:
    """A step towards taking each value of a bounded variable alone."""
    highs = region.facts.highs
    bounded = [k for k in variables if k in region.whole and highs.get(k, most + 1) <= most]
    if not bounded:
        return None
    k = min(bounded, key=highs.__getitem__)
    return BySign(VARIABLES[k] - (highs[k].floor() + 1) // 2)


def _open_factors(space: Space, term: Term) -> list[Polynomial]:
    """Those without atoms, whose sign may change or be 0. The simplest come first."""
    factors = [f for part in (term.numerator, term.denominator) for f, _ in part.factor()[1]]
    plain = [f for f in factors if max(variables_of(f)) < space.region.size]
    return sorted(
        (f for f in plain if len(space.signs(f)) > 1),
        key=lambda f: (-len(space.signs(f)), f.total_degree(), len(f)),
    )


def _for_factor(space: Space, factor: Polynomial, error: OpenError, samples: Samples) -> How | None:
    region, signs, used = space.region, space.signs(factor), variables_of(factor)
    assert error.term
    is_alone = error.term.numerator.total_degree() == factor.total_degree()
    if len(signs) == 2 and error.wanted in ({0, 1}, {-1, 0}) and not is_alone:
        return None  # a factor that can only be 0 does not decide such a comparison
    # The boundary goes between negative and not negative, once the factor is turned to suit.
    wanted = {
        s * (1 if error.term.numerator.leading_coefficient() > 0 else -1) for s in error.wanted
    }
    if -1 not in signs or (is_alone and len(signs) == 3 and wanted in ({1}, {-1, 0})):
        factor = -factor
    if factor.total_degree() == 1:
        return _for_linear(region, factor)
    if len(used) == 1 and used[0] in region.whole:
        found = roots(in_one_variable(factor, used[0], []))
        high = region.facts.highs.get(used[0])
        cuts = [c for r, _ in found for c in (r, r + 1) if c > 0 and (high is None or c <= high)]
        return BySign(VARIABLES[used[0]] - max(cuts)) if cuts else _halved(region, used, 10**60)
    seen = signs_at(factor, samples.bare)
    has_both = {-1, 1} <= seen or (len(signs) == 3 and not error.is_required and _is_far(factor))
    return BySign(factor) if has_both or (0 in seen and len(signs) == 2) else None


def _is_far(factor: Polynomial) -> bool:
    """Whether the samples, which are small, may all lie on one side."""
    sizes = list(map(abs, factor.coeffs()))
    return bool(max(sizes) > 30 * min(sizes))


def _for_linear(region: Region, linear: Polynomial) -> How:
    slopes = {k: constant_part(linear.derivative(k)) for k in variables_of(linear)}
    is_small = all(
        abs(slope) <= _SMALL and k in region.whole and k not in region.facts.highs
        for k, slope in slopes.items()
    )
    if len(slopes) > 1 and is_small:
        rising, falling = ([k for k in slopes if slopes[k] * side > 0] for side in (1, -1))
        if rising and falling:
            difference = VARIABLES[rising[0]] - VARIABLES[falling[0]]
            return BySign(difference - int(constant_part(linear) < 0))
        if abs(constant_part(linear)) <= _SMALL:
            return BySign(VARIABLES[min(slopes)] - 1)
    return BySign(linear)


def _at_last_change(space: Space, term: Term, wanted: Signs, samples: Samples) -> How | None:
    """For a term with atoms in one variable, as in 2^n > 1000: the last step that changes it."""
    used = region_variables(space, term)
    if len(used) != 1 or used[0] not in space.region.whole or not samples.bare:
        return None
    (k,), corner = used, samples.bare[0]

    def answer(step: int) -> bool | None:
        point = samples.probe([*corner[:k], fmpq(step), *corner[k + 1 :]])
        if point is None or not term.denominator(*point):
            return None
        return (at(term, point) > 0) - (at(term, point) < 0) in wanted

    steps = [step for step in (0, *(2**n for n in range(12))) if answer(step) is not None]
    for low, high in reversed(list(pairwise(steps))):
        if answer(low) != answer(high):
            change = bisect_left(range(high), True, low, key=lambda n: answer(n) != answer(low))
            return BySign(VARIABLES[k] - change)
    return None
