"""A number as users see it: correctly rounded digits, short proven bounds, and any fraction."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from flint import fmpq, fmpz

from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.format_spec import format_between
from exactgame.numbers.rational import Exact, fits, power_of_ten, to_fmpq, to_fraction
from exactgame.numbers.text import format_chance, format_decimal, format_fraction, format_scaled

_GUARD_DIGITS = 5
_FEW_DIGITS = 100  # up to here, Python's own gcd is quick
READABLE_DIGITS = 12  # a fraction with longer parts tells a reader less than its decimal does


@dataclass(frozen=True)
class Quantity:
    """`lower` ≤ the true number ≤ `upper`, and all three round to `decimal`.

    `fraction` is the true number, or None where it is too long to carry.
    """

    fraction: Fraction | None
    decimal: str
    lower: Fraction
    upper: Fraction

    @staticmethod
    def exactly(value: Exact, digits: int) -> "Quantity":
        fraction, decimal = to_fraction(value), format_decimal(value, digits)
        if fits(fraction, digits + _GUARD_DIGITS):
            return Quantity(fraction, decimal, fraction, fraction)
        return Quantity(fraction, decimal, *_short_bounds(value, value, decimal, digits))

    @staticmethod
    def of_chance(value: Exact, digits: int) -> "Quantity":
        """`exactly`, with a decimal that is 0 only if the chance is."""
        decimal = format_chance(value, digits)
        places = -int(Decimal(decimal).as_tuple().exponent)
        return replace(Quantity.exactly(value, places), decimal=decimal)

    @staticmethod
    def of(value: Enclosure, digits: int) -> "Quantity":
        """Raise `UndecidedError` unless the enclosure settles every one of the digits."""
        if value.is_exact:
            return Quantity.exactly(value.lower, digits)
        if (places := digits + _GUARD_DIGITS) < _FEW_DIGITS:  # a table's usual case, kept cheap
            units = value.counted_in(power_of_ten(places))
            if found := scaled_quantity(*units, places, digits):
                return found
        decimal = format_decimal(value.lower, digits)
        too_wide = 2 * value.width * power_of_ten(digits) > 1
        if too_wide or decimal != format_decimal(value.upper, digits):
            raise UndecidedError(f"cannot decide how {value} rounds to {digits} decimals")
        return Quantity(None, decimal, *_short_bounds(value.lower, value.upper, decimal, digits))

    def within(self, max_digits: int) -> "Quantity":
        """The same quantity, without its fraction if that is longer than `max_digits`."""
        if self.fraction is None or fits(self.fraction, max_digits):
            return self
        return self.without_fraction()

    def without_fraction(self) -> "Quantity":
        return self if self.fraction is None else replace(self, fraction=None)

    @property
    def full_fraction(self) -> str | None:
        """The fraction as text, however long: `str(fraction)` stops at 4,300 digits."""
        return None if self.fraction is None else format_fraction(self.fraction)

    @property
    def short_fraction(self) -> str | None:
        """The fraction as text, if it is short enough to read."""
        return self.within(READABLE_DIGITS).full_fraction

    def __eq__(self, other: object) -> bool:
        """Against a number, this is true, false or `UndecidedError`, as the bounds allow."""
        if isinstance(other, Quantity):
            return vars(self) == vars(other)
        bounds = (self.lower, self.upper) if self.fraction is None else (self.fraction,)
        return Enclosure(*map(to_fmpq, bounds)).__eq__(other)

    def __hash__(self) -> int:
        return hash(self.decimal if self.fraction is None else self.fraction)

    def __float__(self) -> float:
        """The float nearest to the fraction, or else to the bounds' point nearest to `decimal`."""
        if self.fraction is not None:
            return float(self.fraction)
        return float(min(max(Fraction(Decimal(self.decimal)), self.lower), self.upper))

    def __format__(self, spec: str) -> str:
        """`.3f` and its like are correctly rounded; `UndecidedError` if the bounds are too wide."""
        bounds = (self.lower, self.upper) if self.fraction is None else (self.fraction,) * 2
        return format_between(*bounds, spec) or format(str(self), spec)

    def __str__(self) -> str:
        """A short fraction as it is; otherwise the decimal, marked `~` as rounded."""
        return self.short_fraction or f"~{self.decimal}"

    def __repr__(self) -> str:
        # The default would call str() on integers that may be past the interpreter's limit.
        return f"<Quantity {self}>"


def scaled_quantity(lower: int, upper: int, places: int, digits: int) -> Quantity | None:
    """`Quantity.of` for bounds that count units of 10^-places; None if they are too loose."""
    step = power_of_ten(places - digits)
    # Both bounds must lie strictly between the same two ties.
    nearest, past_tie = divmod(lower + step // 2, step)
    if past_tie == 0 or past_tie + (upper - lower) >= step or 2 * (upper - lower) > step:
        return None
    one = power_of_ten(places)
    decimal = format_scaled(nearest, digits)
    return Quantity(None, decimal, Fraction(int(lower), one), Fraction(int(upper), one))


def _short_bounds(
    lower: Exact, upper: Exact, decimal: str, digits: int
) -> tuple[Fraction, Fraction]:
    """Round outward to as few guard digits as keep both bounds rounding to `decimal`."""
    guard = _GUARD_DIGITS
    while True:
        scale = fmpz(power_of_ten(digits + guard))
        below = fmpq(scale * lower.numerator // lower.denominator, scale)
        above = fmpq(-(-scale * upper.numerator // upper.denominator), scale)
        if format_decimal(below, digits) == decimal == format_decimal(above, digits):
            return to_fraction(below), to_fraction(above)
        guard *= 2
