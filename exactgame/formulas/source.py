"""From a live function to the syntax tree that its code was compiled from."""

import __future__

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import TypeAlias

from exactgame.errors import InputError
from exactgame.expressions import Place

Definition: TypeAlias = ast.FunctionDef | ast.Lambda

_COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp)
_SUBSET = (
    *(ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.Return, ast.Call, ast.keyword),
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Pass, ast.Assert, ast.Raise),
    *(ast.If, ast.IfExp, ast.For, ast.While, ast.Break, ast.Continue),
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Constant, ast.Name, ast.Attribute),
    *(ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Subscript, ast.Slice, ast.Starred),
    *(*_COMPREHENSIONS, ast.comprehension),
    *(ast.JoinedStr, ast.FormattedValue),  # in the message of a `raise` or an `assert`
    *(ast.expr_context, ast.boolop, ast.operator, ast.unaryop, ast.cmpop),
)
_SPOKEN = {
    ast.NamedExpr: "`:=`",
    ast.ImportFrom: "`import` inside a function",
    ast.Import: "`import` inside a function",
    ast.ClassDef: "`class`",
    ast.Delete: "`del`",
    ast.SetComp: "a set comprehension",
    ast.DictComp: "a dict comprehension",
}


class UnreadableError(InputError):
    """The function is outside the subset of Python that is read as formulas."""

    def __init__(self, place: Place | str, what: str) -> None:
        super().__init__(place, what)
        self.place, self.what = place, what

    def __str__(self) -> str:
        return f"{self.place}: cannot read {self.what}"


def definition(function: FunctionType) -> Definition:
    """The file may have changed since it was run, so its text must compile to the same code."""
    code = function.__code__
    if not isinstance(text := function.__globals__.get("__source__"), str):  # a game file has it
        linecache.checkcache(code.co_filename)
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    if (node := _compiled_to(code, text)) is None:
        cause = "differs from the code that runs" if text else "cannot be found"
        place = Place(code.co_filename, code.co_firstlineno)
        raise UnreadableError(place, f"{code.co_name}, because its source {cause}")
    _require_subset(node, code.co_filename)
    return node


@lru_cache(maxsize=8)
def _parsed(text: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python gave them when it ran the file
            return ast.parse(text).body
    except (SyntaxError, ValueError):
        return []


def _compiled_to(code: CodeType, text: str) -> Definition | None:
    module = _parsed(text)
    around = [s for s in module if _first_line(s) <= code.co_firstlineno <= (s.end_lineno or 0)]
    flags = code.co_flags & __future__.annotations.compiler_flag
    # A notebook compiles each statement alone. In a file, the imports can change the bytecode.
    for statements in (around, module):
        try:
            with warnings.catch_warnings(action="ignore"):
                compiled = compile(ast.Module(statements, []), "", "exec", flags, dont_inherit=True)
        except SyntaxError:
            continue
        for candidate in _codes(compiled):
            if candidate == code:
                return _node_of(candidate, around)
    return None


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes(inner)


def _first_line(node: ast.stmt | ast.Lambda) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])


def _node_of(code: CodeType, statements: list[ast.stmt]) -> Definition | None:
    nodes = [
        node
        for statement in statements
        for node in ast.walk(statement)
        if isinstance(node, Definition)
        and (getattr(node, "name", "<lambda>"), _first_line(node))
        == (code.co_name, code.co_firstlineno)
    ]
    if len(nodes) == 1:
        return nodes[0]
    # Of several lambdas on one line, it is the innermost whose body holds all of the code.
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if a and b and d]
    for node in reversed(nodes):
        if isinstance(body := node.body, ast.expr) and spans:
            first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
            if all(first <= start and end <= last for start, end in spans):
                return node
    return None


def _require_subset(function: Definition, file: str) -> None:
    """Even a line that never runs can change a function's meaning, as `yield` and `global` do."""
    for statement in function.body if isinstance(function.body, list) else [function.body]:
        for node in ast.walk(statement):
            if what := _outside_subset(node):
                raise UnreadableError(Place(file, getattr(node, "lineno", function.lineno)), what)


def _outside_subset(node: ast.AST) -> str | None:
    match node:
        case _ if not isinstance(node, _SUBSET):
            return _SPOKEN.get(type(node), f"`{type(node).__name__.lower()}`")
        case ast.FunctionDef(decorator_list=[_, *_]):
            return "a decorator inside a function"
        case ast.arg(annotation=ast.expr() as note) | ast.FunctionDef(returns=ast.expr() as note):
            if any(isinstance(part, ast.Call) for part in ast.walk(note)):
                return "a call in an annotation"
        case ast.Name(name) | ast.arg(name) | ast.Attribute(attr=name) if name.startswith("__"):
            return f"`{name}`"  # within a class, Python renames it
    return None


@lru_cache(maxsize=256)
def assigned_names(node: ast.AST) -> frozenset[str]:
    """The names that a function or a comprehension assigns, which makes them its own."""
    names, waiting = set(), list(ast.iter_child_nodes(node))
    while waiting:
        match waiting.pop():
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
            case part if not isinstance(part, (ast.Lambda, *_COMPREHENSIONS)):
                waiting += ast.iter_child_nodes(part)
    return frozenset(names)
