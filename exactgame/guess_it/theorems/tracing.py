"""Runs floating-point code on symbols, to list its rounded operations in order."""

from collections.abc import Callable
from functools import partialmethod
from typing import NamedTuple, NoReturn

from exactgame.errors import UndecidedError

# The number of cards y is a whole number far below 2^53, so this sum is not rounded.
_EXACT = {"y + 1", "1 + y"}


class Trace(NamedTuple):
    operations: dict[str, str]  # {"w3": "w1 * w2"} says that w3 is that product, rounded
    result: str


def trace(function: Callable[..., object], *inputs: str) -> Trace:
    operations: dict[str, str] = {}
    result = function(*(_Float(name, operations) for name in inputs))
    return Trace(operations, _text(result))


class _Float:
    def __init__(self, text: str, operations: dict[str, str]) -> None:
        self.text, self._operations = text, operations

    def _operate(self, sign: str, other: object, *, reflected: bool = False) -> "_Float":
        left, right = (other, self) if reflected else (self, other)
        operation = f"{_text(left)} {sign} {_text(right)}"
        if operation in _EXACT:
            return _Float("(y+1)", self._operations)
        name = f"w{len(self._operations) + 1}"
        self._operations[name] = operation
        return _Float(name, self._operations)

    def _refuse(self, *others: object) -> NoReturn:
        raise UndecidedError("the float solver branches on a computed number")

    __add__ = partialmethod(_operate, "+")
    __sub__ = partialmethod(_operate, "-")
    __mul__ = partialmethod(_operate, "*")
    __truediv__ = partialmethod(_operate, "/")
    __radd__ = partialmethod(_operate, "+", reflected=True)
    __rsub__ = partialmethod(_operate, "-", reflected=True)
    __rmul__ = partialmethod(_operate, "*", reflected=True)
    __rtruediv__ = partialmethod(_operate, "/", reflected=True)
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = _refuse


def _text(number: object) -> str:
    if isinstance(number, _Float):
        return number.text
    if type(number) is int and abs(number) <= 2**53:
        return str(number)
    raise UndecidedError(f"the float solver uses {number!r}, which is not a small integer")
