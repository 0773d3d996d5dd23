"""The mutants of one source file: mutmut's operators, and a few that suit code about bounds."""

import ast
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import libcst as cst
import libcst.matchers as m
from libcst.metadata import MetadataWrapper, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators

# Left out: those that reword a string, and those that pass None or drop an argument, as mypy
# objects to nearly all of them.
_FROM_MUTMUT = {
    "assignment.augmented",
    "if_expression",
    "keyword",
    "match",
    "name",
    "number",
    "operator",
    "operator.unary",
}
_PAIRS = ["min max", "any all", "floor ceil", "lower upper", "low high", "lo hi"]
_OPPOSITE = dict(order for pair in _PAIRS for order in (pair.split(), pair.split()[::-1]))
_TYPE_ALIAS = m.AnnAssign(annotation=m.Annotation(m.Name("TypeAlias")))
_NOT_LOGIC = m.Annotation() | _TYPE_ALIAS | m.Decorator() | m.Import() | m.ImportFrom() | m.Raise()

# A mutant of such code could signal the wrong process or remove the wrong file.
DANGEROUS = re.compile(r"\b(kill|killpg|terminate|\w+_signal|unlink|rmtree|rmdir|os\.remove)\b")


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    original: str  # the whole file
    source: str  # the whole file, mutated
    statement: range | None  # the lines that a test must reach; None for code that runs at import

    @property
    def key(self):
        return sha256(f"{self.path}\n{self.source}".encode()).hexdigest()


def mutants_of(path):
    source = Path(path).read_text(encoding="utf-8")
    wrapper = MetadataWrapper(cst.parse_module(source))
    spans = wrapper.resolve(WhitespaceInclusivePositionProvider)
    tree = ast.parse(source)
    starts = [0, *(newline.end() for newline in re.finditer("\n", source))]
    for node, replacement in _replacements(wrapper.module):
        span = spans[node]
        start, end = (starts[at.line - 1] + at.column for at in (span.start, span.end))
        mutated = source[:start] + wrapper.module.code_for_node(replacement) + source[end:]
        if isinstance(node, cst.Match):  # code_for_node does not know how deep a block is indented
            mutated = wrapper.module.deep_replace(node, replacement).code
        yield Mutant(path, span.start.line, source, mutated, _statement_at(tree, span.start.line))


def _replacements(node):
    if m.matches(node, _NOT_LOGIC):
        return
    for kind, name, operator in mutation_operators:
        if name in _FROM_MUTMUT and isinstance(node, kind):
            yield from ((node, replacement) for replacement in operator(node))
    match node:
        case cst.Name(value=name) if name in _OPPOSITE:
            yield node, node.with_changes(value=_OPPOSITE[name])
        case cst.Call(func=cst.Name(value="abs"), args=[argument]):
            yield node, cst.parse_expression(f"({cst.Module([]).code_for_node(argument.value)})")
        case cst.If(test=test) | cst.CompIf(test=test) if not m.findall(test, m.NamedExpr()):
            yield test, cst.Name(str(isinstance(node, cst.CompIf)))
        case cst.Expr(value=cst.Call()):
            yield node, cst.Pass()
    for child in node.children:
        if not _binds(node, child):
            yield from _replacements(child)


def _binds(parent, child):
    """Whether `child` names something new, which a swap of names would only leave undefined."""
    if isinstance(parent, cst.FunctionDef | cst.Param):
        return child is parent.name
    if isinstance(parent, cst.Arg):
        return child is parent.keyword
    names = m.Name() | m.Tuple()
    return child is getattr(parent, "target", None) and m.matches(child, names)


def _statement_at(tree, line):
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt) and node.lineno <= line <= node.end_lineno
    ]
    if not any(isinstance(n, ast.FunctionDef) and n.body[0].lineno <= line for n in around):
        return None
    return range(around[-1].lineno, around[-1].end_lineno + 1)
