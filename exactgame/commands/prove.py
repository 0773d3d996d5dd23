"""`prove`: the algebra of the card game's theorems."""

from exactgame.guess_it.theorems.prove import ProofReport, check_theorems
from exactgame.progress import Progress, silent


def prove(*, progress: Progress = silent) -> ProofReport:
    """Check every algebraic step of the theorems, on expressions that come from the code."""
    return check_theorems(progress)
