"""The steps of theorems 1 to 3. The pages in proofs/ put them together.

F(x, y, A, B) is the closed form at (x, y) if f(y-1, x) = A and f(y, x-1) = B.
"""

from exactgame.checkers.proof_step import Step

_INNER = "1 <= x, 1 <= y"
_ORDERED = f"{_INNER}, 0 < A <= B <= 1"
_UPWARDS = f"{_INNER}, 0 < A, A <= B"
_STAGE = "a, b, c, d = stage(x, y, A, B)"
_MIXED = f"{_STAGE}; v, ask, bluff, call, doubt = mixed(a, b, c, d)"

EQUILIBRIUM = (
    Step(
        "no-cards-opposite",
        given="0 <= x",
        claim="f(x, 0) == F(x, 0) == 1",
        certificate="0 <= x",
    ),
    Step(
        "no-cards-in-hand",
        given="1 <= y",
        claim="0 < f(0, y) == F(0, y) == 1/(y+1) <= 1/2",
        certificate="1 <= y",
    ),
    Step(
        "payoffs",
        given=_ORDERED,
        where=_STAGE,
        claim="a == y/(y+1)*(1-A), b == 1, c == a + 1/(y+1), d == 1 - B",
        certificate=_UPWARDS,
    ),
    Step(
        "closed-form",
        given=f"{_INNER}, 0 < A, 0 < B",
        claim="F(x, y, A, B) == 1 - (1 + y*A)/(y + 1 + 1/B)",
        certificate=f"{_INNER}, 0 < A, 0 < B",
    ),
    Step(
        "no-saddle",
        given=_ORDERED,
        where=_STAGE,
        claim="a < b, a < c, d < b, d < c",
        certificate=_UPWARDS,
    ),
    Step(
        "fully-mixed",
        given=_ORDERED,
        where=_MIXED,
        claim="0 < ask, 0 < bluff, 0 < call, 0 < doubt, ask + bluff == call + doubt == 1",
        certificate=_UPWARDS,
    ),
    Step(
        "indifference",
        given=f"{_ORDERED}, 0 <= p <= 1, 0 <= q <= 1",
        where=f"{_MIXED}; U = p*(q*a + (1-q)*c) + (1-p)*(q*b + (1-q)*d)",
        claim="U == v - (b - a + c - d)*(p - ask)*(q - call)",
        certificate=f"{_UPWARDS}, 0 <= p, 0 <= q",
    ),
    Step(
        "equals-closed-form",
        given=_ORDERED,
        where=_MIXED,
        claim="v == F(x, y, A, B), bluff == closed_bluff(A, B, y), call == closed_call(A, B, y)",
        certificate=_UPWARDS,
    ),
    Step(
        "value-range",
        given=_ORDERED,
        claim="0 < F(x, y, A, B) < 1",
        certificate=f"{_INNER}, 0 < A <= 1, A <= B <= 1",
    ),
    Step(
        "diagonal-edge",
        given="1 <= y, 0 < A <= 1",
        claim="f(0, y+1) <= F(1, y, A, f(y, 0))",
        certificate="1 <= y, 0 < A <= 1",
    ),
    Step(
        "diagonal",
        given="1 <= x, 2 <= y, 0 < P <= A <= B",
        claim="F(x, y, A, B) <= F(x+1, y-1, P, A)",
        certificate="1 <= x, 2 <= y, 0 < P, P <= A, A <= B",
    ),
)

GUESSING = (
    Step(
        "upper-bound",
        given=f"{_INNER}, 1/(x+1) <= A, 1/x <= B",
        claim="F(x, y, A, B) <= x/(x+1)",
        certificate=f"{_INNER}, 1/(x+1) <= A, 1/x <= B",
    ),
    Step(
        "lower-bound-one-card",
        given="1 <= x, 0 < B <= 1",
        claim="1/2 <= F(x, 1, f(0, x), B)",
        certificate="1 <= x, 0 < B <= 1",
    ),
    Step(
        "lower-bound",
        given="1 <= x, 2 <= y, 0 < A <= (y-1)/y, 0 < B <= 1",
        claim="1/(y+1) <= F(x, y, A, B)",
        certificate="1 <= x, 2 <= y, 0 < A <= (y-1)/y, 0 < B <= 1",
    ),
)

PASSING = (
    Step(
        "rising",
        given=f"{_INNER}, 0 < P <= A, 0 < Q <= B",
        claim="F(x, y, A, B) <= F(x+1, y, P, Q)",
        certificate=f"{_INNER}, 0 < P, P <= A, 0 < Q, Q <= B",
    ),
    Step(
        "falling-edge",
        given="1 <= y",
        claim="f(0, y+1) <= f(0, y)",
        certificate="1 <= y",
    ),
    Step(
        "falling-inputs",
        given="1 <= x, 2 <= y, 0 < P <= A, 0 < Q <= B",
        claim="F(x, y-1, A, B) <= F(x, y-1, P, Q)",
        certificate="1 <= x, 2 <= y, 0 < P, P <= A, 0 < Q, Q <= B",
    ),
    Step(
        "falling-average",
        given="1 <= x, 2 <= y, 0 < A, 0 < B",
        where="w = 1/(y + 1 + 1/B)",
        claim="0 < w < 1, F(x, y, A, B) == w*(1-A) + (1-w)*F(x, y-1, A, B)",
        certificate="1 <= x, 2 <= y, 0 < A, 0 < B",
    ),
    Step(
        "passing-to-the-favourite",
        given=f"{_INNER}, 1/2 <= C, 0 < A <= C, 0 < B <= 1",
        claim="1 - C <= F(x, y, A, B)",
        certificate=f"{_INNER}, 1/2 <= C, 0 < A <= C, 0 < B <= 1",
    ),
    Step(
        "someone-is-favourite",
        given=f"{_INNER}, 0 < A <= C <= 1/2, 0 < B <= 1",
        claim="1/2 <= F(x, y, A, B)",
        certificate=f"{_INNER}, 0 < A <= 1/2, 0 < B <= 1",
    ),
)
