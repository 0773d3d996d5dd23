"""A game's function as formulas: a tree of conditions over a shared graph of expressions.

To evaluate a `Block`, take its steps in order, and then its end. The steps are all that Python
would evaluate there and that can fail or asks `f` for a state, whether or not the result is used.
An expression is defined wherever the steps before it have passed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, Flag, auto
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary


class Kind(Flag):
    """The types that Python may give an expression. `min(1, Fraction(n, 3))` has two."""

    BOOL = auto()
    INT = auto()
    FRACTION = auto()
    VALUE = auto()  # what `f` returns, and what is calculated from it
    WHOLE = BOOL | INT


class Op(Enum):
    """Each means what it does in Python, on exact numbers."""

    CONSTANT = "constant"  # `data` is the number
    VARIABLE = "variable"  # `data` is the name of a coordinate, a symbol or a loop's index
    CALL = "f"  # the arguments are the state
    ENTRY = "entry"  # `data[argument]`, where 0 <= argument < len(data)
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = "/"  # exact, as in Fraction(a, b)
    FLOOR_DIVIDE = "//"
    MODULO = "%"
    POWER = "**"  # the exponent is whole
    BIT_AND = "&"
    BIT_OR = "|"
    BIT_XOR = "^"
    LESS = "<"
    AT_MOST = "<="
    EQUAL = "=="
    UNEQUAL = "!="
    MIN = "min"  # of two or more arguments
    MAX = "max"
    ABS = "abs"
    COMB = "comb"
    FACTORIAL = "factorial"
    SUM = "sum"  # these four have no arguments, and combine all that the `Loop` in `data` yields
    PRODUCT = "prod"
    LEAST = "least"  # its loop yields at least one item
    GREATEST = "greatest"


# The signs of left - right at which each comparison holds.
COMPARISONS = {
    Op.LESS: frozenset({-1}),
    Op.AT_MOST: frozenset({-1, 0}),
    Op.EQUAL: frozenset({0}),
    Op.UNEQUAL: frozenset({-1, 1}),
}


@dataclass(frozen=True, eq=False)
class Expr:
    """Made by `expression`, so that equal expressions are one object."""

    op: Op
    args: tuple[Expr, ...]
    kind: Kind
    data: Any
    asks: bool  # whether it depends on `f`; a comparison may, though its kind is BOOL
    depth: int

    @property
    def is_whole(self) -> bool:
        return self.kind in Kind.WHOLE

    @property
    def parts(self) -> tuple[Expr, ...]:
        """The arguments, or all that its loop names."""
        return tuple(self.data.expressions()) if isinstance(self.data, Loop) else self.args


def with_parts(roots: Iterable[Expr]) -> set[Expr]:
    """The expressions, and their parts at any depth."""
    found, waiting = set(), list(roots)
    while waiting:
        if (expr := waiting.pop()) not in found:
            found.add(expr)
            waiting += expr.parts
    return found


_EXPRESSIONS: WeakValueDictionary[object, Expr] = WeakValueDictionary()


def expression(op: Op, args: tuple[Expr, ...], kind: Kind, data: Any = None) -> Expr:
    if (found := _EXPRESSIONS.get(key := (op, args, kind, data))) is None:
        parts = tuple(data.expressions()) if isinstance(data, Loop) else args
        asks = op is Op.CALL or any(part.asks for part in parts)
        depth = 1 + max((part.depth for part in parts), default=0)
        found = _EXPRESSIONS[key] = Expr(op, args, kind, data, asks, depth)
    return found


CONSTANT_KINDS: dict[type, Kind] = {bool: Kind.BOOL, int: Kind.INT, Fraction: Kind.FRACTION}


def constant(number: int | Fraction) -> Expr:
    return expression(Op.CONSTANT, (), CONSTANT_KINDS[type(number)], number)


def variable(name: str, kind: Kind = Kind.INT) -> Expr:
    return expression(Op.VARIABLE, (), kind, name)


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


@dataclass(frozen=True)
class Require:
    """Unless the comparison holds, this line ends as a `Failure` does."""

    condition: Expr
    reason: str
    place: Place


@dataclass(frozen=True)
class Ask:
    call: Expr
    place: Place


@dataclass(frozen=True)
class Loop:
    """The body is evaluated for each `index` from `start` up to `stop` - 1. Here start < stop."""

    index: str  # the user's name, then "#" and the number of loops around this one
    start: Expr
    stop: Expr
    body: Block
    place: Place

    def expressions(self) -> Iterator[Expr]:
        yield from (self.start, self.stop)
        yield from self.body.expressions()


@dataclass(frozen=True)
class Branch:
    condition: Expr  # a comparison
    then: Block
    otherwise: Block
    place: Place


Matrix: TypeAlias = tuple[tuple[Expr, ...], ...]


@dataclass(frozen=True)
class Return:
    value: Expr | Matrix
    place: Place

    @property
    def entries(self) -> tuple[Expr, ...]:
        value = self.value
        return (value,) if isinstance(value, Expr) else tuple(e for row in value for e in row)


@dataclass(frozen=True)
class Yield:
    """The end of one pass through a loop. A pass that an `if` filters out has no entries."""

    entries: tuple[Expr, ...]


@dataclass(frozen=True)
class Failure:
    """Python raises here, makes a float, or returns neither a number nor a matrix.

    No state need get here. For one that does, only the function itself can say what happens.
    """

    reason: str
    place: Place


Step: TypeAlias = Require | Ask | Loop
End: TypeAlias = Branch | Return | Yield | Failure


@dataclass(frozen=True)
class Block:
    steps: tuple[Step, ...]
    end: End

    def blocks(self) -> Iterator[Block]:
        """This block and those on its branches, but not the bodies of their loops."""
        waiting = [self]
        while waiting:
            yield (block := waiting.pop())
            if isinstance(block.end, Branch):
                waiting += block.end.otherwise, block.end.then

    def expressions(self) -> Iterator[Expr]:
        """All that the steps and the ends name, on every branch and in every loop."""
        for block in self.blocks():
            yield from block.own_expressions()

    def own_expressions(self) -> Iterator[Expr]:
        """Those of this block alone, without its branches."""
        for step in self.steps:
            if isinstance(step, Loop):
                yield from step.expressions()
            else:
                yield step.call if isinstance(step, Ask) else step.condition
        if isinstance(self.end, Branch):
            yield self.end.condition
        elif not isinstance(self.end, Failure):
            yield from self.end.entries


@dataclass(frozen=True)
class Formula:
    """`function(f, *state)` for every state of integers, negative ones too."""

    coordinates: tuple[str, ...]
    body: Block
