"""A sparse linear programme, and the bases that name its vertices."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, getcontext
from functools import cached_property
from typing import NamedTuple, TypeAlias

from flint import fmpq

from exactgame.numbers.rational import Scalar

Sparse: TypeAlias = dict[int, Scalar]  # a vector, in which a missing entry is 0

_EXACTLY_ZERO = fmpq(0)


class Basis(NamedTuple):
    """The rows that hold with equality, and as many columns that may be used, in rising order."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]

    @classmethod
    def of(cls, basic: Sequence[int], nonbasic: Sequence[int]) -> "Basis":
        """From a tableau's variables, which are numbered as in `LinearProgram`."""
        m = len(basic)
        rows = sorted(variable for variable in nonbasic if variable < m)
        return cls(tuple(rows), tuple(sorted(variable - m for variable in basic if variable >= m)))


@dataclass(frozen=True)
class LinearProgram:
    """Maximise objective · z, where rows · z + slack = limits, z ≥ 0 and slack ≥ 0.

    With m rows, variable i < m is the slack of row i, and variable m + j is z[j].
    """

    rows: Sequence[Sparse]
    width: int
    limits: Sparse
    objective: Sparse
    noise: Scalar = _EXACTLY_ZERO  # a number no larger than this counts as zero

    @cached_property
    def columns(self) -> list[Sparse]:
        columns: list[Sparse] = [{} for _ in range(self.width)]
        for i, row in enumerate(self.rows):
            for j, entry in row.items():
                columns[j][i] = entry
        return columns

    def rounded(self) -> "LinearProgram":
        """In decimals of the current context's precision, half of which is left to rounding."""

        def decimals(vector: Sparse) -> Sparse:
            return {k: Decimal(int(entry.p)) / int(entry.q) for k, entry in vector.items()}

        rows, noise = list(map(decimals, self.rows)), Decimal(10) ** -(getcontext().prec // 2)
        return LinearProgram(
            rows, self.width, decimals(self.limits), decimals(self.objective), noise
        )


def subtract(vector: Sparse, factor: Scalar, other: Sparse) -> None:
    """Take factor · other from the vector, in place. Entries that become 0 stay in it."""
    factor = -factor
    for k, entry in other.items():
        if k in vector:
            vector[k] += factor * entry
        else:
            vector[k] = factor * entry


def without_zeros(vector: Sparse, noise: Scalar) -> Sparse:
    return {k: entry for k, entry in vector.items() if abs(entry) > noise}
