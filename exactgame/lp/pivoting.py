"""Two pivot rules that go on from any basis: a quick one, and one that cannot fail.

Both need a programme that has an optimum, as that of every game does.
"""

import random
from collections.abc import Sequence
from typing import Protocol, TypeAlias

from exactgame.numbers.rational import Scalar
from exactgame.progress import Progress, silent

_Amounts: TypeAlias = Sequence[tuple[Scalar, Scalar]]  # each a base and a slope


class Tableau(Protocol):
    """basic[i] = level[i] − Σ cell[i, j] · nonbasic[j], up to one positive factor.

    Raising nonbasic[j] worsens the objective at the rate cost[j]. So the basis is optimal when no
    level and no cost is negative.
    """

    basic: list[int]
    nonbasic: list[int]
    noise: Scalar  # a cell no larger than this counts as zero

    def ratio(self, above: Scalar, below: Scalar, /) -> Scalar: ...

    def levels(self) -> _Amounts: ...

    def costs(self) -> _Amounts: ...

    def set_slopes(self, slopes: list[int]) -> None:
        """Give each level, then each cost, a slope. Pivots change it as they change the base."""

    def line(self, i: int) -> Sequence[Scalar]: ...

    def column(self, j: int) -> Sequence[Scalar]: ...

    def pivot(self, i: int, j: int) -> None:
        """Exchange basic[i] and nonbasic[j]."""


def self_dual(tableau: Tableau, progress: Progress = silent) -> bool:
    """Dantzig's parametric self-dual method. Return whether it reached an optimal basis.

    Adding μ times a positive slope to each level and cost makes any basis optimal for large μ.
    Each pivot lets μ fall further. A basis is optimal on one interval of μ, so none comes back
    while μ falls. If a tie or rounding keeps μ from falling, the method gives up.
    """
    m, least = len(tableau.basic), -tableau.noise
    _draw_slopes(tableau)
    previous, pivots = None, 0
    while True:
        levels, costs = tableau.levels(), tableau.costs()
        wrong = [
            (base, slope, k) for k, (base, slope) in enumerate([*levels, *costs]) if base < least
        ]
        if not wrong or any(slope <= 0 for _, slope, _ in wrong):
            return not wrong
        mu, k, p, q = max(
            (tableau.ratio(-base, slope), k, -base, slope) for base, slope, k in wrong
        )
        if k < m:
            partner = _first_to_zero(tableau, costs, [-cell for cell in tableau.line(k)], p, q)
        else:
            partner = _first_to_zero(tableau, levels, tableau.column(k - m), p, q)
        if partner is None or (previous is not None and mu >= previous):
            return False
        tableau.pivot(*((k, partner) if k < m else (partner, k - m)))
        previous, pivots = mu, pivots + 1
        progress("pivoting", pivots, 0)


def _draw_slopes(tableau: Tableau) -> None:
    """Irregular and long enough to make ties rare, but the same in every run."""
    count, draw = len(tableau.basic) + len(tableau.nonbasic), random.Random(0).getrandbits
    bits = max(20, 3 * count.bit_length())
    tableau.set_slopes([(1 << bits) + draw(bits) for _ in range(count)])


def _first_to_zero(
    tableau: Tableau, amounts: _Amounts, rates: Sequence[Scalar], p: Scalar, q: Scalar
) -> int | None:
    """The ratio test: which amount, base + μ · slope, runs out first at its rate, at μ = p/q."""
    ratio, noise = tableau.ratio, tableau.noise
    ratios = (
        (ratio(base * q + slope * p, rate), k)
        for k, ((base, slope), rate) in enumerate(zip(amounts, rates, strict=False))
        if rate > noise
    )
    return min(ratios, default=(None, None))[1]


def criss_cross(tableau: Tableau, progress: Progress = silent) -> None:
    """Terlaky's least-index rule, which in exact arithmetic ends at an optimum from any basis."""
    m, basic, nonbasic, pivots = len(tableau.basic), tableau.basic, tableau.nonbasic, 0
    while True:
        amounts = [*tableau.levels(), *tableau.costs()]
        wrong = [(variable, k) for k, variable in enumerate(basic + nonbasic) if amounts[k][0] < 0]
        if not wrong:
            return
        _, k = min(wrong)
        # There is always a partner, or else the programme would have no optimum.
        if k < m:
            line = tableau.line(k)
            _, j = min((variable, j) for j, variable in enumerate(nonbasic) if line[j] < 0)
            tableau.pivot(k, j)
        else:
            column = tableau.column(k - m)
            _, i = min((variable, i) for i, variable in enumerate(basic) if column[i] > 0)
            tableau.pivot(i, k - m)
        progress("pivoting", pivots := pivots + 1, 0)
