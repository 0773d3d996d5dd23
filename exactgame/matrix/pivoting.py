"""Two pivot rules that go on from any basis: a quick one, and one that cannot fail."""

import random
from collections.abc import Iterator

from flint import fmpq, fmpz

from exactgame.matrix.tableau import Tableau


def self_dual(tableau: Tableau) -> bool:
    """Dantzig's parametric self-dual method. Return whether it reached an optimal basis.

    Adding μ times a positive number to each level and cost makes any basis optimal for large μ.
    Each pivot lets μ fall further. A basis is optimal on one interval of μ, so none comes back
    while μ falls; where it does not, at a tie or through rounding, the method stops.
    """
    cells, m, n = tableau.cells, tableau.height, tableau.width
    weights = _weights(tableau.denominator)
    for line in cells:
        line.append(next(weights))
    cells.append([next(weights) for _ in cells[0]])
    previous = None
    while True:
        levels = [(line[n], line[n + 1]) for line in cells[:m]]
        costs = list(zip(cells[m][:n], cells[m + 1][:n], strict=True))
        wrong = [(k, pair) for k, pair in enumerate(levels + costs) if pair[0] < -tableau.noise]
        if not wrong or any(slope <= 0 for _, (_, slope) in wrong):
            return not wrong
        mu, k = max((fmpq(-base, slope), k) for k, (base, slope) in wrong)
        if k < m:
            i, j = k, _first_to_zero(costs, [-cell for cell in cells[k][:n]], mu, tableau.noise)
        else:
            i, j = _first_to_zero(levels, [c[k - m] for c in cells[:m]], mu, tableau.noise), k - m
        if i is None or j is None or (previous is not None and mu >= previous):
            return False
        tableau.pivot(i, j)
        previous = mu


def _weights(unit: fmpz) -> Iterator[fmpz]:
    """Irregular, so that ties are rare, but the same in every run."""
    generator = random.Random(0)
    while True:
        yield unit * ((1 << 20) + generator.getrandbits(20))


def _first_to_zero(
    amounts: list[tuple[fmpz, fmpz]], rates: list[fmpz], mu: fmpq, noise: fmpz
) -> int | None:
    """The ratio test: which amount, base + μ · slope, runs out first at its rate."""
    p, q = mu.p, mu.q
    ratios = (
        (fmpq(base * q + slope * p, rate), k)
        for k, ((base, slope), rate) in enumerate(zip(amounts, rates, strict=True))
        if rate > noise
    )
    return min(ratios, default=(None, None))[1]


def criss_cross(tableau: Tableau) -> None:
    """Terlaky's least-index rule, which in exact arithmetic ends at an optimum from any basis."""
    cells, m, n = tableau.cells, tableau.height, tableau.width
    while True:
        wrong = [(tableau.basic[i], i) for i in range(m) if cells[i][n] < 0]
        wrong += [(tableau.nonbasic[j], m + j) for j in range(n) if cells[m][j] < 0]
        if not wrong:
            return
        _, k = min(wrong)
        # Without a partner the programme would be infeasible or unbounded, and no game is.
        if k < m:
            _, j = min((tableau.nonbasic[j], j) for j in range(n) if cells[k][j] < 0)
            tableau.pivot(k, j)
        else:
            _, i = min((tableau.basic[i], i) for i in range(m) if cells[i][k - m] > 0)
            tableau.pivot(i, k - m)
