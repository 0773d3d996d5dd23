"""Signs on one region, and the hints that the checker takes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from functools import partial
from math import prod
from typing import Any, NamedTuple, TypeAlias, TypeVar

from exactgame.checkers.closed_form.regions import Region, Tree, leaves
from exactgame.checkers.closed_form.terms import (
    ONE,
    VARIABLES,
    ZERO,
    Fact,
    Facts,
    Polynomial,
    Term,
    variables_of,
)
from exactgame.errors import UndecidedError

Signs: TypeAlias = frozenset[int]
NEGATIVE, NIL, POSITIVE = (frozenset({sign}) for sign in (-1, 0, 1))
NOT_NEGATIVE, NOT_POSITIVE, NOT_ZERO = NIL | POSITIVE, NIL | NEGATIVE, NEGATIVE | POSITIVE
ANY_SIGN = NIL | NOT_ZERO

_Result = TypeVar("_Result")


class Topic(Enum):
    """What the checker asks a hint for."""

    SIGN = auto()  # a `Combination` for either sign, for both, or for none
    QUOTIENT = auto()  # a polynomial
    STRATEGIES = auto()  # each player's odds, as polynomials
    SERIES = auto()  # a `SeriesHint`
    BEST = auto()  # the index at which a loop's `min` or `max` is attained
    CASES = auto()  # a `Tree`, for a statement about every pass of a loop
    UNFOLD = auto()  # whether to put in a recursive closed form's formula at a state
    LEMMA = auto()  # a state at which to use the lemma, or None


# A finished certificate ignores the question, and gives its next hint. A search looks at it.
Advise: TypeAlias = Callable[..., Any]


class Combination(NamedTuple):
    """sign·polynomial is a sum of parts that cannot be negative, and of an evident rest.

    A part is an evident multiplier, times the facts at the given places.
    """

    sign: int
    parts: tuple[tuple[Polynomial, tuple[int, ...]], ...]


class OpenError(UndecidedError):
    """On this region, `term` is not shown to have one of the `wanted` signs."""

    is_required = False  # or else the opposite would do as well

    def __init__(self, space: Space, need: str, term: Term | None = None, wanted: Signs = NIL):
        super().__init__(f"not shown: {need}")
        self.space, self.need, self.term, self.wanted = space, need, term, wanted


class UnmetError(OpenError):
    is_required = True


class Space:
    """A region with further variables, the atoms. Each stands for a number such as 2^v or v!."""

    def __init__(self, region: Region, advise: Advise) -> None:
        self.region, self.advise, self.facts = region, advise, region.facts
        self.atoms: list[Any] = []  # what each stands for; the checker only writes this
        self.memo: dict[Hashable, Any] = {}

    def atom(self, meaning: object, *, is_positive: bool = False) -> Term:
        if (index := self.region.size + len(self.atoms)) == len(VARIABLES):
            raise OpenError(self, f"that {len(VARIABLES)} variables are enough for this case")
        self.atoms.append(meaning)
        if is_positive:
            self.assume(Term(VARIABLES[index]), is_strict=True)
        return Term(VARIABLES[index])

    def assume(self, term: Term, *, is_strict: bool = False) -> None:
        """Add term >= 0, or term > 0, which the caller knows to hold on the whole region."""
        polynomial = term.numerator * self.sign(Term(term.denominator), known=NOT_ZERO)
        for factor, power in sorted(polynomial.factor()[1], key=lambda pair: len(pair[0]))[:-1]:
            if len(signs := self.signs(factor)) == 1 and 0 not in signs:
                polynomial /= (min(signs) * factor) ** power  # a positive number
        if (fact := Fact(polynomial, is_strict)) not in self.facts.listed:
            self.facts = Facts((*self.facts.listed, fact))

    def is_empty(self) -> bool:
        """Whether the facts contradict each other, which shows as 0 > 0."""
        return bool(self.facts.listed) and 0 not in self.signs(ZERO)

    def holds(self, term: Term, wanted: Signs, need: str = "which way a comparison goes") -> bool:
        """True or False only where every point of the region gives that answer."""
        if (answer := self._answer(term, wanted, ANY_SIGN)) is None:
            raise OpenError(self, need, term, wanted)
        return answer

    def shows(self, term: Term, wanted: Signs) -> bool:
        """True is a proof. False means only that there is none."""
        return self._answer(term, wanted, ANY_SIGN) is True

    def require(self, term: Term, wanted: Signs, need: str) -> None:
        if not self.shows(term, wanted):
            raise UnmetError(self, need, term, wanted)

    def sign(self, term: Term, *, known: Signs = ANY_SIGN) -> int:
        """1 if the term is never negative, and -1 if it is never positive."""
        for sign, wanted in ((1, NOT_NEGATIVE), (-1, NOT_POSITIVE)):
            if self._answer(term, wanted, known):
                return sign
        raise OpenError(self, "which sign a number has", term, NOT_NEGATIVE)

    def divide(self, dividend: Term, divisor: Term) -> Term:
        self.require(divisor, NOT_ZERO, "that a divisor is not 0")
        return dividend * Term(divisor.denominator, divisor.numerator)

    def whole(self, term: Term) -> Polynomial:
        if not (term.denominator.is_one() and self.region.is_whole(term.numerator)):
            raise OpenError(
                self, "that a whole number is a polynomial in the state", term, ANY_SIGN
            )
        return term.numerator

    def _answer(self, term: Term, wanted: Signs, known: Signs) -> bool | None:
        """A quotient's sign is the product of its factors' signs. Hints are the last resort."""
        if (number := term.number) is not None:
            return (number > 0) - (number < 0) in wanted
        if (key := (repr(term), frozenset(wanted), known)) in self.memo:
            return bool(self.memo[key])
        for signs_of in (self._evident, partial(self._product, self._evident), self._with_hints):
            above, below = signs_of(term.numerator) & known, signs_of(term.denominator) & NOT_ZERO
            signs = frozenset(a * b for a in above for b in below)
            if signs <= wanted or not signs & wanted:
                self.memo[key] = signs <= wanted
                return signs <= wanted
        return None

    def _with_hints(self, polynomial: Polynomial) -> Signs:
        return self._product(self.signs, polynomial)

    def _product(self, signs_of: Callable[[Polynomial], Signs], polynomial: Polynomial) -> Signs:
        if len(signs := self._evident(polynomial)) <= 1:
            return signs
        content, factors = polynomial.factor()
        product = POSITIVE if content > 0 else NEGATIVE
        for factor, power in factors:
            product = frozenset(a * b**power for b in signs_of(factor) for a in product)
        return signs & product

    def _evident(self, polynomial: Polynomial) -> Signs:
        signs = ANY_SIGN
        for sign in (1, -1):
            if len(signs) > 1 and (fact := self.facts.evident(sign * polynomial)):
                signs &= {sign} if fact.is_strict else {sign, 0}
        return signs

    def signs(self, polynomial: Polynomial) -> Signs:
        """All that the polynomial may have, by its coefficients and a hint."""
        signs = self._evident(polynomial)
        if len(signs) <= 1 and polynomial:
            return signs
        if (key := (str(polynomial), len(self.facts.listed))) not in self.memo:
            hints = self.advise(Topic.SIGN, self, polynomial) or ()
            self.memo[key] = ANY_SIGN.intersection(*(self._shown_by(h, polynomial) for h in hints))
        shown: Signs = self.memo[key]
        return signs & shown

    def _shown_by(self, hint: Combination, polynomial: Polynomial) -> Signs:
        sign = 1 if hint.sign > 0 else -1
        rest, parts = sign * polynomial, []
        for multiplier, places in hint.parts:
            used = [self.facts.listed[place] for place in places]
            rest -= prod((fact.polynomial for fact in used), start=ONE) * multiplier
            parts.append((self.facts.evident(multiplier), used))
        parts.append((self.facts.evident(rest), []))
        is_strict = False
        for evident, used in parts:
            if evident is None:
                raise OpenError(self, "that a sum of products has no negative part")
            is_strict |= all(fact.is_strict for fact in (evident, *used))
        return frozenset({sign} if is_strict else {sign, 0})

    def for_each(
        self,
        length: Term,
        carried: Sequence[Term],
        goal: Callable[[Space, list[Term], Term], _Result],
    ) -> list[_Result]:
        """Show `goal(space, carried, j)` for each whole j from 0 to length - 1, by cases."""
        # An atom has the number that the loop's own variable is about to get.
        has_atom = any(k >= self.region.size for t in carried for k in variables_of(t.numerator))
        if has_atom or not all(term.denominator.is_one() for term in carried):
            raise OpenError(self, "that a loop depends on the state through polynomials")
        region, index = self.region.with_variable()
        first = len(region.values)
        region = region.with_values([*(term.numerator for term in carried), index])
        region = region.where(self.whole(length) - 1 - index)

        def on_leaf(space: Space) -> _Result:
            *terms, j = map(Term, space.region.values[first:])
            return goal(space, terms, j)

        return check_cases(region, self.advise(Topic.CASES, region, on_leaf), on_leaf)


def check_cases(region: Region, tree: Tree, goal: Callable[[Space], _Result]) -> list[_Result]:
    """Show the goal on every leaf that has a state, and return what it gave on each."""
    results = []
    for part, leaf in leaves(region, tree):
        space = Space(part, lambda *_, hints=iter(leaf.hints): next(hints, None))  # noqa: B008
        if not space.is_empty():
            results.append(goal(space))
    return results
