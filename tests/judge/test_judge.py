"""Verdicts and error bounds, against plain arithmetic on Fractions."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.commands.check import check
from exactgame.commands.open_game import open_game
from exactgame.errors import UndecidedError
from exactgame.formats.claims import Claims
from exactgame.formats.columns import Column
from exactgame.judge import worst as worst_module
from exactgame.judge.error_bounds import ErrorBounds
from exactgame.judge.judge import CODES, PASSED
from exactgame.judge.number_judge import NumberJudge
from exactgame.judge.records import Reason
from exactgame.judge.worst import sharp_upper_bound
from exactgame.numbers import precision
from exactgame.numbers.balls import Balls
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.text import format_bound, format_decimal, parse_number
from exactgame.numbers.tolerance import Tolerance
from exactgame.values import game_values as values_module

STATES = list(product(range(5), repeat=2))
CARDS = open_game(None)


def judge_of(claims, absolute, relative=0):
    return NumberJudge(CARDS, claims, Tolerance(Fraction(absolute), Fraction(relative)))


def worst_error(judge):
    (worst,) = judge.worst_errors(as_share=False)
    return worst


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
def test_the_bulk_verdicts_are_the_plain_exact_ones(exact, rows, tolerance):
    tolerance = parse_number(tolerance)
    columns, errors = [], []
    for index in (0, 1):
        true = [1 - exact(*state) if index else exact(*state) for state in rows]
        recipes = [row[index] for row in rows.values()]
        texts = [
            spell(number + side * tolerance + nudge)
            for number, (side, nudge, spell) in zip(true, recipes, strict=True)
        ]
        columns.append(Column(texts))
        errors.append([abs(Fraction(text) - t) for text, t in zip(texts, true, strict=True)])
    judge = judge_of(Claims(np.array(list(rows)), *columns), tolerance)
    assert (judge.codes == PASSED).tolist() == [[e <= tolerance for e in es] for es in errors]

    worst, (bound, _) = max(map(max, errors)), worst_error(judge)
    assert worst <= bound
    assert format_bound(bound) == format_bound(worst)
    for bounds, column in zip(judge.bounds, errors, strict=True):
        for _ in ("as judged", "sharpened"):
            triples = zip(bounds.lower.tolist(), column, bounds.upper.tolist(), strict=True)
            assert all(lower <= error <= upper for lower, error, upper in triples)
            bounds.sharpen(bounds.has_number)


@pytest.mark.parametrize("kind", [np.float32, np.float64, np.longdouble])
def test_a_stored_float_is_the_number_that_it_stores(kind):
    tenth = kind(1) / 10  # f(0, 9) = 1/10
    error = abs(Fraction(*tenth.as_integer_ratio()) - Fraction(1, 10))
    claims = Claims(np.array([[0, 9]]), Column(np.array([tenth])))
    assert judge_of(claims, error).row_codes() == PASSED
    assert judge_of(claims, error * Fraction(10**9 - 1, 10**9)).row_codes() != PASSED


@pytest.mark.parametrize(
    ("text", "ok"),
    [("0.100001", True), ("0.099999", True), ("0.100001" + "0" * 50 + "1", False)],
)
def test_an_error_exactly_at_the_tolerance_passes(tmp_path, text, ok):
    (tmp_path / "one.txt").write_text(f"0 9 {text}\n")  # f(0, 9) = 1/10
    report = check(tmp_path / "one.txt", tolerance="1e-6")
    assert report.ok == ok
    assert format_bound(report.max_error) == ("1e-6" if ok else "1.1e-6")


def on_the_edge(*columns, tolerance="1e-9"):
    """Judge columns of cells at (0, 0), (1, 0), (2, 0) and so on, where the value is 1."""
    states = np.array([[x, 0] for x in range(len(columns[0]))])
    return judge_of(Claims(states, *map(Column, columns)), parse_number(tolerance))


def test_a_row_takes_the_code_of_its_first_failing_column():
    judge = on_the_edge(
        ["1", "1", "1", "2", ""], ["0", "1", "0", "0", "1"], ["1", "?", "inf", "1", ""]
    )
    reasons = [Reason.WRONG, Reason.MALFORMED, Reason.WRONG, Reason.MISSING]
    assert judge.row_codes().tolist() == [PASSED, *(CODES[reason] for reason in reasons)]


def test_a_tolerance_beyond_the_floats_is_kept():
    judge = on_the_edge(["1e305", "1e399", "1e401"], tolerance="1e400")
    assert judge.row_codes().tolist() == [PASSED, PASSED, CODES[Reason.WRONG]]


@pytest.mark.parametrize("tolerance", [Fraction(1, 10), Fraction(1, 3)])  # float() goes up, down
def test_the_array_bounds_allow_for_the_rounding_of_the_tolerance(tolerance):
    nearest = float(tolerance)
    errors = [math.nextafter(nearest, 0), nearest, math.nextafter(nearest, 1)]
    (bounds,) = on_the_edge(["1"] * 3).bounds
    bounds.lower = bounds.upper = np.array(errors)
    for error, within, beyond in zip(errors, *bounds.sides(Tolerance(tolerance)), strict=True):
        assert not (beyond if error <= tolerance else within)


def test_the_array_bounds_allow_for_the_rounding_of_a_negative_claim():
    values = Balls.of_enclosures([Enclosure.of(Fraction(-1, 10))] * 2)
    bounds = ErrorBounds("value", Column(["-0.1", "-0.10000000000000001"]), values)
    assert bounds.lower[0] == 0
    assert bounds.upper[1] >= Fraction(1, 10**17)


def test_the_array_bounds_alone_settle_errors_of_twenty_decimals(monkeypatch):
    monkeypatch.delattr(values_module.GameValues, "decide")
    cells = [format_decimal(1 + Fraction(error), 30) for error in ("9e-21", "1.23e-20")]
    assert on_the_edge(cells, tolerance="1e-20").row_codes().tolist() == [
        PASSED,
        CODES[Reason.WRONG],
    ]
    assert worst_error(on_the_edge(cells)) == (Fraction("1.3e-20"), (1, 0))


def test_the_worst_error_is_placed_at_the_first_state_that_has_it():
    nearly, worst = "1.2339999999999", "1.234"
    assert worst_error(on_the_edge(["1", nearly, worst, worst])) == (Fraction("0.24"), (2, 0))
    assert worst_error(on_the_edge(["1e400", "2", "1.23e401"])) == (Fraction("1.3e401"), (2, 0))


def test_blank_cells_do_not_hide_the_worst_error():
    assert worst_error(on_the_edge(["", "1.234"], ["", ""])) == (Fraction("0.24"), (1, 0))


def test_the_worst_error_is_found_among_near_ties():
    cells = [format_decimal(Fraction("1.1") - Fraction(k, 10**14), 14) for k in range(40)]
    assert worst_error(on_the_edge(cells)) == (Fraction("0.1"), (0, 0))


def test_the_worst_error_is_still_bounded_with_too_many_rows_for_exact_work(monkeypatch):
    monkeypatch.setattr(worst_module, "_MOST_EXACT_CONTENDERS", 0)
    cells = [format_decimal(1 + Fraction(error), 40) for error in ("0", "3e-31")]
    (bounds,) = (judge := on_the_edge(cells)).bounds
    assert worst_error(judge)[0] >= bounds.upper.max() >= Fraction("3e-31")
    assert worst_error(on_the_edge(["2", "1.23e401"])) == (Fraction("1.3e401"), (1, 0))


def test_a_wide_enclosure_does_not_lower_the_worst_error(monkeypatch):
    def decide(self, states, question, bits):
        (state,) = states
        try:
            return {state: question(state, Enclosure(fmpq(99, 100), fmpq(101, 100)))}
        except UndecidedError:
            return {state: question(state, Enclosure.of(1))}

    judge = on_the_edge(["1.1"])
    monkeypatch.setattr(values_module.GameValues, "decide", decide)
    assert worst_error(judge) == (Fraction("0.1"), (0, 0))


def test_an_error_without_a_bound_leaves_no_worst_error(monkeypatch):
    judge = on_the_edge(["2"], ["1e400"])
    monkeypatch.setattr(values_module.GameValues, "decide", lambda *_: {})
    assert worst_error(judge) is None


def test_a_tiny_worst_error_is_right_to_two_digits():
    decimal = CARDS.decide([(30, 30)], lambda _, value: format_decimal(value.lower, 90), 400)
    claim = format_decimal(Fraction(decimal[30, 30]) + Fraction("1.23e-80"), 90)
    judge = judge_of(Claims(np.array([[30, 30]]), Column([claim])), Fraction(1))
    assert worst_error(judge) == (Fraction("1.3e-80"), (30, 30))


def test_an_error_is_narrowed_to_two_digits_but_not_for_ever():
    assert sharp_upper_bound(Enclosure(fmpq(121), fmpq(122))) == 122
    assert sharp_upper_bound(Enclosure(fmpq(0), fmpq(1, 10**400))) == Fraction(1, 10**400)
    with pytest.raises(UndecidedError):
        sharp_upper_bound(Enclosure(fmpq(0), fmpq(1, 10**120)))


@pytest.fixture
def near_miss(tmp_path):
    """A file whose answer at (30, 30) is off by 1e-9 and about 1e-80 more or less."""

    def write(side):
        decimal = CARDS.decide([(30, 30)], lambda _, value: format_decimal(value.lower, 90), 400)
        claim = Fraction(decimal[30, 30]) + Fraction(1, 10**9) + Fraction(side, 10**80)
        (tmp_path / "close.txt").write_text(f"30 30 {format_decimal(claim, 90)}\n")
        return tmp_path / "close.txt"

    return write


def test_precision_rises_until_a_state_without_a_fraction_is_decided(near_miss):
    assert check(near_miss(-1)).ok
    assert check(near_miss(+1)).reasons == {"wrong": 1}


def test_what_stays_undecided_fails(near_miss, monkeypatch):
    path = near_miss(-1)
    monkeypatch.setattr(precision, "efforts", lambda *_: [precision.Effort(100, 100)])
    report = check(path)
    assert (report.ok, report.reasons) == (False, {"undecided": 1})


def test_a_report_is_ok_only_if_something_was_checked_and_nothing_failed_or_was_skipped():
    report = check(run=lambda x, y: 1, max=0)  # f(0, 0) = 1
    assert report.ok
    for change in {"checked": 0}, {"reasons": {Reason.UNDECIDED: 1}}, {"skipped": 1}:
        assert not replace(report, **change).ok
