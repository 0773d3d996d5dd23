"""The exact values of all states whose fractions fit: the plain closed form on rationals."""

from collections.abc import Mapping

from flint import fmpq

from exactgame.guess_it import definition
from exactgame.numbers.rational import fits, to_fmpq
from exactgame.progress import Progress, silent
from exactgame.states import State


def edge_value(x: int, y: int) -> fmpq:
    """f where either hand is empty, which needs no other value."""
    return to_fmpq(definition.closed_form(lambda *state: None, x, y))


def fitting_fractions(
    bounds: State, max_digits: int, progress: Progress = silent
) -> dict[State, fmpq]:
    """f wherever it fits `max_digits`, as do the values that it needs.

    This covers the states up to `bounds`, and those with the hands swapped, which they need.
    """
    smaller, larger = sorted(bounds)
    known: dict[State, fmpq] = {}
    diagonal: dict[State, fmpq] = {}
    for total in range(smaller + larger + 1):
        edges = [(0, total), (total, 0)] if total <= larger else []
        found = {state: edge_value(*state) for state in edges}
        for (y, fewer), B in diagonal.items():  # f(y, x - 1) is the B of the state (x, y)
            A = diagonal.get((y - 1, fewer + 1))
            if A is not None and min(fewer + 1, y) <= smaller:
                found[fewer + 1, y] = definition.closed_value(A, B, y)
                progress("computing fractions", total, smaller + larger)
        diagonal = {state: value for state, value in found.items() if fits(value, max_digits)}
        known.update(diagonal)
    return known


def exact_quantity(fractions: Mapping[State, fmpq], state: State, of: str) -> fmpq | None:
    """The value, the bluff or the call, if `fitting_fractions` has found what it takes."""
    if of == "value":
        return fractions.get(state)
    A, B = definition.successors(lambda *other: fractions.get(other), *state)
    if B is None or (A is None and of != "bluff"):  # the bluff does not depend on A
        return None
    return to_fmpq(definition.formula_for(of)(A, B, state[1]))
