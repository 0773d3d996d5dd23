"""Verdicts and printed errors that only an unusual answer brings out."""

from fractions import Fraction

import numpy as np
import pytest

from exactgame import Game, check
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


def test_edge_states_are_not_missing_from_results_that_have_none_there(reference):
    bluffs = {(1, 1): reference(1, 1, "bluff")}
    assert check(bluffs, of="bluff", states=[(1, 1)]).ok
    assert check(bluffs, of="bluff", max=1).ok


def test_states_whose_sum_overflows_are_not_the_smallest():
    states = np.array([[2**62, 2**62], [0, 1]])
    assert smallest(states, np.ones(2, bool), 2).tolist() == [1, 0]


def test_a_users_game_has_no_complement():
    report = check(run=lambda n: (0, 1), game=Game(lambda f, n: 0), max=0)
    assert report.reasons == {Reason.MALFORMED: 1}
