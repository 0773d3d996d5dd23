"""The exact values of all states whose fractions fit: the plain closed form on rationals."""

from flint import fmpq

from exactgame.guess_it import definition
from exactgame.numbers.rational import fits, to_fmpq
from exactgame.progress import Progress, silent
from exactgame.states import State


def edge_value(x: int, y: int) -> fmpq:
    """f where either hand is empty, which needs no other value."""
    return to_fmpq(definition.closed_form(lambda *state: None, x, y))


def fitting_fractions(max: int, max_digits: int, progress: Progress = silent) -> dict[State, fmpq]:
    """f at each state up to `max` where it fits `max_digits`, as do the values that it needs."""
    known: dict[State, fmpq] = {}
    diagonal: dict[State, fmpq] = {}
    for total in range(2 * max + 1):
        edges = [(0, total), (total, 0)] if total <= max else []
        found = {state: edge_value(*state) for state in edges}
        for (y, fewer), B in diagonal.items():  # each value is B to the state (fewer + 1, y)
            A = diagonal.get((y - 1, fewer + 1))
            if A is not None:
                found[fewer + 1, y] = definition.closed_value(A, B, y)
                progress("computing fractions", total, 2 * max)
        diagonal = {state: value for state, value in found.items() if fits(value, max_digits)}
        known.update(diagonal)
    return known
