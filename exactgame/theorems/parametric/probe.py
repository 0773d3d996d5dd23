"""One run of a game at one value of its parameter, and the interval on which that run stands."""

from flint import fmpq, fmpz, fmpz_poly

from exactgame.numbers.algebraic import Algebraic, roots_between
from exactgame.numbers.rational_function import RationalFunction

WORK_OF_A_STEP = 10_000  # one in Python takes as long as so many bits of coefficients in FLINT

_HULL_BITS = 24  # of the rational ends between which roots are looked for; short ones are quicker
_NEARNESS = (24, 200)  # in bits


class Probe:
    """Answers for signs at `point`, and keeps each polynomial that it was asked about.

    Every number of the run is finite at the point. While none of these polynomials is 0, each
    keeps its sign, so that the run would take the same steps and give the same formula.
    """

    def __init__(self, name: str, point: Algebraic, *, is_break: bool) -> None:
        self.name, self.point = name, point
        self.is_break = is_break  # known to be a root, or since found to be one
        self.work = 0  # a measure of the run's time that is the same on every machine
        self._signs: dict[tuple[fmpz, ...], int] = {}  # by coefficients

    def sign(self, function: RationalFunction) -> int:
        self.work += WORK_OF_A_STEP + function.bits
        if not (above := self._sign(function.numerator)):
            return 0
        # A denominator is made of divisors, and their signs were kept when they became divisors.
        return above * self.point.sign_of(function.denominator)

    def _sign(self, polynomial: fmpz_poly) -> int:
        if polynomial.degree() < 1:
            return self.point.sign_of(polynomial)
        if (key := tuple(polynomial.coeffs())) not in self._signs:
            self._signs[key] = self.point.sign_of(polynomial)
            self.is_break |= self._signs[key] == 0
        return self._signs[key]

    def near_points(self) -> list[fmpq]:
        """Where to solve in numbers, for a guess. At a break, either side's solution may serve."""
        near = [self.point.low] * self.point.is_rational
        for bits in _NEARNESS * self.is_break:
            low, high = self.point.bounds(bits)
            near += low - fmpq(1, 2**bits), high + fmpq(1, 2**bits)
        return near

    def interval(self, low: Algebraic, high: Algebraic) -> tuple[Algebraic, Algebraic]:
        """The largest open interval around the point, within these ends, that holds no root."""
        for key in sorted(self._signs, key=len):
            self.work += WORK_OF_A_STEP * (10 + len(key) ** 2 // 100)
            hull = low.bounds(_HULL_BITS)[0], high.bounds(_HULL_BITS)[1]
            for root in roots_between(fmpz_poly(list(key)), *hull):
                if root < self.point:
                    low = max(low, root)
                else:
                    high = min(high, root)
        return low, high
