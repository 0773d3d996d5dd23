"""Functions as the interpreter holds them, and what their names mean."""

import ast
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from exactgame.formulas.source import Definition, assigned_names, definition
from exactgame.formulas.trail import Trail

_LIBRARIES = {*sys.stdlib_module_names, "exactgame", "flint", "numpy", "scipy", "sympy"}


@dataclass(eq=False)
class Scope:
    """One call of a function, or one comprehension."""

    live: FunctionType  # the user's function that the code is part of
    own: frozenset[str] = frozenset()
    outer: "Scope | None" = None
    values: dict[str, Any] = field(default_factory=dict)

    def inner(self, node: ast.AST, values: dict[str, Any]) -> "Scope":
        return Scope(self.live, assigned_names(node) | values.keys(), self, values)

    def look_up(self, trail: Trail, name: str) -> Any:
        scope: Scope | None = self
        while scope and name not in scope.own:
            scope = scope.outer
        try:
            if scope:
                return scope.values[name]
            if name in (free := self.live.__code__.co_freevars):
                return (self.live.__closure__ or ())[free.index(name)].cell_contents
            if name in self.live.__globals__:
                return self.live.__globals__[name]
            return self.live.__builtins__[name]
        except (KeyError, ValueError):
            trail.fail(f"`{name}` has no value")


@dataclass(frozen=True, eq=False)
class Function:
    described_as = "a function"
    node: Definition
    scope: Scope
    defaults: Sequence[Any]
    keyword_defaults: Mapping[str, Any]

    def scope_of_call(self, trail: Trail, args: Sequence[Any], named: Mapping[str, Any]) -> Scope:
        arguments = self.node.args
        positional = [arg.arg for arg in (*arguments.posonlyargs, *arguments.args)]
        by_name = [arg.arg for arg in (*arguments.args, *arguments.kwonlyargs)]
        values = dict(zip(positional, args, strict=False))
        others = {name: named[name] for name in named if name not in by_name}
        defaults = zip(reversed(positional), reversed(self.defaults), strict=False)
        twice = values.keys() & named.keys() & set(by_name)
        values = {**dict(defaults), **self.keyword_defaults, **values}
        values.update({name: named[name] for name in named if name in by_name})
        if (
            twice
            or values.keys() != {*positional, *by_name}
            or (len(args) > len(positional) and not arguments.vararg)
            or (others and not arguments.kwarg)
        ):
            trail.fail("the arguments do not fit the function")
        if arguments.vararg:
            values[arguments.vararg.arg] = tuple(args[len(positional) :])
        if arguments.kwarg:
            values[arguments.kwarg.arg] = others
        return self.scope.inner(self.node, values)


def is_users(function: object) -> bool:
    if type(function) is not FunctionType:
        return False
    return str(function.__globals__.get("__name__")).partition(".")[0] not in _LIBRARIES


def of_live(trail: Trail, function: FunctionType) -> Function:
    if id(function) not in trail.made:
        defaults = function.__defaults__ or (), function.__kwdefaults__ or {}
        trail.made[id(function)] = Function(definition(function), Scope(function), *defaults)
    made: Function = trail.made[id(function)]
    return made
