import csv
from pathlib import Path

import numpy as np
import pytest

from exactgame import InputError, check
from exactgame.guess_it.float_solver import float_grid

RESULTS = Path(__file__).with_name("float_results.csv")


def test_results_have_not_moved_by_a_bit():
    # Written by a scalar, memoised solver in plain Python, not by the code under test.
    with RESULTS.open() as file:
        stored = {(int(r["x"]), int(r["y"])): float(r["value"]) for r in csv.DictReader(file)}
    assert stored == dict(np.ndenumerate(float_grid(30, "float64")))


def test_the_stored_results_are_right():
    assert check(RESULTS, max=30, tolerance="1e-15").ok


@pytest.mark.parametrize("precision", ["float32", "float64", "longdouble"])
def test_each_precision_is_really_used(precision):
    grid = float_grid(3, precision)
    assert grid.dtype == precision
    assert grid[0, 2] == np.dtype(precision).type(1) / 3


def test_other_precisions_are_refused():
    with pytest.raises(InputError, match="float32, float64, longdouble"):
        float_grid(3, "float16")
