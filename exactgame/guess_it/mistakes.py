"""The mistakes that solvers of the card game are known to make."""

import numpy as np
from numpy.typing import NDArray

from exactgame.guess_it.definition import closed_value, stage_matrix
from exactgame.numbers.balls import Floats
from exactgame.values.mistakes import ENOUGH_WITNESSES, Evidence


def spreading_mistakes(evidence: Evidence) -> list[str]:
    """Mistakes that carry on to larger states.

    Each answer is tested against the step from the solver's own two successors, A and B.
    """
    x, y = evidence.states.T
    answer_at = dict(
        zip(map(tuple, evidence.states.tolist()), evidence.answers.tolist(), strict=True)
    )
    A, B = (
        np.array([answer_at.get(state, np.nan) for state in zip(*pair, strict=True)])
        for pair in ((y - 1, x), (y, x - 1))
    )
    inner, witnesses = (x > 0) & (y > 0), evidence.witnesses

    def follows(step: Floats, rows: NDArray[np.bool_]) -> bool:
        return bool((abs(evidence.answers - step)[rows] <= 3 * evidence.blur).all())

    (called, doubted), (_, bluffed) = stage_matrix(A, B, y)
    if not (witnesses & ~inner).any():
        tested = inner & ~np.isnan(A)
        # Three ways to leave bluffs out: the opponent always calls, or never does, or the mover
        # takes the better of asking and guessing at once.
        variants = (called, doubted, np.maximum(called, 1 / (y + 1)))
        if (tested & witnesses).sum() >= ENOUGH_WITNESSES and any(
            follows(variant, tested) for variant in variants
        ):
            return [
                "No bluffing: the answers are those of a mover who always asks honestly. "
                "Naming one's own card is the stage game's second row."
            ]
        return []
    spread = inner & witnesses
    tested = spread & ~np.isnan(A + B)
    # With wrong edges a saddle point may arise, which a solver may or may not look for.
    mixed: Floats = closed_value(A, B, y)
    steps = (mixed, np.where(np.greater_equal(bluffed, doubted), bluffed, mixed))
    if tested.any() == spread.any() and any(follows(step, tested) for step in steps):
        return [_wrong_edges(evidence.states[witnesses & ~inner], spreads=bool(spread.any()))]
    return []


def _wrong_edges(states: NDArray[np.int64], *, spreads: bool) -> str:
    x, y = states.T
    rules = {
        "f(x, 0) is 1": ((x > 0) & (y == 0)).any(),
        "f(0, y) is 1/(y+1)": (y > 0).any(),
    }
    broken = " and ".join(rule for rule, is_broken in rules.items() if is_broken)
    rest = " The other wrong answers follow from the wrong edge." if spreads else ""
    return f"A wrong edge case: {broken or 'f(0, 0) is 1'}.{rest}"
