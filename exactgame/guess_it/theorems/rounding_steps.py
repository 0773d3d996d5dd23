"""The steps of theorem 4, written out from the roundings that the float solver makes.

Ac and Bc are the computed A and B. A rounding multiplies by 1 + e, with |e| ≤ u.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exactgame.checkers.proof_step import Step
from exactgame.errors import UndecidedError
from exactgame.guess_it import float_solver
from exactgame.guess_it.theorems.tracing import trace

ERROR_PER_CARD = 64
"""The error at (x, y) is at most this many units of roundoff, times x + y."""


class Estimate(NamedTuple):
    """A computed number lies within `error` of `target`."""

    target: str
    error: str


_HIT = "y/(y+1)*(1-Ac)"
_SPREAD = "(Bc + 1/(y+1))"

ESTIMATES = {
    "w1": Estimate("y/(y+1)", "u"),
    "w2": Estimate("1 - Ac", "u"),
    "w3": Estimate(_HIT, "4*u"),
    "w4": Estimate("1/(y+1)", "u"),
    "w5": Estimate(f"{_HIT} + 1/(y+1)", "7*u"),
    "w6": Estimate("1 - Bc", "u"),
    "w7": Estimate("-Bc", "3*u"),
    "w8": Estimate("-1/(y+1)", "12*u"),
    "w9": Estimate(f"1 - {_SPREAD}", "15*u"),
    "w10": Estimate(f"-{_SPREAD}", "17*u"),
    # The probability p. Its error may be large, so later targets are in terms of p as computed.
    "w11": Estimate(f"Bc/{_SPREAD}", f"22*u/{_SPREAD}"),
    "w12": Estimate(f"w11*{_HIT}", "6*u"),
    "w13": Estimate("1 - w11", "2*u"),
    "w14": Estimate("1 - w11", "4*u"),
    "w15": Estimate(f"w11*{_HIT} + 1 - w11", "12*u"),
}

_CARDS = "1 <= x <= N, 1 <= y <= N"
_INPUTS = {"Ac": "0 < Ac <= 5/4", "Bc": "0 < Bc <= 5/4"}
_ROUNDOFF = "-u <= e <= u"
_INHERITED = f"0 <= E <= {ERROR_PER_CARD}*u*2*N"

_INPUT_RANGE = f"{_CARDS}, {_INHERITED}, 1/(x+1) <= A <= 1, A - E <= Ac <= A + E"
_INPUT_ORDER = f"1 <= y <= N, {_INHERITED}, 0 < A, A <= B, A - E <= Ac <= A + E, B - E <= Bc"
_PROPAGATION = "1 <= x, 1 <= y, 0 < A, A <= B, 0 < Ac, 0 < Bc"
_WEIGHTS = "s = y*Bc/(1 + (y+1)*Bc); t = (1 + y*A)/(1 + (y+1)*B)/(1 + (y+1)*Bc)"

_FIXED = (
    Step("input-range", _INPUT_RANGE, _INPUTS["Ac"], certificate=_INPUT_RANGE),
    Step("input-order", _INPUT_ORDER, "Ac <= Bc + 1/(y+1)", certificate=_INPUT_ORDER),
    Step(
        "inherited-error",
        given=_PROPAGATION,
        where=_WEIGHTS,
        claim="F(x, y, Ac, Bc) - F(x, y, A, B) == s*(A - Ac) + t*(B - Bc)",
        certificate=_PROPAGATION,
    ),
    Step(
        "weights",
        given=_PROPAGATION,
        where=_WEIGHTS,
        claim="0 <= s, 0 <= t, s + t <= 1",
        certificate=_PROPAGATION,
    ),
    Step(
        "contest-range",
        given="0 <= x <= 1000, 0 <= y <= 1000",
        claim=f"{ERROR_PER_CARD}*u*(x + y) < 15/1000000000000",
        certificate="0 <= x <= 1000, 0 <= y <= 1000",
    ),
)


def rounding_steps() -> Iterator[Step]:
    yield from _FIXED
    yield _edge_step()
    operations, result = trace(float_solver.float_step, "Ac", "Bc", "y")
    _expect_roundings("float_step", len(operations), len(ESTIMATES))
    for name, operation in operations.items():
        target, error = ESTIMATES[name]
        claim = f"-{error} <= ({operation})*(1 + e) - ({target}) <= {error}"
        given = ", ".join(["1 <= y <= N", _ROUNDOFF, *_known_about(claim, _INPUTS)])
        yield Step(f"rounding-{name}", given, claim, certificate=given)
    error = f"{ERROR_PER_CARD}*u"
    claim = f"-{error} <= {result} - F(x, y, Ac, Bc) <= {error}"
    inputs = {"Bc": "0 < Bc", "Ac": "0 < Ac <= Bc + 1/(y+1)"}
    given = ", ".join(["1 <= x, 1 <= y", *_known_about(claim, inputs)])
    yield Step("own-error", given, claim, certificate=given)


def _edge_step() -> Step:
    operations, result = trace(float_solver.float_edge, "y")
    _expect_roundings("float_edge", len(operations), 1)
    given = f"1 <= y <= N, {_ROUNDOFF}"
    return Step(
        "edge-error",
        given,
        where=f"w1 = ({operations['w1']})*(1 + e)",
        claim=f"-u <= {result} - f(0, y) <= u",
        certificate=given,
    )


def _expect_roundings(function: str, found: int, expected: int) -> None:
    if found != expected:
        raise UndecidedError(f"{function} rounds {found} times, and the proof follows {expected}")


def _known_about(claim: str, inputs: dict[str, str]) -> list[str]:
    """The bounds on each number that the claim depends on, in the order of computation."""
    bounds = inputs | {
        name: f"{target} - {error} <= {name} <= {target} + {error}"
        for name, (target, error) in ESTIMATES.items()
    }
    needed: list[str] = []
    for name, bound in reversed(bounds.items()):
        if any(name in re.findall(r"\w+", text) for text in (claim, *needed)):
            needed.insert(0, bound)
    return needed
