"""sympy's own route to the equilibrium: it solves the indifference equations of the stage."""

from typing import NamedTuple

import sympy

from exactgame.errors import InputError
from exactgame.guess_it import definition
from exactgame.matrix.two_by_two import Matrix
from exactgame.numbers.rational import Scalar

A, B, x, y = sympy.symbols("A B x y", positive=True)


class Indifference(NamedTuple):
    value: Scalar
    bluff: Scalar
    call: Scalar


def symbolic_f(*state: Scalar) -> Scalar:
    """`f` as seen from the state (x, y): A, B, or a symbol that no closed form can match."""
    return {(y - 1, x): A, (y, x - 1): B}.get(state, sympy.Symbol(f"f{state}"))


def solve_indifference(matrix: Matrix) -> Indifference:
    """The mixes that give each player the same payoff from both of their choices."""
    value, bluff, call = sympy.symbols("value bluff call", cls=sympy.Dummy)
    # Written out, since sympy's product of matrices takes longer than solving does.
    against_columns = [a + (b - a) * bluff for a, b in zip(*matrix, strict=True)]
    against_rows = [b + (a - b) * call for a, b in matrix]
    equations = [payoff - value for payoff in (*against_columns, *against_rows)]
    solutions = list(sympy.linsolve(equations, value, bluff, call))
    if len(solutions) != 1 or solutions[0].has(value, bluff, call):
        raise InputError("the indifference equations have no single solution")
    return Indifference(*solutions[0])


def derive() -> Indifference:
    """The equilibrium of every interior stage, in terms of A, B and y."""
    return solve_indifference(definition.stage(symbolic_f, x, y))


def claimed() -> Indifference:
    """The closed form, in the same terms."""
    return Indifference(
        definition.closed_form(symbolic_f, x, y),
        definition.closed_bluff(A, B, y),
        definition.closed_call(A, B, y),
    )
