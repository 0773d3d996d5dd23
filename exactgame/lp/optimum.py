"""The way to a sparse programme's optimum: a guess, pivoting in long decimals, exact pivoting."""

import decimal
from collections.abc import Iterator

from exactgame.lp.pivoting import criss_cross, self_dual
from exactgame.lp.program import Basis, LinearProgram
from exactgame.lp.revised import SparseTableau, Vertex
from exactgame.progress import Progress, silent

_WORTH_HIGHS = 100  # rows and columns; fewer are pivoted in the time that importing HiGHS takes
_SPARE_DIGITS = 10
_PRECISIONS = (4, 16, 64)  # as multiples of the longest entry's digits and the spare ones


def vertices(
    program: LinearProgram, similar: LinearProgram, progress: Progress = silent
) -> Iterator[Vertex]:
    """Vertices to try, each found by starting from the one before. The last is always optimal.

    HiGHS is given `similar`, which has the same shape, and entries that suit floats.
    """
    vertex = Vertex(program, Basis((), ()))
    if len(program.rows) + program.width > _WORTH_HIGHS:
        from exactgame.lp.guess import guess_basis

        if guess := guess_basis(similar):
            yield (vertex := Vertex(program, guess))
        bits = max(entry.height_bits() for row in program.rows for entry in row.values())
        basis = vertex.basis
        for multiple in _PRECISIONS:
            digits = multiple * (bits // 3 + _SPARE_DIGITS)
            basis, looks_optimal = _rounded_pivoting(program, basis, digits, progress)
            if looks_optimal and basis != vertex.basis:
                yield (vertex := Vertex(program, basis))
    exact = SparseTableau(program, vertex)
    if not self_dual(exact, progress):
        criss_cross(exact, progress)
    yield Vertex(program, exact.basis)


def _rounded_pivoting(
    program: LinearProgram, start: Basis, digits: int, progress: Progress
) -> tuple[Basis, bool]:
    """Nearly tied payoffs make exact numbers thousands of digits long, and decimals stay short."""
    context = decimal.Context(
        digits, decimal.ROUND_HALF_EVEN, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=[]
    )
    with decimal.localcontext(context):
        rounded = program.rounded()
        tableau = SparseTableau(rounded, Vertex(rounded, start))
        looks_optimal = self_dual(tableau, progress)
        return tableau.basis, looks_optimal
