"""`verify` on the card game: it passes as it stands, and each planted fault fails it."""

from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest
from flint import fmpq

import exactgame
from exactgame.engine import arithmetic
from exactgame.guess_it import definition
from exactgame.guess_it.checks import state_by_state, whole_range
from exactgame.guess_it.routes import scaled_integers
from exactgame.guess_it.routes.diagonals import true_diagonals
from exactgame.matrix import two_by_two
from exactgame.numbers import ball, balls
from exactgame.numbers.enclosure import Enclosure
from exactgame.progress import silent


def failures(**options):
    report = exactgame.verify(**{"max": 6, "max_digits": 10, **options})
    assert report.ok == all(check.ok for check in report.checks)
    return {check.name: check.failure for check in report.checks if not check.ok}


def test_the_main_job(cli):
    outcome = cli("verify", "--max", 30, "--json")
    report = outcome.json
    assert (outcome.status, report["ok"]) == (0, True)
    assert (report["states"], report["exact"], report["enclosed"]) == (961, 441, 520)
    assert report["max_error"] == "3.5e-16"
    counts = {check["name"]: check["states"] for check in report["checks"] if check["ok"]}
    assert (len(counts), counts["generic solver"], counts["float solver"]) == (15, 900, 961)


def test_a_large_range_says_how_far_the_solver_went():
    report = exactgame.verify(max=150, max_digits=50)
    counts = {check.name: check.states for check in report.checks}
    assert report.ok
    assert (counts["generic solver"], counts["no saddle point"]) == (900, 22_500)


def test_each_check_counts_the_states_that_it_covers():
    counts = {check.name: check.states for check in exactgame.verify(max=4).checks}
    assert counts["generic solver"] == counts["no saddle point"] == 4 * 4  # the interior
    assert counts["integer bounds"] == counts["guessing is no better"] == 5 * 5


def test_a_wrong_coefficient_in_the_stage(monkeypatch):
    right = definition.stage_matrix

    def wrong(A, B, y):
        (a, _), bluff = right(A, B, y)
        return [[a, a + definition.guess_chance(y + 1)], bluff]

    monkeypatch.setattr(definition, "stage_matrix", wrong)
    found = failures()
    assert found.keys() >= {"symbolic derivation", "theorems", "rules audit", "integer bounds"}
    assert found["generic solver"].state == found["sympy against fractions"].state == (1, 1)


@pytest.mark.parametrize("formula", ["closed_value", "closed_bluff", "closed_call"])
def test_a_wrong_coefficient_in_the_closed_form(monkeypatch, formula):
    right = getattr(definition, formula)
    monkeypatch.setattr(definition, formula, lambda A, B, y: right(A, 2 * B, y))
    found = failures()
    assert "symbolic derivation" in found
    assert found["generic solver"].state == (1, 1)
    assert found["generic solver"].reason == f"the {formula.removeprefix('closed_')} differs"


@pytest.mark.parametrize("shift", [1, -1])
def test_a_strategy_that_errs_on_either_side(monkeypatch, shift):
    right = definition.closed_bluff
    monkeypatch.setattr(definition, "closed_bluff", lambda *given: right(*given) + shift)
    solver, *_ = state_by_state.state_by_state_checks((2, 2), 10, silent)
    assert (solver.failure.state, solver.failure.reason) == ((1, 1), "the bluff differs")


