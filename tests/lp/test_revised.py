import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given
from hypothesis import strategies as st

from exactgame.lp import revised
from exactgame.lp.elimination import Factors
from exactgame.lp.optimum import _rounded_pivoting
from exactgame.lp.pivoting import criss_cross, self_dual
from exactgame.lp.program import Basis, LinearProgram
from exactgame.lp.revised import SparseTableau, Vertex
from exactgame.progress import silent

GENERATORS = st.randoms(use_true_random=True)


def sparse(generator, length, entries=(0, 0, 0, 1, 1, -1, 2)):
    drawn = (generator.choice(entries) for _ in range(length))
    return {k: fmpq(entry, 3) for k, entry in enumerate(drawn) if entry}


def dot(first, second):
    return sum(entry * second.get(k, 0) for k, entry in first.items())


@given(st.integers(1, 9), GENERATORS)
def test_factors_find_the_rank_and_solve_both_ways(size, generator):
    rows = [sparse(generator, size) for _ in range(size)]
    factors = Factors({i: dict(row) for i, row in enumerate(rows)}, fmpq(0))
    dense = fmpq_mat([[row.get(j, 0) for j in range(size)] for row in rows])
    assert len(factors.rows) == len(factors.columns) == dense.rank()
    right = sparse(generator, size)
    z, y = factors.solve(right), factors.solve_transposed(right)
    assert z.keys() <= factors.columns
    assert y.keys() <= factors.rows
    assert all(dot(rows[i], z) == right.get(i, 0) for i in factors.rows)
    for j in factors.columns:
        assert sum(y[i] * dense[i, j] for i in y) == right.get(j, 0)


def start(generator):
    """A feasible, bounded programme full of ties, and any basis, even a singular one."""
    m, n = generator.randint(1, 7), generator.randint(1, 7)
    rows = [sparse(generator, n) for _ in range(m - 1)] + [sparse(generator, n, (1, 2))]
    program = LinearProgram(rows, n, sparse(generator, m, (0, 1, 2)), sparse(generator, n))
    size = generator.randint(0, min(m, n))
    return program, Basis(*(tuple(sorted(generator.sample(range(k), size))) for k in (m, n)))


def assert_optimal(program, basis):
    """By duality: both solutions are feasible, and worth the same."""
    vertex = Vertex(program, basis)
    z, y = vertex.primal(), vertex.dual()
    assert all(entry >= 0 for entry in [*z.values(), *y.values()])
    assert all(dot(row, z) <= program.limits.get(i, 0) for i, row in enumerate(program.rows))
    for j, column in enumerate(program.columns):
        assert dot(column, y) >= program.objective.get(j, 0)
    assert dot(program.objective, z) == dot(program.limits, y)


@pytest.mark.parametrize("rule", [self_dual, criss_cross])
@pytest.mark.parametrize("pivots_per_factoring", [2, 30])
@given(generator=GENERATORS)
def test_both_rules_reach_an_optimum_from_any_basis(rule, pivots_per_factoring, generator):
    program, basis = start(generator)
    tableau = SparseTableau(program, Vertex(program, basis))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(revised, "_PIVOTS_PER_FACTORING", pivots_per_factoring)
        rule(tableau)
    assert_optimal(program, tableau.basis)


@given(GENERATORS)
def test_pivoting_in_decimals_is_not_misled_by_its_own_noise(generator):
    program, basis = start(generator)
    basis, looks_optimal = _rounded_pivoting(program, basis, 40, silent)
    assert looks_optimal
    assert_optimal(program, basis)
