"""Writing machine code in Python's notation.

An `Int`, a `Real` or a `Truth` stands for a value that will exist when the code runs. Each
operation on one adds an instruction of LLVM's to the function that is being written. So the body of
`with when(...)`, `with repeating(...)` or `for ... in span(...)` runs once in Python, and as often
as it says in the compiled code.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partialmethod, wraps
from itertools import count
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, cast

_Written = TypeVar("_Written", bound=Callable[..., Any])


class Module:
    """LLVM's text for some functions. No instruction has a flag that lets rounding change."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.routines: dict[object, tuple[str, list[type[Value]]]] = {}
        self.names = (f"n{number}" for number in count())
        self.lines: list[str] = []  # of the function that is being written

    def export(self, name: str, body: Callable[[], Int | int]) -> None:
        """Add a function of no arguments that Python can call."""
        token = _module.set(self)
        try:
            self.texts.append(_function(f"define i64 @{name}()", lambda: leave(body())))
        finally:
            _module.reset(token)


_module: ContextVar[Module] = ContextVar("module")


def write(line: str) -> None:
    _module.get().lines.append(line)


def instruction(text: str) -> str:
    """Write it, and return the name of its result."""
    module = _module.get()
    module.lines.append(f"{(name := '%' + next(module.names))} = {text}")
    return name


class Value:
    llvm: ClassVar[str]  # its type

    def __init__(self, name: str) -> None:
        self.name = name

    @classmethod
    def by(cls, text: str) -> Self:
        return cls(instruction(text))

    def __str__(self) -> str:
        return f"{self.llvm} {self.name}"

    def __bool__(self) -> NoReturn:
        raise TypeError("this is known only when the code runs; use `when` or `choose`")

    def _apply(self, opcode: str, other: Any) -> Any:
        return self.by(f"{opcode} {self}, {as_value(other).name}")

    def _apply_from(self, opcode: str, other: Any) -> Any:
        return self.by(f"{opcode} {as_value(other)}, {self.name}")

    def _compare(self, opcode: str, other: Any) -> Truth:
        return Truth.by(f"{opcode} {self}, {as_value(other).name}")


_apply, _apply_from, _compare = Value._apply, Value._apply_from, Value._compare


class Truth(Value):
    llvm = "i1"
    __and__, __or__ = partialmethod(_apply, "and"), partialmethod(_apply, "or")

    def __invert__(self) -> Truth:
        return Truth.by(f"xor {self}, true")

    def __mul__(self, other: float) -> Real:
        return Real.by(f"select {self}, {as_value(other)}, double 0.0")


class Int(Value):
    """64 bits with a sign. These operations wrap around; a game's numbers use `wholes.py`."""

    llvm = "i64"
    __add__ = __radd__ = partialmethod(_apply, "add")
    __mul__ = __rmul__ = partialmethod(_apply, "mul")
    __sub__, __rsub__ = partialmethod(_apply, "sub"), partialmethod(_apply_from, "sub")
    __and__, __or__ = partialmethod(_apply, "and"), partialmethod(_apply, "or")
    __xor__ = partialmethod(_apply, "xor")
    __lshift__, __rshift__ = partialmethod(_apply, "shl"), partialmethod(_apply, "ashr")
    __lt__, __le__ = partialmethod(_compare, "icmp slt"), partialmethod(_compare, "icmp sle")
    __gt__, __ge__ = partialmethod(_compare, "icmp sgt"), partialmethod(_compare, "icmp sge")
    __eq__: Any = partialmethod(_compare, "icmp eq")
    __ne__: Any = partialmethod(_compare, "icmp ne")

    def __invert__(self) -> Int:
        return Int.by(f"xor {self}, -1")


class Real(Value):
    """Binary64, rounded to nearest. A comparison with nan is false."""

    llvm = "double"
    __add__ = __radd__ = partialmethod(_apply, "fadd")
    __mul__ = __rmul__ = partialmethod(_apply, "fmul")
    __sub__, __rsub__ = partialmethod(_apply, "fsub"), partialmethod(_apply_from, "fsub")
    __truediv__, __rtruediv__ = partialmethod(_apply, "fdiv"), partialmethod(_apply_from, "fdiv")
    __lt__, __gt__ = partialmethod(_compare, "fcmp olt"), partialmethod(_compare, "fcmp ogt")
    __eq__: Any = partialmethod(_compare, "fcmp oeq")

    def __neg__(self) -> Real:
        return Real.by(f"fneg {self}")

    def __abs__(self) -> Real:
        return Real.by(f"call double @llvm.fabs.f64({self})")


_Value = TypeVar("_Value", bound=Value)


def as_value(value: Value | int | float) -> Any:
    if isinstance(value, Value):
        return value
    if isinstance(value, float):
        return Real(f"0x{struct.pack('>d', value).hex()}")
    return Int(str(int(value)))


