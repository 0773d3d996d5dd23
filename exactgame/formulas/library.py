"""The built-in and library functions that can be read, each recognised as the very object."""

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from operator import or_
from typing import Any

from exactgame.expressions import Block, Branch, Expr, Kind, Loop, Op, Yield, constant, expression
from exactgame.formulas import arithmetic, indexing
from exactgame.formulas.arithmetic import Number, compare, extreme, kind_of, ring, whole
from exactgame.formulas.containers import LocalList, LongList, Span, Stream, is_sequence, settled
from exactgame.formulas.indexing import items, members
from exactgame.formulas.trail import Trail
from exactgame.numbers.choice import maximum, minimum

_MISSING = object()


def _passes(loop: Loop) -> list[tuple[Expr, ...]]:
    return [block.end.entries for block in loop.body.blocks() if isinstance(block.end, Yield)]


def _yielded_kind(loop: Loop) -> Kind:
    kinds = [entry.kind for entries in _passes(loop) for entry in entries]
    return reduce(or_, kinds) if kinds else Kind.INT


def _accumulated(trail: Trail, op: Op, values: Any, start: Number) -> Number:
    def of_loop(loop: Loop) -> Expr:
        kind = arithmetic.joined(_yielded_kind(loop), Kind.INT)
        may_be_empty = not all(_passes(loop))
        fold = Op.SUM if op is Op.ADD else Op.PRODUCT
        return expression(fold, (), kind | Kind.INT if may_be_empty else kind, loop)

    numbers = [of_loop(item) if type(item) is Loop else item for item in _counted(trail, values)]
    kind_of(trail, start)
    return arithmetic.combined(trail, op, [start, *numbers])


def _counted(trail: Trail, values: Any) -> Iterable[Any]:
    for item in items(trail, values):
        trail.count_operation()
        yield item


def _extreme(op: Op, is_ours: bool, trail: Trail, /, *values: Any, default: Any = _MISSING) -> Any:
    if len(values) != 1 and default is not _MISSING:
        trail.decline(f"`{op.value}` with several arguments and a default")
    options = []
    for item in _counted(trail, values[0] if len(values) == 1 else values):
        if type(item) is not Loop:
            options.append(item)
        elif all(_passes(item)) or trail.decide(_yields_any(trail, item)):
            fold = Op.LEAST if op is Op.MIN else Op.GREATEST
            options.append(expression(fold, (), _yielded_kind(item), item))
    if not options:
        return trail.fail(f"`{op.value}` of nothing") if default is _MISSING else default
    kinds = [kind_of(trail, option) for option in options if not arithmetic.is_infinite(option)]
    # Where one option is a value of `f`, exactgame's `min` and `max` make the result one too.
    return extreme(trail, op, options, Kind.VALUE if is_ours and Kind.VALUE in kinds else None)


def _yields_any(trail: Trail, loop: Loop) -> arithmetic.Truth:
    def counting(block: Block) -> Block:
        if isinstance(end := block.end, Branch):
            end = replace(end, then=counting(end.then), otherwise=counting(end.otherwise))
        elif isinstance(end, Yield):
            end = Yield((constant(len(end.entries)),))
        return Block(block.steps, end)

    trail.run.steps.append(counter := replace(loop, body=counting(loop.body)))
    return compare(trail, Op.LESS, 0, expression(Op.SUM, (), Kind.INT, counter))


def _range(trail: Trail, first: Number, stop: Any = _MISSING, step: Number = 1, /) -> Any:
    ends = (0, first) if stop is _MISSING else (first, stop)
    start, stop = (arithmetic.floor(trail, whole(trail, end, "a range's end")) for end in ends)
    if type(step) is not int or step == 0:
        trail.decline("a range whose step is not a constant")
    return Span(start, stop, step) if Expr in map(type, ends) else range(start, stop, step)


def _int(trail: Trail, number: Number = 0, /) -> Number:
    if Kind.VALUE in (kind := kind_of(trail, number)):
        trail.decline("`int` of what `f` returns")
    if kind in Kind.WHOLE or trail.decide(compare(trail, Op.AT_MOST, 0, number)):
        return arithmetic.floor(trail, number)
    return _ceil(trail, number)


def _ceil(trail: Trail, number: Number, /) -> Number:
    return arithmetic.negative(trail, arithmetic.floor(trail, arithmetic.negative(trail, number)))


def _abs(trail: Trail, number: Number, /) -> Number:
    kind = arithmetic.joined(kind_of(trail, number), Kind.INT)
    return arithmetic.node(trail, Op.ABS, (number,), kind)


def _fraction(trail: Trail, first: Any = 0, second: Any = _MISSING, /) -> Number:
    if second is _MISSING and type(first) is str and "e" not in first.lower():
        try:
            return Fraction(first)
        except (ValueError, ZeroDivisionError):
            trail.fail("`Fraction` of text that is no number")
    return arithmetic.fraction(trail, first, 1 if second is _MISSING else second)


def _float(trail: Trail, text: Any, /) -> float:
    return (
        float(text) if type(text) is str and text in ("inf", "-inf") else trail.decline("`float`")
    )


def _any_or_all(decisive: bool, trail: Trail, values: Any, /) -> bool:
    truths = (trail.decide(indexing.truth(trail, value)) for value in members(trail, values))
    return decisive if decisive in truths else not decisive


