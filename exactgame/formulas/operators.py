"""Python's operators, on all that the interpreter holds."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from exactgame.expressions import Op
from exactgame.formulas import arithmetic, indexing
from exactgame.formulas.arithmetic import Truth, compare, is_infinite, negation
from exactgame.formulas.containers import LocalList, LongList, Picked, settled
from exactgame.formulas.library import as_list
from exactgame.formulas.trail import MAX_OPERATIONS, Trail

_LISTS = (list, LocalList, LongList)
_RING = {ast.Add: Op.ADD, ast.Sub: Op.SUBTRACT, ast.Mult: Op.MULTIPLY}
_BITWISE = {ast.BitAnd: Op.BIT_AND, ast.BitOr: Op.BIT_OR, ast.BitXor: Op.BIT_XOR}
_OTHERS: dict[type, Callable[..., Any]] = {
    ast.Div: arithmetic.divide,
    ast.FloorDiv: arithmetic.floor_divide,
    ast.Mod: arithmetic.modulo,
    ast.Pow: arithmetic.power,
    ast.LShift: partial(arithmetic.shift, up=True),
    ast.RShift: partial(arithmetic.shift, up=False),
}


def binary(trail: Trail, operator: ast.operator, left: Any, right: Any) -> Any:
    left, right, sign = settled(trail, left), settled(trail, right), type(operator)
    if sign is ast.Add and type(left) is type(right) is tuple:
        return (*indexing.members(trail, left), *indexing.members(trail, right))
    if sign is ast.Add and type(left) in _LISTS and type(right) in _LISTS:
        return as_list(trail, (*indexing.items(trail, left), *indexing.items(trail, right)))
    if sign is ast.Mult and type(left) in (tuple, list, LocalList) and type(right) is int:
        if len(left) * right > MAX_OPERATIONS:
            trail.decline("so long a list")
        return left * right if type(left) is tuple else as_list(trail, left * right)
    if sign in _RING:
        return arithmetic.ring(trail, _RING[sign], left, right)
    if sign in _BITWISE:
        return arithmetic.bitwise(trail, _BITWISE[sign], left, right)
    if sign not in _OTHERS:
        trail.decline("`@`")
    return _OTHERS[sign](trail, left, right)


def unary(trail: Trail, operator: ast.unaryop, operand: Any) -> Any:
    if isinstance(operator, ast.Not):
        return negation(indexing.truth(trail, operand))
    operand = settled(trail, operand)
    if isinstance(operator, ast.USub):
        return -operand if is_infinite(operand) else arithmetic.negative(trail, operand)
    if isinstance(operator, ast.UAdd):
        return arithmetic.ring(trail, Op.ADD, 0, operand)
    return arithmetic.ring(
        trail, Op.SUBTRACT, -1, arithmetic.whole(trail, operand, "`~` on a number")
    )


def comparison(trail: Trail, operator: ast.cmpop, left: Any, right: Any) -> Truth:
    match operator:
        case ast.Eq() | ast.NotEq():
            holds = indexing.equal(trail, left, right)
        case ast.In() | ast.NotIn():
            holds = indexing.contains(trail, right, left)
        case ast.Is() | ast.IsNot():
            if right is not None:
                trail.decline("`is`, other than `is None`")
            if type(left) is Picked:
                holds = indexing.truth(trail, left.mapped(trail, None, lambda one: one is None))
            else:
                holds = left is None
        case _:
            op = Op.LESS if isinstance(operator, ast.Lt | ast.Gt) else Op.AT_MOST
            sides = settled(trail, left), settled(trail, right)
            return compare(
                trail, op, *sides[:: 1 if isinstance(operator, ast.Lt | ast.LtE) else -1]
            )
    return negation(holds) if isinstance(operator, ast.NotEq | ast.NotIn | ast.IsNot) else holds
