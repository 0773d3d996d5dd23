"""Each way of solving x = Jx + b, on tangled systems whose solution is chosen first."""

import random
from functools import partial

import pytest
from flint import fmpq, fmpq_mat

from exactgame import LimitError
from exactgame.equations import elimination, floats
from exactgame.equations.elimination import Elimination, Field, PivotError, flint_core
from exactgame.equations.floats import float_solver


def tangled(size, number):
    pick = random.Random(size)
    rows = {
        k: {j: number(pick.randint(-9, 9)) / 100 for j in pick.sample(range(size), 10)}
        for k in range(size)
    }
    x = {k: number(pick.randint(-9, 9)) for k in rows}
    return rows, {k: x[k] - sum(a * x[j] for j, a in rows[k].items()) for k in rows}, x


@pytest.mark.parametrize(
    ("size", "field"), [(30, Field(bool)), (90, Field(bool, partial(flint_core, fmpq_mat)))]
)
def test_fractions(size, field):
    rows, constants, x = tangled(size, fmpq)
    assert Elimination(rows, field).solve(constants) == x


@pytest.mark.parametrize(("worth_scipy", "widest_band"), [(999, 0), (0, 0), (0, 999)])
def test_floats_by_a_dense_core_by_iteration_and_by_lu(monkeypatch, worth_scipy, widest_band):
    monkeypatch.setattr(floats, "_WORTH_SCIPY", worth_scipy)
    monkeypatch.setattr(floats, "_WIDEST_BAND", widest_band)
    rows, constants, x = tangled(400, float)
    solver = float_solver(rows)
    assert solver(constants) == pytest.approx(x, abs=1e-9)
    assert solver(dict.fromkeys(x, 0.0)) == dict.fromkeys(x, 0.0)


@pytest.mark.parametrize("worth_scipy", [0, 999])
@pytest.mark.parametrize("size", [3, 100])
def test_a_singular_system(monkeypatch, size, worth_scipy):
    monkeypatch.setattr(floats, "_WORTH_SCIPY", worth_scipy)
    with pytest.raises(PivotError):
        float_solver({k: dict.fromkeys(range(size), 1 / size) for k in range(size)})


def test_too_large_a_core_is_refused(monkeypatch):
    monkeypatch.setattr(elimination, "MOST_TANGLED_STATES", 50)
    monkeypatch.setattr(elimination, "_MOST_COST", 100)
    with pytest.raises(LimitError, match="too tangled"):
        Elimination(tangled(400, float)[0], Field(bool))
