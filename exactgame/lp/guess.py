"""A sparse programme in floats, for HiGHS to guess its optimal basis."""

from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from exactgame.lp.highs import FloatProgram, final_basis
from exactgame.lp.program import Basis, LinearProgram, Sparse


def guess_basis(program: LinearProgram) -> Basis | None:
    """The entries must be scaled to lie near 1, or below."""
    rows, m, n = program.rows, len(program.rows), program.width
    floats = FloatProgram(
        costs=-_dense(program.objective, n),
        least=np.zeros(n),
        lower=np.full(m, -np.inf),
        upper=_dense(program.limits, m),
        starts=np.fromiter(accumulate(map(len, rows), initial=0), np.int32, count=m),
        places=np.fromiter(chain.from_iterable(rows), np.int32),
        entries=np.array([int(a.p) / int(a.q) for row in rows for a in row.values()]),
    )
    return final_basis(floats)


def _dense(vector: Sparse, length: int) -> NDArray[np.float64]:
    dense = np.zeros(length)
    dense[list(vector)] = [int(entry.p) / int(entry.q) for entry in vector.values()]
    return dense
