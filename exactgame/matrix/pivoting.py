"""Two pivot rules that go on from any basis: a quick one, and one that cannot fail."""

import random

from flint import fmpq, fmpz

from exactgame.matrix.tableau import Tableau
from exactgame.progress import Progress, silent


def self_dual(tableau: Tableau, progress: Progress = silent) -> bool:
    """Dantzig's parametric self-dual method. Return whether it reached an optimal basis.

    Adding μ times a positive slope to each level and cost makes any basis optimal for large μ.
    Each pivot lets μ fall further. A basis is optimal on one interval of μ, so none comes back
    while μ falls; where it does not, at a tie or through rounding, the method stops.
    """
    m, n, noise = tableau.height, tableau.width, tableau.noise
    _draw_slopes(tableau)
    previous, pivots = None, 0
    while True:
        levels = list(zip(tableau.column(n)[:m], tableau.column(n + 1), strict=False))
        costs = list(zip(tableau.line(m)[:n], tableau.line(m + 1), strict=False))
        wrong = [
            (base, slope, k) for k, (base, slope) in enumerate(levels + costs) if base < -noise
        ]
        if not wrong or any(slope <= 0 for _, slope, _ in wrong):
            return not wrong
        mu, k = max((fmpq(-base, slope), k) for base, slope, k in wrong)
        if k < m:
            partner = _first_to_zero(costs, [-cell for cell in tableau.line(k)], mu, noise)
        else:
            partner = _first_to_zero(levels, tableau.column(k - m), mu, noise)
        if partner is None or (previous is not None and mu >= previous):
            return False
        tableau.pivot(*((k, partner) if k < m else (partner, k - m)))
        previous, pivots = mu, pivots + 1
        progress("pivoting", pivots, 0)


def _draw_slopes(tableau: Tableau) -> None:
    """Irregular, so that ties are rare, but the same in every run."""
    m, n, draw = tableau.height, tableau.width, random.Random(0).getrandbits
    for place in [(i, n + 1) for i in range(m)] + [(m + 1, j) for j in range(n)]:
        tableau.cells[place] = tableau.denominator * ((1 << 20) + draw(20))


def _first_to_zero(
    amounts: list[tuple[fmpz, fmpz]], rates: list[fmpz], mu: fmpq, noise: fmpz
) -> int | None:
    """The ratio test: which amount, base + μ · slope, runs out first at its rate."""
    p, q = mu.p, mu.q
    ratios = (
        (fmpq(base * q + slope * p, rate), k)
        for k, ((base, slope), rate) in enumerate(zip(amounts, rates, strict=False))
        if rate > noise
    )
    return min(ratios, default=(None, None))[1]


def criss_cross(tableau: Tableau) -> None:
    """Terlaky's least-index rule, which in exact arithmetic ends at an optimum from any basis."""
    m, n, basic, nonbasic = tableau.height, tableau.width, tableau.basic, tableau.nonbasic
    while True:
        amounts = tableau.column(n)[:m] + tableau.line(m)[:n]
        wrong = [(variable, k) for k, variable in enumerate(basic + nonbasic) if amounts[k] < 0]
        if not wrong:
            return
        _, k = min(wrong)
        # Without a partner the programme would be infeasible or unbounded, and no game is.
        if k < m:
            _, j = min((nonbasic[j], j) for j in range(n) if tableau.cells[k, j] < 0)
            tableau.pivot(k, j)
        else:
            _, i = min((basic[i], i) for i in range(m) if tableau.cells[i, k - m] > 0)
            tableau.pivot(i, k - m)
