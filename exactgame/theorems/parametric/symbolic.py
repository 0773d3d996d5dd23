"""The number that `stage` gets for the symbol, and for all that depends on it.

It does what a `Fraction` would, or else refuses. It never answers in another way than a `Fraction`,
since `stage` would then take steps that it takes at no real value of the parameter.
"""

from __future__ import annotations

import builtins
import math
import numbers
import operator
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from exactgame.equations.unknowns import Unknown
from exactgame.errors import InputError, recorded
from exactgame.numbers.choice import GameNumber, Pick
from exactgame.numbers.enclosure import Enclosure, power_error
from exactgame.numbers.rational import to_fraction
from exactgame.numbers.rational_function import RationalFunction
from exactgame.theorems.parametric.probe import WORK_OF_A_STEP, Probe
from exactgame.theorems.parametric.stages import stage_value

_OF_A_FRACTION = {name for name in dir(Fraction) if not name.startswith("__")}


class SymbolUseError(InputError):
    """`stage` did something with the symbol that no formula can follow."""


def _arithmetic(
    operation: Callable[[Any, Any], Any],
) -> tuple[Callable[[Symbolic, Any], Any], Callable[[Symbolic, Any], Any]]:
    """An operator, and the same with its operands swapped."""

    def apply(self: Symbolic, other: Any, step: int) -> Any:
        if not _is_operand(other):
            return NotImplemented
        if operation in (operator.add, operator.sub) and _is_infinite(other):
            return operation(*(0, other)[::step])  # a forbidden move stays one
        left, right = (self.function, function_of(other, self.probe))[::step]
        if operation is operator.truediv and not self.probe.sign(right):
            raise ZeroDivisionError("division by zero")
        return Symbolic(operation(left, right), self.probe)

    return lambda self, other: apply(self, other, 1), lambda self, other: apply(self, other, -1)


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Symbolic, Any], bool]:
    def method(self: Symbolic, other: Any) -> bool:
        if not _is_operand(other):
            return NotImplemented  # type: ignore[no-any-return]
        if isinstance(other, float):
            if not math.isfinite(other):
                return compare(0, other)
            other = Fraction(other)  # which is how a Fraction compares with it
        return compare(self.probe.sign(self.function - function_of(other, self.probe)), 0)

    return method


def _refusal(deed: str) -> Callable[..., NoReturn]:
    def method(self: Symbolic, *_: object) -> NoReturn:
        raise symbol_use_error(self.probe.name, deed)

    return method


class Symbolic(GameNumber):
    __slots__ = ("function", "probe")
    precedence = 2
    weighs_unknowns = True

    def __init__(self, function: RationalFunction, probe: Probe) -> None:
        self.function, self.probe = function, probe
        probe.work += WORK_OF_A_STEP + function.bits

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    _times, _ = _arithmetic(operator.mul)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__ = _comparison(operator.eq)

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, Unknown):
            return self._times(other)
        weights = {unknown: self * weight for unknown, weight in other.terms.items()}
        return Unknown(weights, self * other.constant, other.denominator, 0)

    __rmul__ = __mul__

    def __neg__(self) -> Symbolic:
        return Symbolic(-self.function, self.probe)

    def __pos__(self) -> Symbolic:
        return self

    def __pow__(self, exponent: Any) -> Symbolic:
        if not (isinstance(exponent, numbers.Rational) and exponent.denominator == 1):
            raise power_error()
        times = int(exponent.numerator)
        return Symbolic((self if times >= 0 else 1 / self).function ** abs(times), self.probe)

    def __abs__(self) -> Symbolic:
        return -self if self < 0 else self

    def __bool__(self) -> bool:
        return self.probe.sign(self.function) != 0

    def __floor__(self) -> int:
        bits = 64
        while True:
            whole = int(self.function(self.probe.point.bounds(bits)[0]).floor())
            for guess in (whole, whole + 1, whole - 1):
                if guess <= self < guess + 1:
                    return guess
            bits *= 2

    def __ceil__(self) -> int:
        return -(-self).__floor__()

    def extreme(self, pick: Pick, candidates: list[Any]) -> Symbolic:
        options = [function_of(candidate, self.probe) for candidate in candidates]
        matrix = [[option] for option in options] if pick is builtins.max else [options]
        return Symbolic(stage_value(matrix, self.probe), self.probe)

    def __hash__(self) -> int:
        if self.function.degree > 0:
            raise symbol_use_error(self.probe.name, "be a key, a state or a cached argument")
        return hash(to_fraction(self.function(self.probe.point.low)))

    __float__ = __int__ = __complex__ = _refusal("be converted")
    __round__ = __trunc__ = _refusal("be rounded, but by math.floor or math.ceil")
    __floordiv__ = __rfloordiv__ = _refusal("be used in //; write math.floor(a / b)")
    __mod__ = __rmod__ = __divmod__ = __rdivmod__ = _refusal("be used in % or divmod")
    __rpow__ = _refusal("be an exponent")

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` and `match` look here, unless the number is of the class that they name."""
        if not _is_our_call():
            raise symbol_use_error(self.probe.name, "be tested for its type")
        return Symbolic

    def __getattr__(self, name: str) -> NoReturn:
        if name in _OF_A_FRACTION:
            raise symbol_use_error(self.probe.name, f"give its {name}")
        raise AttributeError(f"a number has no attribute {name!r}")

    def __repr__(self) -> str:
        if not _is_our_call():
            raise symbol_use_error(self.probe.name, "be turned into text")
        return f"<a formula in {self.probe.name}>"


def function_of(number: object, probe: Probe) -> RationalFunction:
    if type(number) is Symbolic and number.probe is probe:
        return number.function
    if not (exact := Enclosure.of(number)).is_exact:
        raise recorded(InputError("this number is from an earlier call; keep no result of f"))
    return RationalFunction.of(exact.lower)


def symbol_use_error(name: str, deed: str) -> SymbolUseError:
    return recorded(SymbolUseError(f"with --symbol, a number that depends on {name} cannot {deed}"))


def _is_operand(other: object) -> bool:
    """Arrays, choices and a cycle's unknowns do the work themselves."""
    if type(other) is Symbolic or isinstance(other, GameNumber):
        return other.precedence <= Symbolic.precedence
    return isinstance(other, numbers.Number)


def _is_infinite(other: object) -> bool:
    return type(other) is float and math.isinf(other)


def _is_our_call() -> bool:
    """Whether the caller's caller is exactgame, or `Fraction` on its way to our operators."""
    frame = sys._getframe(2)
    while (module := frame.f_globals.get("__name__", "")) == "abc" and frame.f_back:
        frame = frame.f_back
    return module.partition(".")[0] in ("exactgame", "fractions")
