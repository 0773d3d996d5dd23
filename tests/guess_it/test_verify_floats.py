"""`verify` measures the float solver's error, and fails a wrong one."""

from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

import exactgame
from exactgame.guess_it import float_solver
from exactgame.guess_it.checks import float_error, whole_range
from exactgame.numbers.text import format_short
from exactgame.progress import silent
from exactgame.values.verify_report import FloatError

TINY = Fraction(1, 10**25)


def swept_failures(precision="float64", tolerance=Fraction(1, 10**9)):
    """As `failures`, but quicker: only the checks on arrays run."""
    checks = whole_range.whole_range_checks((6, 6), 10, precision, tolerance, silent).checks
    return {check.name: check.failure for check in checks if not check.ok}


def float_errors(reference, max, precision):
    grid = float_solver.float_grid(max, precision)
    states = product(range(max + 1), repeat=2)
    return {s: abs(Fraction(*grid[s].as_integer_ratio()) - reference(*s)) for s in states}


@pytest.mark.parametrize("max", [0, 1])
def test_floats_that_are_exact_pass_at_tolerance_zero(max):
    report = exactgame.verify(max=max, tolerance=0)
    assert (report.ok, report.max_error, report.states) == (True, 0, (max + 1) ** 2)


@pytest.mark.parametrize("precision", ["float32", "float64", "longdouble"])
def test_the_worst_error_is_a_tight_bound_at_the_right_state(reference, precision):
    errors, grid = float_errors(reference, 8, precision), float_solver.float_grid(8, precision)
    ulps = {s: e / Fraction(*np.spacing(grid[s]).as_integer_ratio()) for s, e in errors.items()}
    found = exactgame.verify(max=8, precision=precision, solver_max=0).float_error
    for exact, bound, state in (
        (errors, found.absolute, found.absolute_state),
        (ulps, found.ulps, found.ulps_state),
    ):
        assert max(exact.values()) == exact[state] <= bound < exact[state] * Fraction(1001, 1000)


@pytest.mark.parametrize("precision", ["float32", "float64"])
def test_an_error_exactly_at_the_tolerance_passes(reference, precision):
    errors = float_errors(reference, 6, precision)
    worst = max(errors.values())
    assert swept_failures(precision, worst) == swept_failures(precision, worst + TINY**4) == {}
    found = swept_failures(precision, worst - TINY**4)
    assert list(found) == ["float solver"]
    assert errors[found["float solver"].state] == worst
    assert format_short(worst - TINY**4) in found["float solver"].reason


@pytest.mark.parametrize("precision", ["float32", "float64"])
def test_a_third_is_the_first_float_to_fail_tolerance_zero(precision):
    # Binary32 rounds 1/3 up, and binary64 rounds it down.
    assert swept_failures(precision, Fraction(0))["float solver"].state == (0, 2)


@pytest.mark.parametrize(
    ("ulps", "text"),
    [
        (Fraction("1.21"), "float64: error <= 0.34 at (1, 2), 1.3 ulps at (3, 4); tolerance 0.5"),
        (Fraction("120.1"), "float64: error <= 0.34 at (1, 2), 121 ulps at (3, 4); tolerance 0.5"),
        (None, "float64: no bound on the error at (1, 2)"),
    ],
)
def test_the_worst_errors_are_rounded_up_in_the_summary(ulps, text):
    worst = FloatError("float64", Fraction(1, 2), Fraction(1, 3), (1, 2), ulps, (3, 4))
    assert float_error.summary(worst) == text


def test_single_precision_fails_with_both_numbers_and_a_junit_report(cli, tmp_path):
    outcome = cli("verify", "--max", 4, "--precision", "float32", "--junit", tmp_path / "j.xml")
    assert outcome.status == 1
    assert "verified" not in outcome.out
    suite = ElementTree.parse(tmp_path / "j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("15", "1")
    for text in (outcome.out, suite.find("testcase[@name='float solver']/failure").text):
        assert "first at (0, 2)" in text
        assert "1/3" in text
        assert "11184811/33554432" in text  # 1/3 in binary32


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (lambda right, A, B, y: right(A, B / 2, y), "over the tolerance"),
        (lambda right, A, B, y: right(A, B, y) + 1.1e-9, "over the tolerance"),
        (lambda right, A, B, y: right(A, B, y) * np.nan, "gives nan"),
        (lambda right, A, B, y: right(A, B, y) * np.inf, "gives inf"),
    ],
)
def test_a_wrong_float_solver(cli, monkeypatch, wrong, reason):
    right = float_solver.float_step
    monkeypatch.setattr(float_solver, "float_step", lambda *arguments: wrong(right, *arguments))
    outcome = cli("verify", "--max", 3, "--json")
    failure = outcome.json["checks"][-1]["failure"]
    assert (outcome.status, failure["state"]) == (1, [1, 1])
    assert reason in failure["reason"]
    assert (outcome.json["max_error"] is None) == reason.startswith("gives")
