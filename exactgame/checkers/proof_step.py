"""The checker of one step of a proof. It does no search and knows nothing of the game."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from exactgame.checkers.terms import Space, Term
from exactgame.errors import InputError, UndecidedError


@dataclass(frozen=True)
class Step:
    """For all real numbers that satisfy `given`, the `claim` is defined and true.

    Both are comma-separated chains of `<` and `<=`, and a claim may use `==`. `where` names
    expressions for the claim. The `certificate` is the substitution: it takes the variables in
    turn, each as `low <= v` or `low <= v <= high` (or with `<`), with bounds in earlier ones.
    """

    name: str
    given: str
    claim: str
    certificate: str
    where: str = ""


_ARITHMETIC: dict[type, Callable[[Term, Term], Term]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_RELATIONS: dict[type, Callable[[Term], bool]] = {
    ast.Eq: Term.shows_zero,
    ast.LtE: Term.shows_non_negative,
    ast.Lt: Term.shows_positive,
}


def check(step: Step, vocabulary: Mapping[str, object]) -> None:
    """Return only if the step is proven. `vocabulary` holds its constants and functions."""
    _check_coverage(step)
    scope = _Scope(vocabulary)
    for chain in _chains(step.certificate):
        scope.substitute(chain)
    for statement in ast.parse(step.where).body:
        scope.define(statement)
    for chain in _chains(step.claim):
        sides = [(node, scope.term(node)) for node in (chain.left, *chain.comparators)]
        for relation, (left, right) in zip(chain.ops, pairwise(sides), strict=True):
            if not _RELATIONS[type(relation)](right[1] - left[1]):
                link = ast.Compare(left[0], [relation], [right[0]])
                raise UndecidedError(f"not shown: {ast.unparse(link)}")


def _check_coverage(step: Step) -> None:
    """The certificate proves the claim only within its own bounds, so each must be in `given`."""
    given = {pair for chain in _chains(step.given) for pair in _ordered_pairs(chain)}
    for chain in _chains(step.certificate):
        for low, sign, high in _ordered_pairs(chain):
            if not {(low, sign, high), (low, "<", high)} & given:
                raise UndecidedError(f"the certificate assumes {low} {sign} {high}")


def _ordered_pairs(chain: ast.Compare) -> Iterator[tuple[str, str, str]]:
    """All that a chain says: `0 < A <= B` gives 0 < A, 0 < B and A <= B."""
    sides = [ast.unparse(node) for node in (chain.left, *chain.comparators)]
    for i, j in combinations(range(len(sides)), 2):
        strict = any(isinstance(relation, ast.Lt) for relation in chain.ops[i:j])
        yield sides[i], "<" if strict else "<=", sides[j]


def _chains(text: str) -> Iterator[ast.Compare]:
    body = ast.parse(text, mode="eval").body
    for node in body.elts if isinstance(body, ast.Tuple) else [body]:
        if not isinstance(node, ast.Compare) or any(type(op) not in _RELATIONS for op in node.ops):
            raise InputError(f"not a chain of <, <= and ==: {ast.unparse(node)}")
        yield node


class _Scope:
    """The meaning of each name in one step. A name cannot be defined twice."""

    def __init__(self, vocabulary: Mapping[str, object]) -> None:
        self._space = Space()
        self._names: dict[str, Any] = dict(vocabulary)

    def substitute(self, chain: ast.Compare) -> None:
        low, strict = self.term(chain.left), [isinstance(op, ast.Lt) for op in chain.ops]
        match chain.comparators:
            case [variable]:
                value = self._space.above(low, strict=strict[0])
            case [variable, high]:
                value = self._space.between(low, self.term(high), strict=(strict[0], strict[1]))
            case _:
                raise InputError(f"not the range of one variable: {ast.unparse(chain)}")
        self._bind(variable, value)

    def define(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign([ast.Tuple(targets)], expression):
                for target, value in zip(targets, self._evaluate(expression), strict=True):
                    self._bind(target, value)
            case ast.Assign([target], expression):
                self._bind(target, self.term(expression))
            case _:
                raise InputError(f"not a definition: {ast.unparse(statement)}")

    def term(self, node: ast.expr) -> Term:
        return self._space.term(self._evaluate(node))

    def _evaluate(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name) if name in self._names:
                return self._names[name]
            case ast.UnaryOp(ast.USub(), operand):
                return -self.term(operand)
            case ast.BinOp(left, operation, right) if type(operation) in _ARITHMETIC:
                return _ARITHMETIC[type(operation)](self.term(left), self.term(right))
            case ast.Call(function, arguments, []):
                return self._evaluate(function)(*map(self.term, arguments))
        raise InputError(f"{ast.unparse(node)} has no meaning in this step")

    def _bind(self, target: ast.expr, value: object) -> None:
        if not isinstance(target, ast.Name) or target.id in self._names:
            raise InputError(f"not a new variable: {ast.unparse(target)}")
        self._names[target.id] = value
