import math
import sys
from decimal import Decimal

import numpy as np
import pytest

from exactgame.commands.check import check
from exactgame.errors import InputError
from exactgame.testing import assert_matches


@pytest.mark.parametrize(
    "dress",
    [float, str, Decimal, np.longdouble, np.array, lambda f: (f, 1 - f), lambda f: f"{f} {1 - f}"],
)
def test_a_right_function_passes_whatever_it_returns(approximate, dress):
    assert assert_matches(lambda x, y: dress(approximate(x, y)), max=3) is None


def test_the_failure_message_is_the_report(approximate):
    def rounded(x, y):
        return round(approximate(x, y), 6)

    with pytest.raises(AssertionError, match=r"(?s)FAIL  rounded.*rounded\(0, 2\).*6 decimals"):
        assert_matches(rounded)
    assert_matches(rounded, tolerance=1e-6)


def test_a_float_is_what_it_stores_and_a_fraction_is_exact(exact):
    assert_matches(exact, max=11, tolerance=0)  # past the 4,300 digits that str(int) allows
    report = check(run=lambda x, y: 0.1 if (x, y) == (0, 9) else exact(x, y), max=9, tolerance=0)
    assert [failure.state for failure in report.failures] == [(0, 9)]


@pytest.mark.parametrize("result", [None, True, math.nan, math.inf, 1j, "", (), (1, 0, 0)])
def test_what_is_no_number_fails(result):
    assert check(run=lambda x, y: result, max=0).reasons == {"malformed": 1}


@pytest.mark.parametrize("solver", [lambda x, y: x / y, lambda x, y: sys.exit(0), lambda x: 1])
def test_an_exception_is_a_crash(solver):
    assert check(run=solver, max=0).reasons == {"crashed": 1}


def test_a_function_that_is_wrong_everywhere_ends_early():
    report = check(run=lambda x, y: 2, max=100)
    assert (report.checked, report.skipped) == (1000, 101**2 - 1000)


def test_a_long_run_that_starts_well_goes_to_the_end(approximate):
    report = check(run=lambda x, y: 2 if x == y == 40 else approximate(x, y), max=40)
    assert (report.checked, report.failed) == (41**2, 1)


def test_a_command_is_not_a_function():
    with pytest.raises(InputError, match="must be a function"):
        assert_matches("./a.out")
