"""HiGHS guesses an optimal basis in floating point. Nothing rests on the guess being right."""

import highspy
import numpy as np

from exactgame.checkers.matrix import Payoffs
from exactgame.matrix.basis import Basis
from exactgame.matrix.scaling import fixed_point

_BITS, _HEADROOM = 42, 20  # together they fit an int64
_OPTIONS: dict[str, bool | float | str] = {
    "output_flag": False,
    "solver": "simplex",
    "presolve": "off",  # a dense matrix leaves it nothing to do
    "simplex_scale_strategy": 0,  # `fixed_point` has done that
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}
_PIVOTS_PER_STRATEGY = 50


def guess_basis(rows: Payoffs) -> Basis | None:
    """Where HiGHS ends on the programme of `tableau`, if that is a basis of the game at all."""
    m, n = len(rows), len(rows[0])
    scaled = fixed_point(rows, bits=_BITS, headroom=_HEADROOM)
    payoffs = np.array([list(map(int, line)) for line in scaled]) / 2.0**_BITS
    matrix = np.block([[payoffs, np.full((m, 1), -1.0)], [np.ones(n), np.zeros(1)]])

    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, setting in _OPTIONS.items():
        highs.setOptionValue(name, setting)
    highs.setOptionValue("simplex_iteration_limit", _PIVOTS_PER_STRATEGY * (m + n))
    highs.addVars(n + 1, np.append(np.zeros(n), -np.inf), np.full(n + 1, np.inf))
    highs.changeColCost(n, 1)
    lower, upper = np.append(np.full(m, -np.inf), 1), np.append(np.zeros(m), 1)
    starts = np.arange(0, matrix.size, n + 1, dtype=np.int32)
    places = np.tile(np.arange(n + 1, dtype=np.int32), m + 1)
    highs.addRows(m + 1, lower, upper, matrix.size, starts, places, matrix.ravel())
    highs.run()

    found, basic = highs.getBasis(), highspy.HighsBasisStatus.kBasic
    tight = tuple(i for i, status in enumerate(found.row_status[:m]) if status != basic)
    played = tuple(j for j, status in enumerate(found.col_status[:n]) if status == basic)
    return Basis(tight, played) if len(tight) == len(played) > 0 else None
