"""What `f` returns for a state of an unsolved cycle: running `stage` on it writes the equation."""

from __future__ import annotations

import builtins
import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, NoReturn

from exactgame.checkers.fixed_point import Equation, Form
from exactgame.errors import InputError, recorded
from exactgame.numbers.choice import Choice, GameNumber, Pick, is_infinite
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quick_enclosure import QuickEnclosure, whole_parts
from exactgame.numbers.tracked_residue import Residue

# Never reused, so that an unknown which a user's memo keeps is not taken for another.
new_index = itertools.count().__next__

_choices: ContextVar[list[tuple[int, Equation]]] = ContextVar("choices")


class NotLinearError(InputError):
    """`stage` did something to a value of its own cycle that no `Form` can express."""


@contextmanager
def recording_choices(record: list[tuple[int, Equation]]) -> Iterator[None]:
    """A choice within a calculation is a new unknown; add it to the list with its equation."""
    token = _choices.set(record)
    try:
        yield
    finally:
        _choices.reset(token)


def _refuse(deed: str) -> NoReturn:
    raise recorded(NotLinearError(deed))


class Unknown(Form, GameNumber):
    __slots__ = ()
    precedence = 3
    keeps_choices = True  # a choice that `stage` returns is then the state's own equation

    def __add__(self, other: Any) -> Unknown:
        denominator = self.denominator
        if not isinstance(other, Form):
            if type(other) is int and not other:  # `sum` starts with it
                return self
            if type(other) is Choice:
                return NotImplemented
            if type(other) is int or isinstance(other, GameNumber):
                known: Any = other
                constant = self.constant + (known if denominator == 1 else known * denominator)
                return Unknown(self.terms, constant, denominator, self.weight_error)
            if is_infinite(other):
                return other  # type: ignore[no-any-return]  # a forbidden move stays one
            other = as_form(other)
        if other.denominator != denominator:
            common = math.lcm(denominator, other.denominator)
            other = _times(other, common // other.denominator, common)
            return _times(self, common // denominator, common).__add__(other)
        terms = self.terms | other.terms
        if len(terms) < len(self.terms) + len(other.terms):
            for unknown in self.terms.keys() & other.terms.keys():
                terms[unknown] += self.terms[unknown]
        return Unknown(
            terms,
            self.constant + other.constant,
            denominator,
            self.weight_error + other.weight_error,
        )

    __radd__ = __add__

    def __neg__(self) -> Unknown:
        return _times(self, -1, self.denominator)

    def __pos__(self) -> Unknown:
        return self

    def __sub__(self, other: Any) -> Unknown:
        return self.__add__(-_as_number(other))

    def __rsub__(self, other: Any) -> Unknown:
        if type(other) is int:
            negated = {unknown: -weight for unknown, weight in self.terms.items()}
            constant = other * self.denominator - self.constant
            return Unknown(negated, constant, self.denominator, self.weight_error)
        return (-self).__add__(other)

    def __mul__(self, other: Any) -> Unknown:
        if isinstance(other, GameNumber) and other.weighs_unknowns:
            return NotImplemented
        if isinstance(other, Unknown):
            _refuse("multiplies two of its values, so it is not linear")
        p, q, error = _as_ratio(other)
        if not error:
            return _times(self, p, self.denominator * q)
        # The factor is within error / q of p / q.
        size = sum(map(abs, self.terms.values()))
        return Unknown(
            {unknown: weight * p for unknown, weight in self.terms.items()},
            self.constant * (other * q),
            self.denominator * q,
            self.weight_error * (abs(p) + error) + size * error,
        )

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Unknown:
        if type(other) is int and other > 0:
            return Unknown(self.terms, self.constant, self.denominator * other, self.weight_error)
        return self.__mul__(1 / _as_number(other))

    def __rtruediv__(self, other: Any) -> NoReturn:
        _refuse("divides by one of its values, so it is not linear")

    def __pow__(self, exponent: Any) -> Unknown | int:
        if not (isinstance(exponent, int) and exponent in (0, 1)):
            _refuse("takes a power of one of its values, so it is not linear")
        return self if exponent else 1

    def __abs__(self) -> Unknown:
        return self.extreme(builtins.max, [self, -self])

    def extreme(self, pick: Pick, candidates: list[Any]) -> Unknown:
        index = new_index()
        _choices.get([]).append((index, choice_equation(pick, candidates)))
        return Unknown({index: 1}, 0, 1, 0)

    def _compare(self, other: object = None) -> NoReturn:
        _refuse(
            "compares one of its values before it is known; choose with min, max or abs "
            "(outside a game file, exactgame.minimum and exactgame.maximum)"
        )

    __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __ne__ = __bool__ = __hash__ = _compare

    def __floor__(self) -> NoReturn:
        _refuse("rounds one of its values, so it is not linear")

    __ceil__ = __floor__

    def __repr__(self) -> str:
        return "<a value in a cycle, not known yet>"


class Variable(Unknown):
    """The value of one state."""

    __slots__ = ("index",)

    def __init__(self, index: int) -> None:
        self.terms, self.constant, self.denominator, self.weight_error = {index: 1}, 0, 1, 0
        self.index = index


def choice_equation(pick: Pick, options: list[Any]) -> Equation:
    return Equation(list(map(as_form, options)), 1 if pick is builtins.max else len(options))


def as_form(value: Any) -> Form:
    if isinstance(value, Form):
        return value
    if isinstance(value, GameNumber):
        return Form({}, value, 1, 0)
    p, q, _ = _as_ratio(value)
    return Form({}, p, q, 0)


def _as_number(value: Any) -> Any:
    return value if isinstance(value, GameNumber) or is_infinite(value) else Enclosure.of(value)


def _times(form: Form, factor: int, denominator: int) -> Unknown:
    """The form's numerator times the factor, over a new denominator."""
    if factor == 1:
        return Unknown(form.terms, form.constant, denominator, form.weight_error)
    terms = {unknown: weight * factor for unknown, weight in form.terms.items()}
    return Unknown(terms, form.constant * factor, denominator, form.weight_error * abs(factor))


def _as_ratio(value: Any) -> tuple[int, int, int]:
    """Integers p, q > 0 and error, such that the value is within error / q of p / q."""
    if type(value) in (int, Fraction):
        return *whole_parts(value), 0
    if isinstance(value, Residue):
        return value.as_ratio()
    number = Enclosure.of(value)
    if number.is_exact:
        return int(number.lower.p), int(number.lower.q), 0
    unit = number.unit if type(number) is QuickEnclosure else int(number.lower.q * number.upper.q)
    low, high = number.counted_in(unit)
    return low + high, 2 * unit, high - low
