"""What a route returned, against a number that was found another way."""

from collections.abc import Iterator
from fractions import Fraction

from flint import fmpq, fmpz

from exactgame.errors import ExactGameError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import power_of_ten, to_fmpq
from exactgame.states import State
from exactgame.values.verify_report import FailedState, mismatch

_SHARP = fmpq(1, 2**100)  # a wider number confirms too little


class Expected:
    """One quantity at one state, as `source` found it."""

    def __init__(self, source: str, state: State, of: str, number: Enclosure) -> None:
        self.source, self.state, self.of, self.number = source, state, of, number

    def bounds_failures(self, route: str, bounds: Enclosure) -> Iterator[FailedState]:
        if not bounds.overlaps(self.number):
            yield self._failure(f"the bounds miss the {self.of}", route, bounds)
        elif not self.number.is_exact and self.number.width > _SHARP:
            yield self._failure("the bounds are too wide to compare", route, bounds).as_undecided()

    def quantity_failures(
        self, route: str, found: Quantity | None, digits: int
    ) -> Iterator[FailedState]:
        """Its fraction, its bounds and its decimals are each compared."""
        if found is None:
            yield FailedState(self.state, f"{route} gives no {self.of}")
            return
        if found.fraction is not None and not self._has_parts_of(found.fraction):
            fraction = to_fmpq(found.fraction)
            if not Enclosure(fraction).overlaps(self.number):
                yield self._failure(f"the {self.of}'s fraction differs", route, fraction)
            if fraction.q != found.fraction.denominator:
                yield FailedState(self.state, f"the {self.of}'s fraction is not in lowest terms")
        yield from self.bounds_failures(route, Enclosure(*map(to_fmpq, (found.lower, found.upper))))
        unit = fmpq(1, power_of_ten(digits))
        decimal = fmpz(found.decimal.replace(".", "")) * unit
        if not Enclosure(decimal - unit / 2, decimal + unit / 2).overlaps(self.number):
            yield self._failure(f"the {self.of}'s decimals are wrong", route, decimal)

    def _has_parts_of(self, fraction: Fraction) -> bool:
        """The usual case, settled without a gcd."""
        parts = int(self.number.lower.p), int(self.number.lower.q)
        return self.number.is_exact and parts == fraction.as_integer_ratio()

    def _failure(self, reason: str, route: str, found: object) -> FailedState:
        return mismatch(self.state, reason, {self.source: self.number, route: found})


def first_failure(failures: Iterator[FailedState]) -> FailedState | None:
    try:
        return next(failures, None)
    except ExactGameError as error:  # the code under test refuses what it should answer
        return FailedState(None, str(error))
