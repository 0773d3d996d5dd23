"""Python's operations on numbers, where a number may be an expression.

Numbers that do not depend on the state stay `int` or `Fraction`, and Python itself calculates.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Any, TypeAlias

from exactgame.expressions import COMPARISONS, CONSTANT_KINDS, Expr, Kind, Op, constant, expression
from exactgame.formulas.trail import Trail

Number: TypeAlias = Any  # an int, a Fraction or an Expr
Truth: TypeAlias = Expr | bool  # a comparison, or its outcome

MAX_DEPTH = 150
_MOST_BITS = 2**20  # a larger constant is left as an expression

NATIVE: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: Fraction,
    Op.FLOOR_DIVIDE: operator.floordiv,
    Op.MODULO: operator.mod,
    Op.POWER: operator.pow,
    Op.BIT_AND: operator.and_,
    Op.BIT_OR: operator.or_,
    Op.BIT_XOR: operator.xor,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.EQUAL: operator.eq,
    Op.UNEQUAL: operator.ne,
    Op.MIN: min,
    Op.MAX: max,
    Op.ABS: abs,
    Op.COMB: math.comb,
    Op.FACTORIAL: math.factorial,
}


def is_number(value: object) -> bool:
    return type(value) is Expr or type(value) in CONSTANT_KINDS


def is_infinite(value: object) -> bool:
    return type(value) is float and math.isinf(value)


def kind_of(trail: Trail, value: object) -> Kind:
    if type(value) is Expr:
        return value.kind
    if (kind := CONSTANT_KINDS.get(type(value))) is not None:
        return kind
    if value is None:
        return trail.fail("None is no number")
    return trail.decline(f"{described(value)} as a number")


def described(value: object) -> str:
    if type(value) is float:
        return f"the float {value}"
    if is_number(value):
        return "a number"
    return getattr(type(value), "described_as", f"a `{type(value).__name__}`")


def as_expr(trail: Trail, value: object) -> Expr:
    kind_of(trail, value)
    return value if type(value) is Expr else constant(value)  # type: ignore[arg-type]


def whole(trail: Trail, value: object, use: str) -> Number:
    if kind_of(trail, value) not in Kind.WHOLE:
        trail.decline(f"{use} that may be no `int`")
    return value


def node(trail: Trail, op: Op, args: Sequence[Number], kind: Kind, data: object = None) -> Number:
    if op in NATIVE and Expr not in map(type, args) and not is_too_large(op, args):
        return NATIVE[op](*args)
    made = expression(op, tuple(as_expr(trail, arg) for arg in args), kind, data)
    if made.depth > MAX_DEPTH:
        trail.decline(f"a formula that is nested more than {MAX_DEPTH} deep")
    return made


def is_too_large(op: Op, args: Sequence[Number]) -> bool:
    if op is Op.POWER:
        base, exponent = args
        bits = max(abs(base.numerator), base.denominator).bit_length() - 1
        size = bits * abs(exponent)
    elif op is Op.COMB:
        size = min(args[1], args[0] - args[1]) * args[0].bit_length()
    else:
        size = op is Op.FACTORIAL and args[0] * args[0].bit_length()
    return bool(size > _MOST_BITS)


@cache
def joined(left: Kind, right: Kind) -> Kind:
    """The kind of a sum or a product: of each pair of possible types, the wider one."""
    order = (Kind.INT, Kind.FRACTION, Kind.VALUE)

    def ranks(kind: Kind) -> list[int]:
        return [k for k, one in enumerate((Kind.WHOLE, *order[1:])) if kind & one]

    return reduce(operator.or_, (order[max(a, b)] for a in ranks(left) for b in ranks(right)))


def ring(trail: Trail, op: Op, left: Number, right: Number) -> Number:
    """`+`, `-` or `*`."""
    kind = joined(kind_of(trail, left), kind_of(trail, right))
    neutral = int(op is Op.MULTIPLY)
    for kept, other in [(left, right)] if op is Op.SUBTRACT else [(left, right), (right, left)]:
        if type(kept) is Expr and kept.kind is kind and other == neutral:
            return kept
    return node(trail, op, (left, right), kind)


def combined(trail: Trail, op: Op, numbers: Sequence[Number]) -> Number:
    """A sum or a product, as a balanced tree so that a long one is not deep."""
    if len(numbers) == 1:
        return numbers[0]
    half = (len(numbers) + 1) // 2
    return ring(trail, op, combined(trail, op, numbers[:half]), combined(trail, op, numbers[half:]))


def divide(trail: Trail, left: Number, right: Number) -> Number:
    kinds = kind_of(trail, left), kind_of(trail, right)
    if all(kind in Kind.WHOLE for kind in kinds):
        trail.fail("`/` on two `int` gives a float")
    if all(kind & Kind.WHOLE for kind in kinds):
        trail.decline("`/` where both sides may be an `int`, which gives a float")
    return _quotient(trail, Op.DIVIDE, left, right, joined(*kinds))


def fraction(trail: Trail, numerator: Number = 0, denominator: Number = 1) -> Number:
    _without_values(trail, "`Fraction`", numerator, denominator)
    return _quotient(trail, Op.DIVIDE, numerator, denominator, Kind.FRACTION)


def floor_divide(trail: Trail, left: Number, right: Number) -> Number:
    _without_values(trail, "`//`", left, right)
    return _quotient(trail, Op.FLOOR_DIVIDE, left, right, Kind.INT)


def modulo(trail: Trail, left: Number, right: Number) -> Number:
    return _quotient(trail, Op.MODULO, left, right, _without_values(trail, "`%`", left, right))


def floor(trail: Trail, number: Number) -> Number:
    if kind_of(trail, number) in Kind.WHOLE:
        return ring(trail, Op.ADD, number, 0)
    return node(trail, Op.FLOOR_DIVIDE, (number, 1), Kind.INT)


def negative(trail: Trail, number: Number) -> Number:
    return ring(trail, Op.SUBTRACT, 0, number)


def _without_values(trail: Trail, what: str, left: Number, right: Number) -> Kind:
    if Kind.VALUE in (kind := joined(kind_of(trail, left), kind_of(trail, right))):
        trail.decline(f"{what} on what `f` returns")
    return kind


def _quotient(trail: Trail, op: Op, left: Number, right: Number, kind: Kind) -> Number:
    trail.require(compare(trail, Op.UNEQUAL, right, 0), "division by zero")
    return node(trail, op, (left, right), kind)


def power(trail: Trail, base: Number, exponent: Number) -> Number:
    kind = joined(kind_of(trail, base), Kind.INT)
    is_natural = compare(trail, Op.AT_MOST, 0, whole(trail, exponent, "an exponent"))
    if Kind.INT in kind:
        trail.require(is_natural, "a negative power of an `int` is a float")
    elif (has_inverse := compare(trail, Op.UNEQUAL, base, 0)) is not True:
        trail.require(connected(trail, Op.MAX, [is_natural, has_inverse]), "division by zero")
    return node(trail, Op.POWER, (base, exponent), kind)


def bitwise(trail: Trail, op: Op, left: Number, right: Number) -> Number:
    kinds = [
        kind_of(trail, whole(trail, side, f"`{op.value}` on a number")) for side in (left, right)
    ]
    kind = (kinds[0] & kinds[1] & Kind.BOOL) | ((kinds[0] | kinds[1]) & Kind.INT)
    if op is Op.BIT_AND and type(right) is int and right >= 0 and right & (right + 1) == 0:
        return modulo(trail, left, right + 1)
    return node(trail, op, (left, right), kind)


def shift(trail: Trail, left: Number, right: Number, *, up: bool) -> Number:
    number, scale = whole(trail, left, "a shift of a number"), power(trail, 2, right)
    if up:
        return ring(trail, Op.MULTIPLY, number, scale)
    return node(trail, Op.FLOOR_DIVIDE, (number, scale), Kind.INT)


def counting(trail: Trail, op: Op, *args: Number) -> Number:
    """`comb` or `factorial`."""
    for arg in args:
        is_natural = compare(trail, Op.AT_MOST, 0, whole(trail, arg, f"a number in `{op.value}`"))
        trail.require(is_natural, f"`{op.value}` of a negative number")
    return node(trail, op, args, Kind.INT)


def extreme(trail: Trail, op: Op, numbers: Sequence[Number], kind: Kind | None = None) -> Number:
    """`min` or `max`. An infinity that can never be chosen is left out."""
    never = math.inf if op is Op.MIN else -math.inf
    options = [n for n in numbers if not (is_infinite(n) and n == never)]
    if len(options) <= 1:
        return options[0] if options else never
    any_kind = reduce(operator.or_, (kind_of(trail, option) for option in options))
    return node(trail, op, options, kind or any_kind)


def compare(trail: Trail, op: Op, left: Number, right: Number) -> Truth:
    if is_infinite(left) or is_infinite(right):
        # Every number compares with an infinity as 0 does.
        left, right = (0 if is_number(side) else side for side in (left, right))
    for side in (left, right):
        if not is_infinite(side):
            kind_of(trail, side)
    truth: Truth = node(trail, op, (left, right), Kind.BOOL)
    return truth


def nonzero(trail: Trail, number: Number) -> Truth:
    if type(number) is Expr and number.op in COMPARISONS:
        return number
    return compare(trail, Op.UNEQUAL, number, 0)


def negation(truth: Truth) -> Truth:
    if isinstance(truth, bool):
        return not truth
    if truth.op in (Op.EQUAL, Op.UNEQUAL):
        return expression(Op.UNEQUAL if truth.op is Op.EQUAL else Op.EQUAL, truth.args, Kind.BOOL)
    return expression(Op.AT_MOST if truth.op is Op.LESS else Op.LESS, truth.args[::-1], Kind.BOOL)


def connected(trail: Trail, op: Op, truths: Sequence[Truth]) -> Truth:
    """All of the truths for `Op.MIN`, and any of them for `Op.MAX`, without a fork."""
    decisive = op is Op.MAX
    if any(truth is decisive for truth in truths):
        return decisive
    unsettled = [truth for truth in truths if isinstance(truth, Expr)]
    return nonzero(trail, extreme(trail, op, unsettled)) if unsettled else not decisive
