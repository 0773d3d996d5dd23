"""`--relative`, against plain arithmetic on Fractions."""

from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame import Game, InputError, UndecidedError, check
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.text import format_bound
from exactgame.numbers.tolerance import Tolerance
from exactgame.testing import assert_matches

sizes = st.builds(
    lambda top, power: Fraction(top, 7) * Fraction(10) ** power,
    st.integers(-20, 20),
    st.integers(-12, 12) | st.sampled_from([-400, 305, 400]),
)
tolerances = st.sampled_from(["1e-400", "1e-30", "1e-6", "1/3", "1", "5", "1e400"]).map(Fraction)
nudges = st.sampled_from(["0", "1e-40", "-1e-40", "1e-13", "-1e-13", "-0.7", "3"]).map(Fraction)
rows = st.lists(st.tuples(sizes, st.sampled_from([-1, 0, 1]), nudges), min_size=1, max_size=6)


@settings(max_examples=150)
@given(rows, tolerances | st.just(0), tolerances)
def test_verdicts_and_the_worst_share_are_the_plain_exact_ones(rows, absolute, relative):
    """Each claim is at an end of what is allowed, or a little to either side of it."""
    allowed = [max(absolute, relative * abs(true)) for true, _, _ in rows]
    errors = [
        side * most * (1 + nudge) for most, (_, side, nudge) in zip(allowed, rows, strict=True)
    ]
    report = check(
        run=lambda n: rows[n][0] + errors[n],
        game=Game(lambda f, n: rows[n][0]),
        max=len(rows) - 1,
        tolerance=absolute,
        relative=relative,
    )
    shares = [
        abs(error) / most if error else 0 for error, most in zip(errors, allowed, strict=True)
    ]
    assert report.error_map.failed.tolist() == [share > 1 for share in shares]
    assert format_bound(report.max_share) == format_bound(max(shares))
    assert format_bound(report.max_error) == format_bound(max(map(abs, errors)))


def test_where_the_true_value_is_zero_only_the_absolute_tolerance_helps():
    options = {"run": lambda n: "1e-20", "game": Game(lambda f, n: 0), "max": 0, "relative": 5}
    assert check(**options).ok
    report = check(**options, tolerance=0)
    assert (report.reasons, report.max_share) == ({"wrong": 1}, None)


def test_bounds_that_straddle_the_edge_decide_nothing():
    true, half = Enclosure(fmpq(99), fmpq(101)), Tolerance(Fraction(0), Fraction(1, 2))
    assert half.accepts(Fraction(297, 2), true)
    assert not half.accepts(Fraction(152), true)
    with pytest.raises(UndecidedError):
        half.accepts(Fraction(150), true)
    assert Tolerance(Fraction(0), Fraction(1)).accepts(Fraction(0), true)


def test_each_number_of_a_pair_is_relative_to_itself():
    def report(pair):  # f(0, 9) = 1/10
        return check(run=lambda x, y: pair, states=[(0, 9)], tolerance=0, relative="0.1")

    assert report(("0.11", "0.99")).ok
    assert report(("0.111", "0.9")).failures[0].column == "value"
    assert report(("0.1", "0.991")).failures[0].column == "complement"


MILLIONS = Game(lambda f, n: Fraction(10**6 * n, 3))


def test_the_report_and_the_map_show_shares_of_what_is_allowed(cli, tmp_path):
    game, results = tmp_path / "game.py", tmp_path / "results.csv"
    game.write_text("def stage(f, n):\n    return 10**n")
    results.write_text("n,value\n0,1.0000005\n6,1000000.2\n")
    line = ("check", results, "--game", game, "--relative", "1e-6")
    assert "2 states within 1e-9 or a relative 1e-6" in cli(*line).out
    assert "50% of the error allowed at (0)" in cli(*line).out
    wanted = {"relative": "1e-6", "max_error": "0.2", "worst_state": [6], "max_share": "0.5"}
    assert cli(*line, "--json").json.items() >= wanted.items()
    assert np.allclose(check(results, game=game, relative=1e-6).error_map.errors, [0.5, 0.2])


def test_assert_matches_takes_it_and_the_diagnosis_allows_for_it():
    def solver(n):
        return f"{10**6 * n / 3:.7g}"

    assert_matches(solver, game=MILLIONS, relative=1e-6)
    with pytest.raises(AssertionError, match="rounded to 7 significant digits"):
        assert_matches(solver, game=MILLIONS, relative=1e-8)


@pytest.mark.parametrize("relative", ["-1", "nan", "tight"])
def test_a_bad_tolerance_is_named(relative):
    with pytest.raises(InputError, match="--relative"):
        check(run=max, relative=relative)
