"""Running a function's syntax tree, on numbers that may be expressions.

Overloading operators would not do: Python can tell such an object from an `int`, by `isinstance`
or `is`, and a handler can swallow a fork. Here nothing runs but what is listed.
"""

import ast
import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from types import ModuleType
from typing import Any

from exactgame.expressions import COMPARISONS, Expr, Loop, Op, Place, Yield, variable
from exactgame.formulas import arithmetic, indexing, library, operators
from exactgame.formulas.containers import LocalList, Span, Stream, settled
from exactgame.formulas.functions import Function, Scope, is_users, of_live
from exactgame.formulas.source import assigned_names
from exactgame.formulas.trail import Trail

_signature = lru_cache(maxsize=64)(inspect.signature)

_MOST_UNROLLED = 8  # a range that is never longer gets a path for each length, and no `Loop`


@dataclass(frozen=True)
class Reading:
    """A callable with a meaning of our own: a function of the trail and the call's arguments."""

    described_as = "a function"
    function: Callable[..., Any]


@dataclass(frozen=True)
class _Returned:
    value: Any


def call(trail: Trail, function: Any, args: Sequence[Any], named: dict[str, Any]) -> Any:
    while type(function) is partial:
        args, named = (*function.args, *args), {**function.keywords, **named}
        function = function.func
    known = function.function if type(function) is Reading else library.FUNCTIONS.get(id(function))
    if known:
        _require_signature(trail, function, known, args, named)
        return known(trail, *args, **named)
    if is_users(function):
        function = of_live(trail, function)
    if type(function) is not Function:
        trail.decline(f"a call of {_spoken(function)}")
    frame, body = _Frame(trail, function.scope_of_call(trail, args, named)), function.node.body
    if isinstance(body, ast.expr):
        return frame.value(body)
    return ended.value if isinstance(ended := frame.run(body), _Returned) else None


def _require_signature(trail: Trail, function: Any, known: Any, args: Any, named: Any) -> None:
    try:
        _signature(known).bind(trail, *args, **named)
    except TypeError:
        given = "".join(f" `{name}=` and" for name in named).removesuffix(" and")
        trail.decline(f"{_spoken(function)} with{given or ' these arguments'}")


def _spoken(function: Any) -> str:
    name = getattr(function, "__name__", None)
    return f"`{name}`" if isinstance(name, str) else arithmetic.described(function)


