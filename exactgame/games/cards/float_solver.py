"""The usual contest solution, which assumes a mixed equilibrium at every state.

It is the subject of checks, never a source of truth.
"""

from exactgame.numbers.rational import Scalar


def float_edge(y: Scalar) -> Scalar:
    return 1 / (y + 1)


def float_step(A: Scalar, B: Scalar, y: Scalar) -> Scalar:
    """One state, in the precision of the arguments. The error theorem is about this very order."""
    a = y / (y + 1) * (1 - A)
    b = 1
    c = a + 1 / (y + 1)
    d = 1 - B
    p = (d - b) / (a - c + d - b)
    return p * a + (1 - p) * b
