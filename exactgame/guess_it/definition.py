"""The card game as a recursive game, and the closed form that is claimed for it.

f(x, y) is the chance that the player to move wins with x cards against y. This file is the only
statement of both: the engine, the proofs and the fast paths all run it or are tested against it.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from exactgame.numbers.rational import Scalar

ValueFunction: TypeAlias = Callable[..., Scalar]

ROW_LABELS = ("ask honestly", "bluff")
COLUMN_LABELS = ("call", "doubt")


def stage(f: ValueFunction, x: Scalar, y: Scalar) -> Scalar:
    """The value at an edge; elsewhere the stage game, whose rows the mover picks from."""
    if y == 0:
        return 1
    if x == 0:
        return guess_chance(y)
    return stage_matrix(*successors(f, x, y), y)


def closed_form(f: ValueFunction, x: Scalar, y: Scalar) -> Scalar:
    """The claim: the value of `stage` without solving a game."""
    if y == 0:
        return 1
    if x == 0:
        return guess_chance(y)
    return closed_value(*successors(f, x, y), y)


def successors(f: ValueFunction, x: Scalar, y: Scalar) -> tuple[Scalar, Scalar]:
    """A and B: the opponent's chances after showing a card, and after doubting a bluff."""
    return f(y - 1, x), f(y, x - 1)


def guess_chance(y: Scalar) -> Scalar:
    """The chance that a card picked from the y + 1 unseen ones is the face-down card."""
    return (Fraction(1) if isinstance(y, int) else 1) / (y + 1)


def stage_matrix(A: Scalar, B: Scalar, y: Scalar) -> list[list[Scalar]]:
    miss = guess_chance(y)
    hit = y * miss * (1 - A)
    return [[hit, hit + miss], [1, 1 - B]]


def closed_value(A: Scalar, B: Scalar, y: Scalar) -> Scalar:
    # A and B occur once each, so interval arithmetic loses nothing here.
    return 1 - (1 + y * A) / (y + 1 + 1 / B)


def closed_bluff(A: Scalar, B: Scalar, y: Scalar) -> Scalar:
    """How often the mover names a card of their own."""
    return 1 / (1 + (y + 1) * B)


def closed_call(A: Scalar, B: Scalar, y: Scalar) -> Scalar:
    """How often an opponent who does not hold the named card believes it, and guesses it."""
    return 1 - (1 + y * A) / (1 + (y + 1) * B)


def formula_for(of: str) -> Callable[[Scalar, Scalar, Scalar], Scalar]:
    """The closed form of the value, the bluff or the call."""
    return {"value": closed_value, "bluff": closed_bluff, "call": closed_call}[of]
