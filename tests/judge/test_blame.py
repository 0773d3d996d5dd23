"""A report points at the real cause, and at no error where there is none."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from exactgame.commands.check import check
from exactgame.reports.check import check_text
from exactgame.rules.game import Game


def test_single_precision_behind_seven_digits(approximate):
    # A float32 solver drifts by a few units of its last place, which %.7g then hides.
    report = check(run=lambda x, y: f"{approximate(x, y) + 6e-7 * (x > 5):.7g}", max=8)
    assert report.diagnosis[0].startswith("Too few digits, and perhaps single precision")
    assert report.stage is None


def test_a_line_left_out_of_a_batch_is_not_blamed_on_the_maths():
    # The right answers up to 1 are 1, 1/2, 1 and 1/2; the second is left out.
    report = check(run=["sh", "-c", "echo 1; echo 1; echo 0.5"], max=1, batch=True)
    assert report.diagnosis[0].startswith("Too few lines: only 3 of 4 answers")
    assert report.stage is None


@cache
def with_a_slip(x, y):
    """Right base cases, and x where the recurrence has y."""
    if x == 0 or y == 0:
        return 1 / (y + 1)
    return 1 - (1 + x * with_a_slip(y - 1, x)) / (x + 1 + 1 / with_a_slip(y, x - 1))


@pytest.mark.parametrize("most", [3, 12])
@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        (lambda x, y: with_a_slip(y, x), "Swapped arguments, it seems"),
        (lambda x, y: 1 - with_a_slip(x, y), "The opponent's probability, it seems"),
    ],
)
def test_a_mix_up_behind_a_slip_is_not_blamed_on_the_base_cases(solver, cause, most):
    report = check(run=solver, max=most)
    assert report.diagnosis[0].startswith(cause)
    assert "base case" not in check_text(report)
    assert "edge case" not in check_text(report)


HALVES = Game(lambda f, n, k: Fraction(1, 2) * f(n - 1, k) + Fraction(1, k + 2) if n else 0)


def halves(base, weight):
    def solver(n, k):
        return weight * solver(n - 1, k) + 1 / (k + 2) if n else base

    return solver


def test_base_cases_are_blamed_only_if_one_is_wrong():
    recurrence = check(run=halves(0, 0.4), max=4, game=HALVES)
    assert (recurrence.stage.state, recurrence.stage.is_base_case) == ((2, 0), False)
    assert "base case" not in check_text(recurrence)
    # These base cases are 1 - f, which is no sign that the solver meant the opponent.
    base = check(run=halves(1, 0.5), max=4, game=HALVES)
    assert "The game ends at (0, 0): check your base cases" in check_text(base)


def test_exact_answers_are_mapped_at_zero(exact):
    assert not check(run=exact, max=3).error_map.errors.any()
    errors = check(run=lambda x, y: repr(float(exact(x, y))), max=2).error_map
    (third,) = errors.errors[np.all(errors.states == (0, 2), axis=1)]
    assert third == pytest.approx(1e-16 / 3, rel=1e-3, abs=0)  # 1/3 less sixteen 3s


def test_two_sets_of_cases_are_not_mixed(cli, tmp_path):
    (tmp_path / "sample-1.in").touch()
    assert cli("cases", tmp_path, "--max", 3).status == 0
    before = set(tmp_path.iterdir())
    assert "01-0-0.in exists" in cli("cases", tmp_path, "--max", 2).err
    assert set(tmp_path.iterdir()) == before
