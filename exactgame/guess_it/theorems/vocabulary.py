"""The functions and constants that proof steps use. Each function runs the solver's own code."""

from collections.abc import Mapping
from fractions import Fraction

from exactgame.checkers.terms import Term
from exactgame.errors import UndecidedError
from exactgame.guess_it import definition
from exactgame.matrix import two_by_two
from exactgame.numbers.rational import Scalar


def _edge(x: Term, y: Term) -> Scalar:
    return definition.stage(_successors(x, y), x, y)


def _stage(x: Term, y: Term, A: Term, B: Term) -> tuple[Scalar, ...]:
    (a, c), (b, d) = definition.stage(_successors(x, y, A, B), x, y)
    return a, b, c, d


def _closed_form(x: Term, y: Term, *values: Term) -> Scalar:
    return definition.closed_form(_successors(x, y, *values), x, y)


def _mixed(a: Term, b: Term, c: Term, d: Term) -> tuple[Scalar, ...]:
    equilibrium = two_by_two.mixed_equilibrium([[a, c], [b, d]])
    return equilibrium.value, *equilibrium.row, *equilibrium.column


def _successors(x: Term, y: Term, *values: Term) -> definition.ValueFunction:
    """An f that knows A = f(y-1, x) and B = f(y, x-1), if they are given, and nothing else."""

    def f(i: Scalar, j: Scalar) -> Term:
        for (mover, opponent), value in zip([(y - 1, x), (y, x - 1)], values, strict=False):
            if (mover - i).shows_zero() and (opponent - j).shows_zero():
                return value
        raise UndecidedError("the code asks for f at a state that the proof does not expect")

    return f


VOCABULARY: Mapping[str, object] = {
    "f": _edge,
    "stage": _stage,
    "F": _closed_form,
    "mixed": _mixed,
    "closed_bluff": lambda A, B, y: definition.closed_bluff(A, B, y),
    "closed_call": lambda A, B, y: definition.closed_call(A, B, y),
    "u": Fraction(1, 2**53),  # the unit roundoff of float64
    "N": 10**6,  # the most cards in a hand, in the error theorem
}
