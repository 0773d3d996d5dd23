"""Exact numbers in 64 bits, with Python's meaning. An overflow ends the stage as doubtful."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from exactgame.engine.compiled.code import Int, Truth, as_value, choose, instruction, local, span
from exactgame.engine.compiled.numbers import Number, Numbers, UnsupportedError, either, require
from exactgame.expressions import Op
from exactgame.formulas.arithmetic import NATIVE
from exactgame.numbers.enclosure import Enclosure

LIMIT = 2**63  # a whole number is from -LIMIT to LIMIT - 1


def _checked(operation: str, left: Any, right: Any) -> Int:
    function = f"@llvm.{operation}.with.overflow.i64"
    pair = instruction(f"call {{i64, i1}} {function}({as_value(left)}, {as_value(right)})")
    require(~Truth.by(f"extractvalue {{i64, i1}} {pair}, 1"))
    return Int.by(f"extractvalue {{i64, i1}} {pair}, 0")


_add, _subtract, _multiply = (partial(_checked, name) for name in ("sadd", "ssub", "smul"))


def divide(left: Int, right: Int) -> tuple[Int, Int]:
    """Python's `divmod`. The processor rounds toward 0, and traps where this gives up."""
    require((right != 0) & (left != -LIMIT))
    quotient = Int.by(f"sdiv {left}, {right.name}")
    remainder = left - quotient * right
    rounded_up = (remainder != 0) & ((remainder ^ right) < 0)
    floored = quotient - 1, remainder + right
    return choose(rounded_up, floored[0], quotient), choose(rounded_up, floored[1], remainder)


def _exact_quotient(left: Int, right: Int) -> Int:
    quotient, remainder = divide(left, right)
    require(remainder == 0)
    return quotient


def _comb(size: Int, chosen: Int) -> Int:
    """Each pass at least doubles the result, so the loop ends soon, if only by an overflow."""
    fewer = choose(chosen < size - chosen, chosen, size - chosen)
    result = local(choose(fewer < 0, 0, 1))
    for k in span(0, fewer):
        result.value = _exact_quotient(_multiply(result.value, size - k), k + 1)
    found: Int = result.value
    return found


def factorial(number: Int) -> Int:
    result = local(1)
    for k in span(0, number):
        result.value = _multiply(result.value, k + 1)
    found: Int = result.value
    return found


_OPERATIONS: dict[Op, Callable[[Int, Int], Int]] = {
    Op.ADD: _add,
    Op.SUBTRACT: _subtract,
    Op.MULTIPLY: _multiply,
    Op.DIVIDE: _exact_quotient,
    Op.FLOOR_DIVIDE: lambda a, b: divide(a, b)[0],
    Op.MODULO: lambda a, b: divide(a, b)[1],
    Op.BIT_AND: lambda a, b: a & b,
    Op.BIT_OR: lambda a, b: a | b,
    Op.BIT_XOR: lambda a, b: a ^ b,
    Op.MIN: lambda a, b: choose(a < b, a, b),
    Op.MAX: lambda a, b: choose(a > b, a, b),
    Op.COMB: _comb,
}


def _fitting(*parts: int) -> Number:
    if not all(-LIMIT <= part < LIMIT for part in parts):
        raise UnsupportedError("a whole number past 2^63")
    return tuple(map(int, parts))


class Wholes(Numbers):
    code, width = "q", 1

    def constant(self, number: int | Fraction) -> Number:
        return _fitting(number.numerator)

    def read(self, parts: Number) -> Enclosure:
        return Enclosure.of(*parts)

    def of_whole(self, whole: Int) -> Number:
        return (whole,)

    def apply(self, op: Op, left: Number, right: Number) -> Number:
        return (_OPERATIONS[op](as_value(*left), as_value(*right)),)

    def compare(self, op: Op, left: Number, right: Number) -> Truth:
        truth: Truth = NATIVE[op](as_value(*left), as_value(*right))
        return truth


class Ratios(Numbers):
    """A numerator and a positive denominator, never reduced. Unlike balls, they settle a tie."""

    code, width = "q", 2

    def constant(self, number: int | Fraction) -> Number:
        return _fitting(number.numerator, number.denominator)

    def read(self, parts: Number) -> Enclosure:
        return Enclosure.of(Fraction(*parts))

    def of_whole(self, whole: Int) -> Number:
        return whole, 1

    def apply(self, op: Op, left: Number, right: Number) -> Number:
        if op is Op.MULTIPLY:
            return tuple(map(_multiply, left, right))
        a, b = _over_one_denominator(left, right)
        if op is Op.DIVIDE:
            require(b != 0)
            return either(b > 0, (a, b), (_subtract(0, a), _subtract(0, b)))
        if op is Op.FLOOR_DIVIDE:
            return divide(a, b)[0], 1
        return _OPERATIONS[op](a, b), _multiply(left[1], right[1])

    def compare(self, op: Op, left: Number, right: Number) -> Truth:
        truth: Truth = NATIVE[op](*_over_one_denominator(left, right))
        return truth


def _over_one_denominator(left: Number, right: Number) -> tuple[Int, Int]:
    return _multiply(left[0], right[1]), _multiply(right[0], left[1])


WHOLES, RATIOS = Wholes(), Ratios()