def choose(truth: Truth, first: Any, second: Any) -> Any:
    return as_value(first).by(f"select {truth}, {as_value(first)}, {as_value(second)}")


class Cell(Generic[_Value]):
    """A place in memory that holds a value."""

    def __init__(self, kind: type[_Value], pointer: str) -> None:
        self._kind, self._pointer = kind, pointer

    @property
    def value(self) -> _Value:
        return self._kind.by(f"load {self._kind.llvm}, ptr {self._pointer}")

    @value.setter
    def value(self, new: _Value | int | float) -> None:
        write(f"store {as_value(new)}, ptr {self._pointer}")


def local(first: Any) -> Cell[Any]:
    """A variable of the function that is being written."""
    module, kind = _module.get(), type(as_value(first))
    module.lines.insert(0, f"{(name := '%' + next(module.names))} = alloca {kind.llvm}")
    cell = Cell(kind, name)
    cell.value = first
    return cell


def _labels(number: int) -> list[str]:
    return [next(_module.get().names) for _ in range(number)]


@contextmanager
def when(truth: Truth) -> Iterator[None]:
    body, after = _labels(2)
    write(f"br {truth}, label %{body}, label %{after}\n{body}:")
    yield
    write(f"br label %{after}\n{after}:")


class Repetition:
    def __init__(self) -> None:
        self.start, self.after = _labels(2)

    def again(self) -> None:
        """Python's `continue`."""
        _end_block(f"br label %{self.start}")

    def stop_if(self, truth: Truth) -> None:
        (rest,) = _labels(1)
        write(f"br {truth}, label %{self.after}, label %{rest}\n{rest}:")


@contextmanager
def repeating() -> Iterator[Repetition]:
    """Python's `while True`."""
    loop = Repetition()
    write(f"br label %{loop.start}\n{loop.start}:")
    yield loop
    write(f"br label %{loop.start}\n{loop.after}:")


def span(start: Int | int, stop: Int | int) -> Iterator[Int]:
    """Python's `range`."""
    counter = local(start)
    with repeating() as loop:
        loop.stop_if((index := counter.value) >= stop)
        yield index
        counter.value = index + 1


def leave(result: Int | int) -> None:
    """Python's `return`, in a function whose result is one `Int`."""
    _end_block(f"ret {as_value(result)}")


def _end_block(line: str) -> None:
    write(f"{line}\n{_labels(1)[0]}:")  # nothing gets to what is written next


def routine(body: _Written) -> _Written:
    """Write the body once and call it, where a plain Python function is written out at each use.

    Arguments that are no numbers, such as `self`, are fixed. It returns an `Int`, or a tuple.
    """

    @wraps(body)
    def call(*given: Any) -> Any:
        module = _module.get()
        arguments = [as_value(a) for a in given if isinstance(a, Value | int | float)]
        fixed = given[: len(given) - len(arguments)]
        if (key := (body, fixed, len(given))) not in module.routines:
            module.routines[key] = _write_routine(body, fixed, arguments)
        name, kinds = module.routines[key]
        text = f"call swiftcc {_type_of(kinds)} @{name}({', '.join(map(str, arguments))})"
        if not kinds:
            return Int.by(text)
        result = f"{_type_of(kinds)} {instruction(text)}"
        return tuple(kind.by(f"extractvalue {result}, {k}") for k, kind in enumerate(kinds))

    return cast(_Written, call)


def _write_routine(
    body: Callable[..., Any], fixed: tuple[Any, ...], arguments: list[Value]
) -> tuple[str, list[type[Value]]]:
    """Its name, and the kinds in the tuple that it returns."""
    name, *names = _labels(1 + len(arguments))
    name += body.__name__  # for a profiler
    parameters = [type(given)(f"%{own}") for given, own in zip(arguments, names, strict=True)]
    kinds: list[type[Value]] = []

    def write_body() -> None:
        if not isinstance(result := body(*fixed, *parameters), tuple):
            return leave(result)
        kinds.extend(type(as_value(part)) for part in result)
        packed = "poison"
        for k, part in enumerate(result):
            packed = instruction(f"insertvalue {_type_of(kinds)} {packed}, {as_value(part)}, {k}")
        return _end_block(f"ret {_type_of(kinds)} {packed}")

    text = _function(f"@{name}({', '.join(map(str, parameters))})", write_body)
    # Swift's convention for calls returns all three parts of a ball in registers.
    _module.get().texts.append(f"define internal swiftcc {_type_of(kinds)} {text}")
    return name, kinds


def _type_of(kinds: list[type[Value]]) -> str:
    return f"{{{', '.join(kind.llvm for kind in kinds)}}}" if kinds else Int.llvm


def _function(head: str, write_body: Callable[[], None]) -> str:
    module = _module.get()
    outer, module.lines = module.lines, []
    write_body()
    lines, module.lines = module.lines, outer
    return "\n".join([f"{head} nounwind {{", *lines, "unreachable", "}"])
