"""Writing an expression out, with as few brackets as it needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from itertools import chain, count
from math import inf
from typing import NamedTuple

from exactgame.checkers.closed_form.loops import GROUPS
from exactgame.expressions import (
    COMPARISONS,
    Block,
    Branch,
    Expr,
    Kind,
    Loop,
    Op,
    Yield,
    with_parts,
)
from exactgame.numbers.text import format_fraction
from exactgame.theorems.building import plus

LOOSEST, COMPARISON, BITS, SUM, PRODUCT, SIGN, POWER, ATOM = range(8)


class Form(NamedTuple):
    """A template, how tightly it binds, and how tightly each argument must to need no brackets."""

    template: str
    binds: int = ATOM
    needs: tuple[int, ...] = ()


def infix(sign: str, binds: int) -> Form:
    return Form(f"{{}} {sign} {{}}", binds, (binds + (binds < SUM), binds + 1))


# Besides the operations, there are forms that only writing needs.
PYTHON_FORMS: dict[Op | str, Form] = {
    **{op: infix(op.value, COMPARISON) for op in COMPARISONS},
    **{op: infix(op.value, BITS) for op in (Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR)},
    **{op: infix(op.value, SUM) for op in (Op.ADD, Op.SUBTRACT)},
    **{op: infix(op.value, PRODUCT) for op in (Op.MULTIPLY, Op.FLOOR_DIVIDE, Op.MODULO)},
    **{op: Form(f"{op.value}({{}})") for op in (Op.CALL, Op.MIN, Op.MAX, Op.ABS, Op.FACTORIAL)},
    Op.COMB: Form("comb({}, {})"),
    Op.DIVIDE: Form("Fraction({}, {})"),
    Op.POWER: Form("{} ** {}", POWER, (ATOM, SIGN)),
    Op.ENTRY: Form("({},)[{}]"),
    **{  # the item, the index, the range's start and stop, and its last index
        op: Form(f"{name}({{0}} for {{1}} in range({{2}}, {{3}}))")
        for op, name in {
            Op.SUM: "sum",
            Op.PRODUCT: "prod",
            Op.LEAST: "min",
            Op.GREATEST: "max",
        }.items()
    },
    ">": infix(">", COMPARISON),
    ">=": infix(">=", COMPARISON),
    "value /": infix("/", PRODUCT),
    "negative": Form("-{}", SIGN, (SIGN,)),
    "int": Form("int({})"),
    "brackets": Form("({})"),
    "if": Form("({} if {} else {})"),
    "or": Form("{} or {}", LOOSEST, (LOOSEST, LOOSEST)),
    "and": Form("{} and {}", LOOSEST, (COMPARISON, COMPARISON)),
}


class _Written(NamedTuple):
    text: str
    binds: int = ATOM


@dataclass(frozen=True)
class Notation:
    forms: Mapping[Op | str, Form] = field(default_factory=lambda: PYTHON_FORMS)
    name: Callable[[str], str] = str
    most_entries: int | None = None  # of a table
    most_characters: int | None = None  # a loop that reuses its result doubles the text each pass

    def write(self, expr: Expr, letters: Mapping[Expr, str] | None = None) -> str:
        """`letters` stand for whole expressions."""
        try:
            return _Writer(self, letters or {}).written(expr).text
        except _TooLongError:
            if expr.op in COMPARISONS:
                sides = (self.write(side, letters) for side in expr.args)
                return self.forms[expr.op].template.format(*sides)
            return self.name("(too long to show)")


class _TooLongError(Exception):
    pass


class _Writer:
    def __init__(self, notation: Notation, letters: Mapping[Expr, str]) -> None:
        self._notation, self._letters = notation, letters
        self._indices: dict[str, str] = {}  # how those of the surrounding loops are written

    def _filled(self, key: Op | str, *parts: _Written) -> _Written:
        form, brackets = self._notation.forms[key], self._notation.forms["brackets"].template
        needs = (*form.needs, *[LOOSEST] * len(parts))
        texts = [
            p.text if p.binds >= n else brackets.format(p.text)
            for p, n in zip(parts, needs, strict=False)
        ]
        if sum(map(len, texts)) > (self._notation.most_characters or inf):
            raise _TooLongError
        return _Written(form.template.format(*texts), form.binds)

    def _number(self, number: int | Fraction) -> _Written:
        if number.denominator > 1:
            top, bottom = (self._number(part) for part in (number.numerator, number.denominator))
            return self._filled(Op.DIVIDE, top, bottom)
        digits = _Written(format_fraction(abs(number.numerator)))
        return digits if number >= 0 else self._filled("negative", digits)

    def written(self, expr: Expr) -> _Written:
        if expr in self._letters:
            return _Written(self._notation.name(self._letters[expr]))
        if expr.op is Op.CONSTANT:
            return self._number(expr.data)
        if expr.op is Op.VARIABLE:
            return _Written(self._notation.name(self._name_of(expr.data)))
        if isinstance(expr.data, Loop):
            return self._fold(expr.op, expr.data)
        return self._condition(expr) or self._operation(expr)

    def _operation(self, expr: Expr) -> _Written:
        if (op := expr.op) is Op.SUBTRACT and _is_constant(expr.args[0], 0):
            return self._negated(expr.args[1])
        args = [self.written(arg) for arg in expr.args]
        if op is Op.ADD and _is_constant(expr.args[1], 0):
            return self._filled("int", args[0]) if expr.args[0].kind is Kind.BOOL else args[0]
        if op is Op.DIVIDE and expr.asks:
            return self._filled("value /", *args)
        if op is Op.ENTRY:
            shown = [self._number(n).text for n in expr.data[: self._notation.most_entries]]
            return self._filled(
                op, _Written(", ".join(shown + ["..."] * (len(shown) < len(expr.data)))), *args
            )
        if op in (Op.CALL, Op.MIN, Op.MAX):
            args = [_Written(", ".join(arg.text for arg in args))]
        return self._filled(op, *args)

    def _negated(self, expr: Expr) -> _Written:
        """-(a*b) is -a*b, but -(a%b) is not -a%b."""
        if expr.op is Op.MULTIPLY and expr not in self._letters:
            return self._filled(expr.op, self._negated(expr.args[0]), self.written(expr.args[1]))
        return self._filled("negative", self.written(expr))

    def _condition(self, expr: Expr) -> _Written | None:
        """A constant goes on the right, and `in` comes out as the `or` that it stands for."""
        if expr.op in (Op.LESS, Op.AT_MOST) and expr.args[0].op is Op.CONSTANT:
            turned = ">" if expr.op is Op.LESS else ">="
            return self._filled(turned, *map(self.written, reversed(expr.args)))
        inner = expr.args[0] if expr.op is Op.UNEQUAL and _is_constant(expr.args[1], 0) else None
        if inner and inner.op in (Op.MIN, Op.MAX) and inner.kind is Kind.BOOL:
            word = "or" if inner.op is Op.MAX else "and"
            return reduce(partial(self._filled, word), map(self.written, inner.args))
        return None

    def _fold(self, op: Op, loop: Loop) -> _Written:
        def item(block: Block) -> _Written:
            if isinstance(end := block.end, Branch):
                return self._filled(
                    "if", item(end.then), self.written(end.condition), item(end.otherwise)
                )
            entries = [self.written(e) for e in end.entries] if isinstance(end, Yield) else []
            if op in GROUPS:
                join, _, neutral = GROUPS[op]
                return reduce(partial(self._filled, join), entries or [self._number(neutral)])
            listed = _Written(", ".join(entry.text for entry in entries) or "...", LOOSEST)
            return entries[0] if len(entries) == 1 else listed

        ends = [self.written(end) for end in (loop.start, loop.stop, plus(loop.stop, -1))]
        outer, index = self._indices, self._free_name(loop)
        self._indices = {**outer, loop.index: index}
        body = item(loop.body)
        self._indices = outer
        return self._filled(op, body, _Written(self._notation.name(index)), *ends)

    def _name_of(self, variable: str) -> str:
        return self._indices.get(variable, variable.partition("#")[0])

    def _free_name(self, loop: Loop) -> str:
        """A helper's index may have the name of a coordinate that is passed to it."""
        used = {e.data for e in with_parts(loop.expressions()) if e.op is Op.VARIABLE}
        taken = {"f", *used, *self._indices.values(), *self._letters.values()}
        own = loop.index.partition("#")[0]
        return next(n for n in chain([own], (f"{own}{k}" for k in count(2))) if n not in taken)


def _is_constant(expr: Expr, number: int) -> bool:
    return expr.op is Op.CONSTANT and bool(expr.data == number)
