"""`value --exact`: a state's whole fraction, unless it is predicted to be too long."""

from fractions import Fraction

from exactgame.errors import LimitError
from exactgame.guess_it.routes.long_fraction import long_fraction
from exactgame.guess_it.routes.size import predicted_size
from exactgame.limits import MAX_FRACTION_DIGITS
from exactgame.progress import Progress

_MAX_WORK_DIGITS = 2_000_000_000  # over all the fractions on the way: some minutes


def demanded_fraction(x: int, y: int, progress: Progress) -> Fraction:
    size = predicted_size(x, y)
    within_reach = size.digits <= MAX_FRACTION_DIGITS and size.work <= _MAX_WORK_DIGITS
    fraction = long_fraction(x, y, MAX_FRACTION_DIGITS, progress) if within_reach else None
    if fraction is None:
        amount = "more than" if size.is_lower_bound else "about"
        predicted = f"{size.digits:.1e}".replace("e+0", "e").replace("e+", "e")
        raise LimitError(
            f"the fraction f({x}, {y}) is predicted to have {amount} {predicted} digits; the "
            f"limits are {MAX_FRACTION_DIGITS:,}, and {_MAX_WORK_DIGITS:,} on the way to it.\n"
            "Drop --exact for as many proven decimals as you ask for with --digits."
        )
    return fraction
