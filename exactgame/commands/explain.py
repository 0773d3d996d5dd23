"""`explain`: a stage game and its solution, as steps that a lecture can follow."""

from exactgame.guess_it.lecture import Explanation, lecture
from exactgame.limits import DEFAULT_DIGITS, require_digits
from exactgame.progress import Progress, silent


def explain(*state: int, digits: int = DEFAULT_DIGITS, progress: Progress = silent) -> Explanation:
    """With no state, the stage game of every x, y ≥ 1; otherwise the one at (x, y)."""
    return lecture(state, require_digits(digits), progress)