class _Frame:
    def __init__(self, trail: Trail, scope: Scope) -> None:
        self._trail, self._scope = trail, scope

    def _at(self, node: ast.stmt | ast.expr) -> Trail:
        self._trail.place = Place(self._scope.live.__code__.co_filename, node.lineno)
        return self._trail

    def run(self, statements: list[ast.stmt]) -> _Returned | ast.Break | ast.Continue | None:
        for statement in statements:
            self._at(statement).count_operation()
            if ended := self._statement(statement):
                return ended
        return None

    def _statement(self, node: ast.stmt) -> _Returned | ast.Break | ast.Continue | None:
        match node:
            case ast.Return(value):
                result = value and self.value(value)
                self._at(node)
                return _Returned(result)
            case ast.If(test, body, otherwise):
                return self.run(body if self._holds(test) else otherwise)
            case ast.For() | ast.While():
                return self._loop(node)
            case ast.Break() | ast.Continue():
                return node
            case ast.Assert(test) if not self._holds(test):
                self._at(node).fail("an `assert` fails")
            case ast.Raise():
                self._trail.fail("it raises an exception")
            case ast.Expr(value) if not isinstance(value, ast.Constant):
                self.value(value)
            case ast.FunctionDef(name):
                self._scope.values[name] = self._function(node)
            case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
                self._assignment(node)
        return None

    def _loop(self, node: ast.For | ast.While) -> _Returned | ast.Break | ast.Continue | None:
        if isinstance(node, ast.For):
            values = self.value(node.iter)
            items = indexing.members(self._at(node), values)
            passes: Iterator[Any] = map(partial(self._assign, node.target), items)
        else:
            passes = iter(partial(self._holds, node.test), False)
        for _ in passes:
            if isinstance(ended := self.run(node.body), ast.Break):
                return None
            if isinstance(ended, _Returned):
                return ended
        return self.run(node.orelse)

    def _assignment(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> None:
        match node:
            case ast.Assign(targets, value):
                result = self.value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.AnnAssign(ast.Name() as target, _, value):
                if value:
                    self._assign(target, self.value(value))
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                old = self._scope.look_up(self._trail, name)
                self._assign(target, self._updated(node, operator, old, self.value(value)))
            case ast.AugAssign(ast.Subscript(container, key), operator, value):
                owner, index = self.value(container), self.value(key)
                old = indexing.subscript(self._at(node), owner, index)
                self._store(owner, index, self._updated(node, operator, old, self.value(value)))
            case _:
                self._trail.decline("this assignment")

    def _updated(self, node: ast.stmt, operator: ast.operator, old: Any, operand: Any) -> Any:
        trail, old = self._at(node), settled(self._trail, old)
        if isinstance(operator, ast.Add) and type(old) is LocalList:
            library.extend(old, trail, operand)
            return old
        if type(old) is not tuple:  # on a list, `*=` and the like would change it in place
            arithmetic.kind_of(trail, old)
        return operators.binary(trail, operator, old, operand)

    def _assign(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(name):
                self._scope.values[name] = value
            case ast.Tuple(parts) | ast.List(parts):
                values = list(indexing.members(self._at(target), value))
                stars = [k for k, part in enumerate(parts) if isinstance(part, ast.Starred)]
                if stars and (spare := len(values) - len(parts) + 1) >= 0:
                    starred = slice(stars[0], stars[0] + spare)
                    values[starred] = [LocalList(self._trail, values[starred])]
                if len(values) != len(parts):
                    self._trail.fail("the values do not fit the names that they are unpacked to")
                for part, one in zip(parts, values, strict=True):
                    self._assign(part.value if isinstance(part, ast.Starred) else part, one)
            case ast.Subscript(container, key):
                self._store(self.value(container), self.value(key), value)
            case _:
                self._at(target).decline("an assignment to an attribute")

    def _store(self, owner: Any, index: Any, value: Any) -> None:
        listed = library.changeable(self._trail, owner)
        if type(index) is not int:
            self._trail.decline("an assignment to an entry whose index is no constant")
        self._trail.require(-len(listed) <= index < len(listed), "an index is out of range")
        listed[index] = value

    def _holds(self, node: ast.expr) -> bool:
        value = self.value(node)
        return self._trail.decide(indexing.truth(self._at(node), value))

    def value(self, node: ast.expr) -> Any:
        self._trail.count_operation()
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self._scope.look_up(self._at(node), name)
            case ast.BinOp(left, operator, right):
                sides = self.value(left), self.value(right)
                return operators.binary(self._at(node), operator, *sides)
            case ast.UnaryOp(sign, operand):
                argument = self.value(operand)
                return operators.unary(self._at(node), sign, argument)
            case ast.Compare():
                return self._chain(node)
            case ast.BoolOp():
                return self._and_or(node)
            case ast.IfExp(test, body, otherwise):
                return self.value(body if self._holds(test) else otherwise)
            case ast.Call():
                return self._call(node)
            case ast.Subscript(container, key):
                parts = self.value(container), self.value(key)
                return indexing.subscript(self._at(node), *parts)
        return self._compound(node)

    def _compound(self, node: ast.expr) -> Any:
        match node:
            case ast.Tuple(parts):
                return tuple(self._spread(parts))
            case ast.List(parts):
                return LocalList(self._trail, self._spread(parts))
            case ast.Set(parts):
                return set(self._keys(node, self._spread(parts)))
            case ast.Dict(keys, values) if None not in keys:
                pairs = self._spread(
                    [e for pair in zip(keys, values, strict=True) for e in pair if e]
                )
                return dict(zip(self._keys(node, pairs[::2]), pairs[1::2], strict=True))
            case ast.Slice(lower, upper, step):
                ends = [end and self.value(end) for end in (lower, upper, step)]
                if any(type(end) not in (int, type(None)) for end in ends) or ends[2] == 0:
                    self._at(node).decline("a slice whose ends are no constants")
                return slice(*ends)
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.Lambda():
                return self._function(node)
            case ast.Attribute(owner, name):
                found, trail = self.value(owner), self._at(node)
                if type(found) is ModuleType and hasattr(found, name):
                    return getattr(found, name)
                return Reading(library.method(trail, found, name))
        return self._at(node).decline(f"`{ast.unparse(node)[:40]}`")

    def _keys(self, node: ast.expr, keys: list[Any]) -> list[Any]:
        if not all(map(indexing.is_key, keys)):
            self._at(node).decline("a set or a dict whose keys are no constants")
        return keys

    def _spread(self, parts: Sequence[ast.expr]) -> list[Any]:
        values: list[Any] = []
        for part in parts:
            if isinstance(part, ast.Starred):
                values += indexing.members(self._trail, self.value(part.value))
            else:
                values.append(self.value(part))
        return values

    def _chain(self, node: ast.Compare) -> Any:
        left = self.value(node.left)
        for operator, comparator in zip(node.ops, node.comparators, strict=True):
            right = self.value(comparator)
            holds = operators.comparison(self._at(node), operator, left, right)
            if comparator is not node.comparators[-1] and not self._trail.decide(holds):
                return False
            left = right
        return holds

    def _and_or(self, node: ast.BoolOp) -> Any:
        decisive = isinstance(node.op, ast.Or)
        for part in node.values[:-1]:
            value = self.value(part)
            if self._trail.decide(indexing.truth(self._at(part), value)) is decisive:
                return decisive if type(value) is Expr and value.op in COMPARISONS else value
        return self.value(node.values[-1])

    def _call(self, node: ast.Call) -> Any:
        function, args, named = self.value(node.func), self._spread(node.args), {}
        for keyword in node.keywords:
            if keyword.arg is None:
                self._at(node).decline("`**` in a call")
            named[keyword.arg] = self.value(keyword.value)
        return call(self._at(node), function, args, named)

    def _function(self, node: ast.FunctionDef | ast.Lambda) -> Function:
        defaults = self._spread(node.args.defaults)
        by_name = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        return Function(
            node, self._scope, defaults, {a.arg: self.value(d) for a, d in by_name if d}
        )

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Any:
        first = self.value(node.generators[0].iter)
        frame = _Frame(self._trail, self._scope.inner(node, {}))
        stream = Stream(self._trail, frame._generated(node, 0, frame._source(node, first)))
        return (
            stream if isinstance(node, ast.GeneratorExp) else library.as_list(self._trail, stream)
        )

    def _source(self, node: ast.expr, values: Any) -> Span | Iterator[Any]:
        trail = self._at(node)
        if type(values) is Span and indexing.most_passes(trail, values) > _MOST_UNROLLED:
            return values
        return indexing.members(trail, values)

    def _generated(self, node: Any, level: int, source: Span | Iterator[Any]) -> Iterator[Any]:
        """The items of a comprehension, from its `for` at this level inwards."""
        if not isinstance(source, Span):
            for item in source:
                yield from self._one_pass(node, level, item)
        elif loop := self._symbolic_loop(node, level, source):
            yield loop

    def _one_pass(self, node: Any, level: int, item: Any) -> Iterator[Any]:
        self._assign((clause := node.generators[level]).target, item)
        if not all(map(self._holds, clause.ifs)):
            return
        if clause is node.generators[-1]:
            yield self.value(node.elt)
        else:
            values = self.value(node.generators[level + 1].iter)
            yield from self._generated(node, level + 1, self._source(node, values))

    def _symbolic_loop(self, node: Any, level: int, span: Span) -> Loop | None:
        trail, clauses = self._at(node), node.generators[level:]
        name = clauses[0].target.id if isinstance(clauses[0].target, ast.Name) else "k"
        index = variable(f"{name}#{trail.run.loops}")
        start, stop, item = span.start, span.stop, index
        if span.step != 1:
            start, stop, item = 0, indexing.passes(trail, span), indexing.member(trail, span, index)
        if not trail.decide(arithmetic.compare(trail, Op.LESS, start, stop)):
            return None

        def forget() -> None:
            """No pass may see what another has assigned, since one reading serves for all."""
            for assigned in frozenset().union(*map(assigned_names, clauses)):
                self._scope.values.pop(assigned, None)

        def body() -> Yield:
            forget()
            for op, *sides in ((Op.AT_MOST, start, index), (Op.LESS, index, stop)):
                if isinstance(known := arithmetic.compare(trail, op, *sides), Expr):
                    trail.run.knowledge.learn(known, True)
            results = indexing.members(trail, Stream(trail, self._one_pass(node, level, item)))
            return Yield(tuple(arithmetic.as_expr(trail, settled(trail, one)) for one in results))

        ends = arithmetic.as_expr(trail, start), arithmetic.as_expr(trail, stop)
        trail.run.steps.append(loop := Loop(index.data, *ends, trail.explore(body), trail.place))
        forget()
        return loop
