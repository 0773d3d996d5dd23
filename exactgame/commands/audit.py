"""`audit`: the card game's strategy against a best response under the raw rules."""

from exactgame.errors import LimitError
from exactgame.guess_it.limits import MAX_AUDITED, MAX_CARDS
from exactgame.guess_it.rules.audit import AuditReport, audit_hands
from exactgame.limits import whole_number
from exactgame.progress import Progress, silent


def audit(x: int, y: int, *, progress: Progress = silent) -> AuditReport:
    """Play the solver's strategy against an exact best response, in both seats.

    The first seat holds x cards and the second y.
    """
    x, y = whole_number("x", x, most=MAX_CARDS), whole_number("y", y, most=MAX_CARDS)
    if x and y and (x + 1) * (y + 1) > MAX_AUDITED:
        raise LimitError(
            f"({x}, {y}) is out of the audit's reach: (x + 1)(y + 1) can be at most {MAX_AUDITED}, "
            "unless a hand is empty.\nTry smaller hands, such as (10, 10), (2, 39) or (1, 59)."
        )
    return audit_hands(x, y, progress)
