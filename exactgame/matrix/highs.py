"""A matrix game's programme in floats, for HiGHS to guess which rows and columns are played."""

import numpy as np

from exactgame.checkers.matrix import Payoffs
from exactgame.lp.highs import FloatProgram, final_basis
from exactgame.lp.program import Basis
from exactgame.matrix.pure import PureBounds
from exactgame.matrix.scaling import in_whole_units

_BITS, _HEADROOM = 42, 20  # together they fit an int64
_OPTIONS: dict[str, float | str] = {
    "presolve": "off",  # a dense matrix leaves it nothing to do
    "simplex_scale_strategy": 0,  # `in_whole_units` has scaled the entries
}


def guess_basis(rows: Payoffs, bounds: PureBounds) -> Basis | None:
    """Where HiGHS ends on the programme in tableau.py, if that is a basis of the game."""
    m, n = len(rows), len(rows[0])
    scaled = in_whole_units(rows, bounds, bits=_BITS, headroom=_HEADROOM)
    payoffs = np.array(scaled) / 2.0**_BITS
    matrix = np.block([[payoffs, np.full((m, 1), -1.0)], [np.ones(n), np.zeros(1)]])
    program = FloatProgram(
        costs=np.append(np.zeros(n), 1),
        least=np.append(np.zeros(n), -np.inf),
        lower=np.append(np.full(m, -np.inf), 1),
        upper=np.append(np.zeros(m), 1),
        starts=np.arange(0, matrix.size, n + 1, dtype=np.int32),
        places=np.tile(np.arange(n + 1, dtype=np.int32), m + 1),
        entries=matrix.ravel(),
    )
    if not (found := final_basis(program, **_OPTIONS)):
        return None
    # The last row and the last column are the sum of the chances, and the value.
    tight, played = tuple(i for i in found.rows if i < m), tuple(j for j in found.columns if j < n)
    return Basis(tight, played) if len(tight) == len(played) > 0 else None