def test_a_stage_that_raises_is_a_failed_check(monkeypatch):
    monkeypatch.setattr(definition, "stage", lambda f, x, y: 1 // 0)
    for check in state_by_state.state_by_state_checks((2, 2), 10, silent):
        assert "ZeroDivisionError" in check.failure.reason


def test_a_tiny_fault_at_enclosed_states_alone(monkeypatch):
    right = definition.closed_call

    def wrong(A, B, y):
        return right(A, B, y) + (y == 6) * B**400 / 10**100 if A.q > 2**100 else right(A, B, y)

    monkeypatch.setattr(
        "exactgame.guess_it.checks.state_by_state.formula_for",
        lambda of: wrong if of == "call" else getattr(definition, f"closed_{of}"),
    )
    found = failures()
    assert list(found) == ["generic solver"]
    assert found["generic solver"].state[1] == 6
    assert "e-" in dict(found["generic solver"].numbers)["difference"]


@pytest.mark.parametrize(
    "wrong",
    [
        lambda right, f, x, y: right(f, x, y) if x or not y else definition.guess_chance(y + 1),
        lambda right, f, x, y: right(lambda u, v: f(v, u), x, y),
    ],
    ids=["edge", "successors"],
)
def test_a_closed_form_with_the_wrong_recursion(monkeypatch, wrong):
    right = definition.closed_form
    monkeypatch.setattr(definition, "closed_form", lambda *arguments: wrong(right, *arguments))
    assert "generic solver" in failures()


def test_a_stage_with_a_saddle_point(monkeypatch):
    right = definition.stage_matrix
    monkeypatch.setattr(
        definition, "stage_matrix", lambda A, B, y: [right(A, B, y)[0], [1, 1 - B / (y * y * y)]]
    )
    found = failures()
    assert found["no saddle point"].state == found["generic solver"].state == (1, 2)
    assert not found["no saddle point"].undecided


def test_a_tie_is_a_saddle_point_at_its_own_state():
    *_, diagonal = islice(true_diagonals((3, 3)), 4)
    B = balls.Balls.of_floats(np.array([0.5, 0.0]))  # at 0, a bluff wins whatever the answer
    failure = next(whole_range._saddles([diagonal._replace(B=B)]))
    assert (failure.state, failure.undecided) == ((2, 1), False)


@pytest.mark.parametrize(("A", "B"), [((8, 8), (2, 6)), ((4, 8), (3, 3))])
def test_payoffs_that_overlap_leave_a_saddle_point_undecided(A, B):
    # In eighths. Against one card there is a saddle point if 2B ≤ A: in a part of each box.
    box = (Enclosure(*(fmpq(bound, 8) for bound in bounds)) for bounds in (A, B))
    assert [failure.undecided for failure in state_by_state.saddle_failures((1, 1), *box)] == [True]


def test_two_equal_payoffs_are_enough_for_a_saddle_point():
    A, B = Enclosure(fmpq(1, 2)), Enclosure(fmpq(1, 4))  # against a doubt, both rows pay 3/4
    assert [f.undecided for f in state_by_state.saddle_failures((1, 1), A, B)] == [False]


def test_a_solver_that_sees_a_saddle_point(monkeypatch):
    right = two_by_two.solve_2x2
    saddle = two_by_two.Kind.SADDLE
    monkeypatch.setattr(two_by_two, "solve_2x2", lambda m: right(m)._replace(kind=saddle))
    assert "not fully mixed" in failures()["generic solver"].reason


def test_the_bounds_leave_open_just_the_ties_with_a_guess(reference):
    guesses = 1 / balls.Balls.of_floats(np.arange(1.0, 7.0))
    left_open = {
        s for d in true_diagonals((5, 5)) for s in whole_range._not_above_a_guess(d, guesses)
    }
    states = product(range(6), repeat=2)
    assert left_open == {(x, y) for x, y in states if reference(x, y) == Fraction(1, y + 1)}


def test_values_below_a_guess(monkeypatch):
    right = definition.closed_value
    monkeypatch.setattr(definition, "closed_value", lambda A, B, y: right(A, B, y) * 99 / 100)
    assert failures()["guessing is no better"].state == (1, 1)


def test_integer_bounds_that_round_inward(monkeypatch):
    right = scaled_integers.value_bounds

    def inward(*arguments):
        lower, upper = right(*arguments)
        return lower + 1, upper

    monkeypatch.setattr(scaled_integers, "value_bounds", inward)
    assert next(iter(failures())) == "integer bounds"


def test_integer_bounds_that_miss_in_the_thirtieth_digit(monkeypatch):
    right = scaled_integers.value_bounds

    def shifted(A, B, y, one):
        return tuple(bound + one // 10**30 for bound in right(A, B, y, one))

    monkeypatch.setattr(scaled_integers, "value_bounds", shifted)
    _, bounds, *_ = state_by_state.state_by_state_checks((3, 3), 10, silent)
    assert bounds.failure.state == (1, 1)


def test_enclosures_that_round_inward(monkeypatch):
    monkeypatch.setattr(arithmetic, "on_grid", lambda low, high, unit: Enclosure(fmpq(high, unit)))
    assert "generic solver" in failures()


def test_array_bounds_that_forget_their_rounding(monkeypatch):
    monkeypatch.setattr(ball, "ROUNDING", 0.0)
    assert "array bounds" in failures()


@pytest.mark.filterwarnings("ignore:overflow", "ignore:divide by zero", "ignore:invalid value")
def test_array_bounds_that_overflow_prove_nothing(monkeypatch):
    monkeypatch.setattr(ball, "GROW", 1e200)
    found = failures()
    assert found["array bounds"].undecided
    assert found["no saddle point"].undecided
    assert "guessing is no better" not in found  # decided without the arrays


def test_what_stays_undecided_fails(cli, monkeypatch):
    monkeypatch.setattr("exactgame.numbers.precision.efforts", lambda *_: ())
    outcome = cli("verify", "--max", 2)
    assert outcome.status == 1
    assert "undecided, first at (0, 0)" in outcome.out


@pytest.mark.parametrize("batch_states", [1, 20, 8000])
def test_batches_of_diagonals_leave_no_state_out(monkeypatch, batch_states):
    seen, right = [], definition.stage_matrix

    def watched(A, B, y):
        if isinstance(y, balls.Balls):
            seen.extend(y.high.tolist())
        return right(A, B, y)

    monkeypatch.setattr("exactgame.guess_it.checks.whole_range._BATCH_STATES", batch_states)
    monkeypatch.setattr(definition, "stage_matrix", watched)
    assert failures() == {}
    assert sorted(seen) == sorted([*range(1, 7)] * 6)
