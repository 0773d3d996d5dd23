"""Verdicts and printed errors that only an unusual answer brings out."""

from fractions import Fraction

import numpy as np
import pytest

from exactgame import Game, check
from exactgame.judge import programs
from exactgame.judge.records import Reason
from exactgame.judge.states import smallest
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.tolerance import Tolerance

HAIR = Fraction(1, 10**60)  # too fine for the array bounds, so each number is judged exactly


def test_a_tolerance_is_absolute_unless_it_says_otherwise():
    assert not Tolerance(Fraction(1, 10)).accepts(Fraction(6), Enclosure.of(5))


@pytest.mark.parametrize(("slip", "ok"), [(HAIR, True), (2 * HAIR, False)])
def test_a_complement_on_the_edge_of_the_tolerance(exact, slip, ok):
    report = check(run=lambda x, y: (exact(x, y), 1 - exact(x, y) + slip), max=1, tolerance=HAIR)
    assert report.ok is ok
    assert report.max_error == slip


def test_a_failure_states_its_own_error_with_digits_enough_to_show_it(exact):
    slip = Fraction(3, 10**30)
    report = check(run=lambda x, y: exact(x, y) + slip, states=[(0, 2)], tolerance=0)
    (failure,) = report.failures
    assert failure.error == slip
    assert failure.expected.decimal.startswith("0." + "3" * 32)


def test_one_wrong_complement_counts_though_other_answers_have_none(exact):
    report = check(run=lambda x, y: (exact(x, y), 7) if x == y == 1 else exact(x, y), max=1)
    assert [(f.state, f.column) for f in report.failures] == [((1, 1), "complement")]


@pytest.mark.parametrize("answer", ["1 0 0", "1 none", ""])
def test_a_right_number_does_not_excuse_the_rest_of_the_answer(answer):
    assert check(run=lambda x, y: answer, max=0).reasons == {Reason.MALFORMED: 1}


def test_a_bound_is_not_rounded_up_past_a_tolerance_that_is_met(exact):
    tolerance = Fraction(1234, 10**6)
    report = check(run=lambda x, y: exact(x, y) + tolerance, max=1, tolerance=tolerance)
    assert (report.ok, report.max_error) == (True, tolerance)


def test_a_share_that_is_met_is_at_most_one():
    share, game = Fraction(1, 3**300), Game(lambda f, n: Fraction(1, 7**200))
    answer = (1 + share - share**2) / 7**200
    report = check(run=lambda n: answer, game=game, max=0, tolerance=0, relative=share)
    assert (report.ok, report.max_share) == (True, 1)


def test_the_worst_error_is_right_to_two_digits_in_either_column(exact):
    report = check(run=lambda x, y: (exact(x, y), 1 - exact(x, y) + 3 * HAIR * x), max=1)
    assert report.max_error == 3 * HAIR


def test_residues_have_no_tolerance():
    report = check(run=lambda x, y: 1, max=0, mod=7)
    assert (report.ok, report.tolerance, report.max_share) == (True, 0, None)


def test_edge_states_are_not_missing_from_results_that_hold_only_a_bluff(reference, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text(f"x,y,bluff\n1,1,{reference(1, 1, 'bluff')}\n")
    assert check(path, max=1).ok


def test_states_whose_sum_overflows_are_not_the_smallest():
    states = np.array([[2**62, 2**62], [0, 1]])
    assert smallest(states, np.ones(2, bool), 2).tolist() == [1, 0]


def test_a_users_game_has_no_complement():
    report = check(run=lambda n: (0, 1), game=Game(lambda f, n: 0), max=0)
    assert report.reasons == {Reason.MALFORMED: 1}


def test_a_sound_solver_is_asked_past_the_trial_states():
    report = check(run=lambda n: n + (n == 1001), game=Game(lambda f, n: n), max=1001)
    assert (report.checked, [failure.state for failure in report.failures]) == (1002, [(1001,)])


def check_zeros(script, **options):
    """A shell script, on a game that is worth 0 everywhere."""
    return check(run=["sh", "-c", script], game=Game(lambda f, n: 0), **options)


def test_the_timeout_of_a_batch_is_for_each_line():
    assert check_zeros(
        "while read n; do sleep 0.03; echo 0; done", max=29, batch=True, timeout=0.7
    ).ok


def test_printing_does_not_put_off_the_timeout_of_one_state():
    report = check_zeros("while echo 0; do sleep 0.02; done", max=0, timeout=0.2)
    assert report.reasons == {Reason.TIMEOUT: 1}


def test_a_batch_may_print_more_for_more_states(monkeypatch):
    monkeypatch.setattr(programs, "_OUTPUT_BYTES", 100)
    assert check_zeros(f"sed s/.*/0.{'0' * 150}/", max=9, batch=True).ok


def test_a_crash_after_the_last_answer_fails_the_last_state():
    report = check_zeros("sed s/.*/0/; exit 1", max=2, batch=True)
    assert [(f.state, f.reason) for f in report.failures] == [((2,), Reason.CRASHED)]
