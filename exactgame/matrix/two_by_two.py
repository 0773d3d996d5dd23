"""The 2×2 zero-sum game, on exact rationals or sympy expressions. The row player maximises."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from exactgame.errors import InputError, UndecidedError
from exactgame.numbers.rational import Scalar

Matrix: TypeAlias = Sequence[Sequence[Scalar]]


class Kind(StrEnum):
    SADDLE = "saddle point"  # one equilibrium, and it is pure
    DEGENERATE = "degenerate"  # a saddle point with a tie: infinitely many equilibria
    MIXED = "fully mixed"  # no saddle point: one equilibrium, which plays everything


class Equilibrium(NamedTuple):
    kind: Kind
    value: Scalar
    row: tuple[Scalar, Scalar]
    column: tuple[Scalar, Scalar]


def solve_2x2(matrix: Matrix) -> Equilibrium:
    """Return an equilibrium, in the entries' own kind of number.

    Raises `UndecidedError` where the assumptions on sympy symbols do not settle the kind.
    """
    entries = _exact_entries(matrix)
    undecided: UndecidedError | None = None
    for i, j in product((0, 1), repeat=2):
        try:
            least = _least_sign(saddle_margins(entries, i, j))
        except UndecidedError as error:
            undecided = error  # another cell may yet be a saddle point for certain
            continue
        if least >= 0:
            one = entries[i][j] ** 0
            pure = ((one, one - 1), (one - 1, one))
            kind = Kind.SADDLE if least else Kind.DEGENERATE
            return Equilibrium(kind, entries[i][j], pure[i], pure[j])
    if undecided:
        raise undecided
    return mixed_equilibrium(entries)


def saddle_margins(matrix: Matrix, i: int, j: int) -> tuple[Scalar, Scalar]:
    """What each player loses by leaving cell (i, j): it is a saddle point iff both are ≥ 0."""
    return matrix[i][j] - matrix[1 - i][j], matrix[i][1 - j] - matrix[i][j]


def mixed_equilibrium(matrix: Matrix) -> Equilibrium:
    """The strategies that leave the other player indifferent: the answer iff there is no saddle."""
    (a, b), (c, d) = matrix
    (top, bottom), (left, _) = mixed_odds(a, b, c, d)
    total = top + bottom
    top, left = top / total, left / total
    return Equilibrium(Kind.MIXED, b + left * bottom, (top, 1 - top), (left, 1 - left))


def mixed_odds(
    a: Scalar, b: Scalar, c: Scalar, d: Scalar
) -> tuple[tuple[Scalar, Scalar], tuple[Scalar, Scalar]]:
    """In [[a, b], [c, d]], the odds of the rows and of the columns. Each pair has the same sum."""
    return (d - c, a - b), (d - b, a - c)


def _exact_entries(matrix: Matrix) -> Matrix:
    if len(matrix) != 2 or any(len(row) != 2 for row in matrix):
        raise InputError("a 2×2 game needs two rows of two entries")
    entries = [entry for row in matrix for entry in row]
    if not all(map(_is_exact, entries)):
        raise InputError("a float is not exact; write the entries as integers or fractions")
    # Dividing two ints would give a float, so they take on the other entries' kind of number.
    one = next((entry**0 for entry in entries if not hasattr(entry, "__index__")), Fraction(1))
    return [[one * int(e) if hasattr(e, "__index__") else e for e in row] for row in matrix]


def _is_exact(entry: Scalar) -> bool:
    if hasattr(entry, "free_symbols"):
        return not any(atom.is_Float for atom in entry.atoms())
    return hasattr(entry, "denominator")


def _least_sign(margins: tuple[Scalar, Scalar]) -> int:
    signs = [_sign(margin) for margin in margins]
    if -1 in signs:
        return -1
    if None in signs:
        raise UndecidedError(f"cannot decide the sign of {margins[signs.index(None)]}")
    return 0 if 0 in signs else 1


def _sign(number: Scalar) -> int | None:
    if not hasattr(number, "free_symbols"):
        return 1 if number > 0 else -1 if number < 0 else 0
    factored = number.factor()  # sympy reads signs off factors that it misses in a sum
    known = {1: factored.is_positive, -1: factored.is_negative, 0: factored.is_zero}
    return next((sign for sign, holds in known.items() if holds), None)
