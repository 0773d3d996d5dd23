"""The card game's stage game and its solution, as steps that a lecture can follow."""

from dataclasses import dataclass

import sympy

from exactgame.guess_it import definition, derivation
from exactgame.guess_it.values import CardValues
from exactgame.matrix.two_by_two import mixed_equilibrium
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import Scalar
from exactgame.progress import Progress
from exactgame.record import Record
from exactgame.states import State


@dataclass(frozen=True)
class Explanation(Record):
    """The terms of the argument: sympy expressions in general, `Quantity` records at a state.

    The mover's payoffs are a and c for an honest question, and b and d for a bluff; a and b are
    against a call. Where a hand is empty there is no stage game, and only `value` is a term.
    """

    state: State | None
    terms: dict[str, Scalar]


def lecture(
    state: tuple[int, ...], digits: int, max_digits: int, progress: Progress
) -> Explanation:
    """With no state, the stage game of every x, y ≥ 1; otherwise the one at (x, y)."""
    if not state:
        return Explanation(None, _symbolic_terms())
    values = CardValues("value", max_digits, progress)
    x, y = values.require_state(state)
    if 0 in (x, y):
        return Explanation((x, y), {"value": values.quantity((x, y), digits)})

    def rounded(A: Enclosure, B: Enclosure) -> dict[str, Quantity]:
        terms = _numeric_terms(A, B, y)
        return {name: Quantity.of(Enclosure.of(term), digits) for name, term in terms.items()}

    # The generic formula repeats A and B and divides by a small number, which costs precision.
    return Explanation((x, y), values.from_successors((x, y), rounded, digits, 2 * y.bit_length()))


def _payoffs(A: Scalar, B: Scalar, y: Scalar) -> dict[str, Scalar]:
    (a, c), (b, d) = definition.stage_matrix(A, B, y)
    return {"A": A, "B": B, "a": a, "b": b, "c": c, "d": d}


def _numeric_terms(A: Enclosure, B: Enclosure, y: int) -> dict[str, Scalar]:
    found = mixed_equilibrium(definition.stage_matrix(A, B, y))
    solution = {"value": found.value, "bluff": found.row[1], "call": found.column[0]}
    return _payoffs(A, B, y) | solution | {"guess": definition.guess_chance(y)}


def _symbolic_terms() -> dict[str, Scalar]:
    A, B, y = derivation.A, derivation.B, derivation.y
    derived = derivation.derive()
    solution = {
        "value": sympy.Add(1, -_tidy(1 - derived.value), evaluate=False),
        "bluff": _tidy(derived.bluff),
        "call": _tidy(derived.call),
    }
    return _payoffs(A, B, y) | solution | {"guess": definition.guess_chance(y)}


def _tidy(expression: Scalar) -> Scalar:
    """One fraction, with the terms in B gathered."""
    parts = sympy.fraction(sympy.factor(expression))
    numerator, denominator = (sympy.collect(part, derivation.B) for part in parts)
    return numerator / denominator
