"""Verdicts and error bounds, against plain arithmetic on Fractions."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from exactgame.games.catalog import open_game
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.games import truth as truth_module
from exactgame.numbers.text import format_bound, format_decimal, parse_number
from exactgame.reading.claims import Claims
from exactgame.reading.columns import FloatColumn, TextColumn
from exactgame.verification.judging.check import check
from exactgame.verification.judging.judge import PASSED, Judge

STATES = list(product(range(5), repeat=2))
TRUTH = open_game(None)

tolerances = st.sampled_from(["0", "1e-40", "1e-24", "1e-17", "1e-9", "1/3", "1e400"])
nudges = st.builds(
    lambda digit, power: digit * Fraction(10) ** power,
    st.integers(-9, 9),
    st.integers(-45, 0) | st.sampled_from([-400, 308, 400]),
)
spellings = st.sampled_from(
    [str, lambda n: format_decimal(n, 60), lambda n: format_decimal(n * 100, 15) + "e-2"]
)
# A claim is the true number, moved to either end of the tolerance or not at all, and then nudged.
cells = st.tuples(st.sampled_from([-1, 0, 1]), nudges, spellings)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(STATES), st.tuples(cells, cells), min_size=1), tolerances)
def test_the_screened_verdicts_are_the_plain_exact_ones(exact, rows, tolerance):
    tolerance = parse_number(tolerance)
    columns, errors = [], []
    for index in (0, 1):
        true = [1 - exact(*state) if index else exact(*state) for state in rows]
        recipes = [row[index] for row in rows.values()]
        texts = [
            spell(number + side * tolerance + nudge)
            for number, (side, nudge, spell) in zip(true, recipes, strict=True)
        ]
        columns.append(TextColumn(texts))
        errors.append([abs(Fraction(text) - t) for text, t in zip(texts, true, strict=True)])
    judge = Judge(TRUTH, Claims(np.array(list(rows)), *columns), tolerance)
    assert (judge.codes == PASSED).tolist() == [[e <= tolerance for e in es] for es in errors]

    worst, (bound, _) = max(map(max, errors)), judge.worst_error()
    assert worst <= bound
    assert format_bound(bound) == format_bound(worst)
    for screen, column in zip(judge.screens, errors, strict=True):
        for _ in ("as judged", "sharpened"):
            bounds = zip(screen.lower.tolist(), column, screen.upper.tolist(), strict=True)
            assert all(lower <= error <= upper for lower, error, upper in bounds)
            screen.sharpen(screen.has_number)


@pytest.mark.parametrize("kind", [np.float32, np.float64, np.longdouble])
def test_a_stored_float_is_the_number_that_it_stores(kind):
    tenth = kind(1) / 10  # f(0, 9) = 1/10
    error = abs(Fraction(*tenth.as_integer_ratio()) - Fraction(1, 10))
    claims = Claims(np.array([[0, 9]]), FloatColumn(np.array([tenth])))
    assert Judge(TRUTH, claims, error).row_codes() == PASSED
    assert Judge(TRUTH, claims, error * Fraction(10**9 - 1, 10**9)).row_codes() != PASSED


@pytest.mark.parametrize(
    ("text", "ok"),
    [("0.100001", True), ("0.099999", True), ("0.100001" + "0" * 50 + "1", False)],
)
def test_an_error_exactly_at_the_tolerance_passes(tmp_path, text, ok):
    (tmp_path / "one.txt").write_text(f"0 9 {text}\n")  # f(0, 9) = 1/10
    report = check(tmp_path / "one.txt", tolerance="1e-6")
    assert report.ok == ok
    assert format_bound(report.max_error) == ("1e-6" if ok else "1.1e-6")


@pytest.fixture
def near_miss(tmp_path):
    """A file whose answer at (30, 30) is off by 1e-9 and about 1e-80 more or less."""

    def write(side):
        decimal = TRUTH.decide([(30, 30)], lambda _, value: format_decimal(value.lower, 90), 400)
        claim = Fraction(decimal[30, 30]) + Fraction(1, 10**9) + Fraction(side, 10**80)
        (tmp_path / "close.txt").write_text(f"30 30 {format_decimal(claim, 90)}\n")
        return tmp_path / "close.txt"

    return write


def test_precision_rises_until_a_state_without_a_fraction_is_decided(near_miss):
    assert check(near_miss(-1)).ok
    assert check(near_miss(+1)).reasons == {"wrong": 1}


def test_what_stays_undecided_fails(near_miss, monkeypatch):
    path = near_miss(-1)
    monkeypatch.setattr(truth_module, "efforts", lambda *_: [truth_module.Effort(100, 100)])
    report = check(path)
    assert (report.ok, report.reasons) == (False, {"undecided": 1})
