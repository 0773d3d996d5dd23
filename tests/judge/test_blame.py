"""A report points at the real cause, and at no error where there is none."""

import numpy as np
import pytest

from exactgame.commands.check import check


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