def _sorted(trail: Trail, values: Any, /, *, reverse: Any = False) -> LocalList:
    """An insertion sort of `min` and `max`, which needs no fork."""
    numbers = LocalList(trail)
    for number in members(trail, values):
        whole(trail, number, "`sorted` on a number")
        for k, smaller in enumerate(numbers):
            trail.count_operation()
            numbers[k], number = (extreme(trail, op, [smaller, number]) for op in (Op.MIN, Op.MAX))
        numbers.append(number)
    return LocalList(trail, numbers[:: -1 if trail.decide(indexing.truth(trail, reverse)) else 1])


def _reversed(trail: Trail, values: Any, /) -> Stream:
    if not is_sequence(values := settled(trail, values)):
        trail.decline("`reversed` of what is no sequence of fixed length")
    return Stream(trail, reversed(values))


def _enumerate(trail: Trail, values: Any, /, start: Number = 0) -> Stream:
    whole(trail, start, "a start")
    numbered = enumerate(members(trail, values))
    return Stream(trail, ((ring(trail, Op.ADD, start, k), item) for k, item in numbered))


def _zip(trail: Trail, /, *columns: Any) -> Stream:
    return Stream(trail, zip(*(members(trail, column) for column in columns), strict=False))


def _product(trail: Trail, /, *pools: Any, repeat: Any = 1) -> Stream:
    listed = [list(members(trail, pool)) for pool in pools]
    return Stream(trail, itertools.product(*listed, repeat=_size(trail, repeat)))


def _selections(select: Callable[..., Any], trail: Trail, pool: Any, size: Any, /) -> Stream:
    return Stream(trail, select(list(members(trail, pool)), _size(trail, size)))


def _size(trail: Trail, size: Any) -> int:
    return size if type(size) is int and 0 <= size < 100 else trail.decline("this size")


def as_list(trail: Trail, values: Any = (), /) -> LocalList | LongList:
    listed = tuple(_counted(trail, values))
    return LongList(listed, trail.run) if Loop in map(type, listed) else LocalList(trail, listed)


def changeable(trail: Trail, target: Any) -> LocalList:
    if type(target) is not LocalList or target.owner is not trail.run:
        trail.decline("a change to anything but a list of fixed length that this code has made")
    return target


def _append(target: Any, trail: Trail, item: Any, /) -> None:
    changeable(trail, target).append(item)


def extend(target: Any, trail: Trail, values: Any, /) -> None:
    listed = changeable(trail, target)
    for item in members(trail, tuple(values) if values is target else values):
        listed.append(item)


def method(trail: Trail, owner: Any, name: str) -> Callable[..., Any]:
    """A function of the trail and the call's arguments."""
    owner = settled(trail, owner)
    if type(owner) is LocalList and name in ("append", "extend"):
        return partial(_append if name == "append" else extend, owner)
    if type(owner) is dict and name == "get":
        return lambda trail, key, default=None, /: indexing.looked_up(trail, owner, key, default)
    if type(owner) is dict and name in ("items", "keys", "values"):
        return lambda trail: getattr(owner, name)()
    return trail.decline(f"`.{name}`")


_FUNCTIONS: list[tuple[object, Callable[..., Any]]] = [
    (Fraction, _fraction),
    (abs, _abs),
    (all, partial(_any_or_all, False)),
    (any, partial(_any_or_all, True)),
    (bool, lambda trail, value, /: indexing.truth(trail, value)),
    (
        divmod,
        lambda trail, a, b, /: (
            arithmetic.floor_divide(trail, a, b),
            arithmetic.modulo(trail, a, b),
        ),
    ),
    (enumerate, _enumerate),
    (float, _float),
    (int, _int),
    (len, lambda trail, value, /: indexing.length(trail, value)),
    (list, as_list),
    (max, partial(_extreme, Op.MAX, False)),
    (min, partial(_extreme, Op.MIN, False)),
    (maximum, partial(_extreme, Op.MAX, True)),
    (minimum, partial(_extreme, Op.MIN, True)),
    (pow, lambda trail, base, exponent, /: arithmetic.power(trail, base, exponent)),
    (range, _range),
    (reversed, _reversed),
    (sorted, _sorted),
    (sum, lambda trail, values, /, start=0: _accumulated(trail, Op.ADD, values, start)),
    (tuple, lambda trail, values=(), /: tuple(members(trail, values))),
    (zip, _zip),
    (math.ceil, _ceil),
    (math.comb, lambda trail, n, k, /: arithmetic.counting(trail, Op.COMB, n, k)),
    (math.factorial, lambda trail, n, /: arithmetic.counting(trail, Op.FACTORIAL, n)),
    (math.floor, lambda trail, number, /: arithmetic.floor(trail, number)),
    (
        math.prod,
        lambda trail, values, /, *, start=1: _accumulated(trail, Op.MULTIPLY, values, start),
    ),
    (itertools.combinations, partial(_selections, itertools.combinations)),
    (itertools.permutations, partial(_selections, itertools.permutations)),
    (itertools.product, _product),
]
FUNCTIONS = {id(function): reading for function, reading in _FUNCTIONS}
