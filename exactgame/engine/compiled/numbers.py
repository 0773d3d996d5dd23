"""What the compiled code needs of a kind of number."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction
from typing import Any, TypeAlias

from exactgame.engine.compiled.code import Int, Truth, choose, leave, local, repeating, when
from exactgame.expressions import Op

Number: TypeAlias = tuple[Any, ...]  # its parts, each an `Int`, a `Real` or a constant


class Outcome(IntEnum):
    """Of a compiled function. After the last two, the engine takes over."""

    DONE = 0
    WAITING = 1  # for the values of other states, or for more room
    CYCLE = 2  # code that solves no cycles has met one
    DOUBTFUL = 3  # an overflow, a comparison that is left open, a cycle that is not proven
    FAILED = 4  # Python would raise here, or make a float


class UnsupportedError(Exception):
    """Its text names what there is no compiled code for."""


def require(truth: Truth, otherwise: Outcome = Outcome.DOUBTFUL) -> None:
    with when(~truth):
        leave(otherwise)


class Numbers(ABC):
    """The methods from `of_whole` on write code."""

    code: str  # of the parts, for `array`
    width: int  # how many parts

    @abstractmethod
    def constant(self, number: int | Fraction) -> Number: ...

    @abstractmethod
    def read(self, parts: Number) -> Any:
        """A result, as the engine has it."""

    @abstractmethod
    def of_whole(self, whole: Int) -> Number: ...

    @abstractmethod
    def apply(self, op: Op, left: Number, right: Number) -> Number:
        """One of + - * / min max."""

    @abstractmethod
    def compare(self, op: Op, left: Number, right: Number) -> Truth: ...

    def two_by_two(self, entries: list[Number]) -> Number:
        raise UnsupportedError("a matrix game")

    def self_loop(self, weight: Number, rest: Number, contracts: Callable[[], Truth]) -> Number:
        """The one x with x = weight · x + rest. `contracts` tells whether |weight| < 1."""
        require(contracts())
        return self.apply(Op.DIVIDE, rest, self.apply(Op.SUBTRACT, self.constant(1), weight))

    def power(self, base: Number, exponent: Int) -> Number:
        """By squaring."""
        result, square = Variable(self.constant(1)), Variable(base)
        bits = local(exponent)
        with when(exponent < 0):
            square.value = self.apply(Op.DIVIDE, result.value, base)
            bits.value = 0 - exponent
            require(bits.value > 0)
        with repeating() as loop:
            with when((bits.value & 1) != 0):
                result.value = self.apply(Op.MULTIPLY, result.value, square.value)
            bits.value >>= 1
            loop.stop_if(bits.value <= 0)
            square.value = self.apply(Op.MULTIPLY, square.value, square.value)
        return result.value


def either(truth: Truth, first: Number, second: Number) -> Number:
    return tuple(choose(truth, *pair) for pair in zip(first, second, strict=True))


class Variable:
    """A `local` for a number of several parts."""

    def __init__(self, first: Number) -> None:
        self._cells = list(map(local, first))

    @property
    def value(self) -> Number:
        return tuple(cell.value for cell in self._cells)

    @value.setter
    def value(self, new: Number) -> None:
        for cell, part in zip(self._cells, new, strict=True):
            cell.value = part
