"""The fixed sample of the contest's range on which a solver is tried."""

from itertools import product

from exactgame.guess_it.limits import CONTEST_MAX
from exactgame.states import Selection, state_order

_SMALL = 12  # a mistake in the recurrence shows here, where it can be followed by hand
_LANDMARKS = (0, 1, 2, 3, 30, 100, 500, 999, CONTEST_MAX)
_SCATTERED = 40


def contest_sample(least: int = 0) -> Selection:
    """Of the states with at least `least` cards in each hand."""
    sample = {*product(range(_SMALL + 1), repeat=2), *product(_LANDMARKS, repeat=2)}
    # Either side of a power of two, where a table or an integer type may be one too small.
    for size in (16, 32, 64, 128, 256, 512):
        sample |= {(size - 1, size), (size, size - 1), (size, size)}
    # A lattice with the golden ratio for its slope spreads evenly over the square.
    sample |= {(25 * step - 12, 619 * step % CONTEST_MAX) for step in range(1, _SCATTERED + 1)}
    listed = sorted((state for state in sample if min(state) >= least), key=state_order)
    return Selection((CONTEST_MAX, CONTEST_MAX), least, tuple(listed), is_default=True)
