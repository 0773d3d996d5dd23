"""Real algebraic numbers, compared exactly. Roots are isolated by Descartes' rule of signs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import total_ordering
from itertools import pairwise

from flint import fmpq, fmpq_poly, fmpz, fmpz_poly

from exactgame.numbers.text import format_decimal


@total_ordering
class Algebraic:
    """The one root of the irreducible `polynomial` from `low` to `high`.

    The two are equal for a rational number. For any other they lie on either side of it, and close
    in as questions about it demand.
    """

    __slots__ = ("high", "low", "polynomial")

    def __init__(self, polynomial: fmpz_poly, low: fmpq, high: fmpq) -> None:
        self.polynomial = polynomial if polynomial.leading_coefficient() > 0 else -polynomial
        self.low, self.high = low, high

    @staticmethod
    def of(rational: fmpq) -> Algebraic:
        return Algebraic(fmpz_poly([-rational.p, rational.q]), rational, rational)

    @property
    def is_rational(self) -> bool:
        return self.low == self.high

    def narrow(self, width: fmpq) -> None:
        """Bring the bounds at most so far apart."""
        sign_below = _sign(self.polynomial(self.low))
        while self.high - self.low > width:
            middle = (self.low + self.high) / 2
            if _sign(self.polynomial(middle)) == sign_below:
                self.low = middle
            else:
                self.high = middle

    def bounds(self, bits: int) -> tuple[fmpq, fmpq]:
        """Short rational bounds, within 2^(1 - bits) of the number; a rational is its own."""
        if self.is_rational:
            return self.low, self.high
        unit = fmpz(1) << bits
        self.narrow(fmpq(1, unit))
        return fmpq((self.low * unit).floor(), unit), fmpq((self.high * unit).ceil(), unit)

    def sign_of(self, polynomial: fmpz_poly) -> int:
        """The sign of the polynomial's value at this number."""
        degree = polynomial.degree()
        if self.is_rational or degree < 1:
            return _sign(polynomial(self.low))
        if (fmpq_poly(polynomial) % fmpq_poly(self.polynomial)).is_zero():
            return 0
        # Between the bounds, the derivative has `degree` terms, and none is larger than `term`.
        reach = max(abs(self.low), abs(self.high), fmpq(1)).ceil()
        term = (degree * reach**degree) << polynomial.height_bits()
        while abs(value := polynomial(self.low)) <= degree * term * (self.high - self.low):
            self.narrow((self.high - self.low) / 2**32)
        return _sign(value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Algebraic):
            return NotImplemented
        # Each interval holds one root, so a root in their overlap is both numbers.
        low, high = max(self.low, other.low), min(self.high, other.high)
        if low > high or self.polynomial != other.polynomial:
            return False
        return _sign(self.polynomial(low)) * _sign(self.polynomial(high)) <= 0

    def __lt__(self, other: Algebraic) -> bool:
        return self != other and gap_between(self, other) is not None

    def __hash__(self) -> int:
        return hash(tuple(self.polynomial.coeffs()))

    def decimal(self, digits: int) -> str:
        """Correctly rounded."""
        self.narrow(fmpq(1, fmpz(10) ** digits))
        while (text := format_decimal(self.low, digits)) != format_decimal(self.high, digits):
            self.narrow((self.high - self.low) / 16)
        return text

    @property
    def rank(self) -> int:
        """How many real roots of its polynomial are smaller."""
        below_all = -fmpq(fmpz(2) << self.polynomial.height_bits())  # Cauchy's bound
        return len(list(_isolated(self.polynomial, min(below_all, self.low - 1), self.low)))


def gap_between(first: Algebraic, second: Algebraic) -> tuple[fmpq, fmpq] | None:
    """For two unequal numbers: a rational interval between them, or None if `first` is larger."""
    while max(first.low, second.low) <= min(first.high, second.high):
        for number in (first, second):
            number.narrow((number.high - number.low) / 4)
    return (first.high, second.low) if first.high < second.low else None


def roots_between(polynomial: fmpz_poly, low: fmpq, high: fmpq) -> Iterator[Algebraic]:
    """Each real root strictly between the two, once, in any order. The polynomial is not 0."""
    if polynomial.degree() > 0 and _sign_changes(polynomial, low, high):
        for factor, _ in polynomial.factor()[1]:
            yield from _isolated(factor, low, high)


def _isolated(irreducible: fmpz_poly, low: fmpq, high: fmpq) -> Iterator[Algebraic]:
    if irreducible.degree() == 1:
        if low < (root := fmpq(-irreducible[0], irreducible[1])) < high:
            yield Algebraic.of(root)
        return
    waiting = [(low, high)]  # no root is rational, so none lies on a cut
    while waiting:
        low, high = waiting.pop()
        if (changes := _sign_changes(irreducible, low, high)) == 1:
            yield Algebraic(irreducible, low, high)
        elif changes:
            waiting += (low, middle := (low + high) / 2), (middle, high)


def _sign_changes(polynomial: fmpz_poly, low: fmpq, high: fmpq) -> int:
    """At least the number of roots strictly between the two, and of the same parity."""
    # x -> low + (high - low) / (1 + x) takes the positive numbers to the interval.
    on_unit_interval = fmpq_poly(polynomial)(fmpq_poly([low, high - low])).numer()
    on_positives = fmpz_poly(on_unit_interval.coeffs()[::-1])(fmpz_poly([1, 1]))
    signs = [coefficient > 0 for coefficient in on_positives.coeffs() if coefficient]
    return sum(left != right for left, right in pairwise(signs))


def _sign(number: fmpq | fmpz) -> int:
    return (number > 0) - (number < 0)
