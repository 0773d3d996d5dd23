import pytest
from flint import fmpq
from hypothesis import assume, given
from hypothesis import strategies as st

from exactgame.checkers.matrix import guarantees
from exactgame.lp import pivoting
from exactgame.lp.pivoting import criss_cross, self_dual
from exactgame.lp.program import Basis
from exactgame.matrix.basis import equalise
from exactgame.matrix.tableau import ExactTableau, RoundedTableau


@st.composite
def starts(draw):
    """A game full of ties, and any basis: infeasible or singular as often as not."""
    m, n, generator = draw(st.integers(1, 7)), draw(st.integers(1, 7)), draw(st.randoms())
    rows = [[fmpq(generator.randint(-1, 1)) for _ in range(n)] for _ in range(m)]
    size = generator.randint(1, min(m, n))
    return rows, Basis(*(tuple(sorted(generator.sample(range(k), size))) for k in (m, n)))


def assert_optimal(rows, tableau):
    value, row, column = equalise(rows, tableau.basis)
    assert guarantees(rows, row, column) == (value, value)
    # The tableau's own account of the value, against the linear solve's.
    assert tableau.cells[len(rows), len(rows[0])] == -value * tableau.denominator


@given(starts())
def test_criss_cross_reaches_an_optimum_and_repeats_no_basis(start):
    tableau = ExactTableau(*start)
    pivot, seen = tableau.pivot, {tableau.basis}

    def watched(i, j):
        pivot(i, j)
        assert tableau.basis not in seen
        seen.add(tableau.basis)

    tableau.pivot = watched
    criss_cross(tableau)
    assert_optimal(start[0], tableau)


@given(starts())
def test_self_dual_reaches_an_optimum(start):
    tableau = ExactTableau(*start)
    assert self_dual(tableau)
    assert_optimal(start[0], tableau)


@given(starts())
def test_rounded_pivoting_is_not_misled_by_its_own_noise(start):
    rows, basis = start
    assume(max(map(min, rows)) < min(map(max, zip(*rows, strict=True))))
    tableau = RoundedTableau([[entry / 3 for entry in line] for line in rows], basis, 128)
    assert self_dual(tableau)
    value, row, column = equalise(rows, tableau.basis)
    assert guarantees(rows, row, column) == (value, value)


def test_self_dual_stops_at_a_tie_and_criss_cross_goes_on(monkeypatch):
    monkeypatch.setattr(pivoting.random.Random, "getrandbits", lambda self, bits: 0)
    rows = [[fmpq(i == j) for j in range(5)] for i in range(5)]
    tableau = ExactTableau(rows, Basis((0,), (0,)))
    assert not self_dual(tableau)
    criss_cross(tableau)
    assert_optimal(rows, tableau)


def unfinished(size):
    """The identity game at its first corner, where each other column has a negative cost."""
    rows = [[fmpq(i == j) for j in range(size)] for i in range(size)]
    return ExactTableau(rows, Basis((0,), (0,)))


@pytest.mark.parametrize("slope", [0, -1])
def test_self_dual_stops_where_rounding_has_spoilt_a_slope(monkeypatch, slope):
    tableau = unfinished(3)
    pivoting._draw_slopes(tableau)
    tableau.cells[4, 1] = slope
    monkeypatch.setattr(pivoting, "_draw_slopes", lambda tableau: None)
    tableau.pivot = lambda i, j: pytest.fail("it went on")
    assert not self_dual(tableau)


def test_self_dual_stops_where_rounding_has_made_mu_rise():
    tableau, pivots = unfinished(2), []

    def worsen(i, j):
        assert not pivots, "it went on"
        pivots.append((i, j))
        tableau.cells[2, 1] *= 2  # the one negative cost

    tableau.pivot = worsen
    assert not self_dual(tableau)
    assert pivots


@pytest.mark.parametrize("basis", [Basis((1,), (2,)), Basis((0, 2), (0, 2))])
def test_a_tableau_begins_at_a_regular_basis(basis):
    rows = [[fmpq(i == j) for j in range(3)] for i in range(3)]
    assert ExactTableau(rows, basis).basis == basis
