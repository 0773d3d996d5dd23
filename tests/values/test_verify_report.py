"""The numbers that a failure shows, and which failure is shown."""

from fractions import Fraction

from flint import fmpq

import exactgame
from exactgame import Game
from exactgame.engine.engine_values import EngineValues
from exactgame.numbers.enclosure import Enclosure
from exactgame.values.verify_report import FailedState, mismatch, smallest_failure


def shown(left, right):
    return dict(mismatch((0,), "", {"left": left, "right": right}).numbers)


def test_a_difference_is_bounded_from_above():
    assert shown(Enclosure(fmpq(3), fmpq(4)), 1) == {
        "left": f"between ~3.{'0' * 20} and ~4.{'0' * 20}",
        "right": "1",
        "difference": "at most 3",
    }


def test_bounds_that_overlap_show_no_difference():
    assert "difference" not in shown(Enclosure(fmpq(0), fmpq(2)), 1)


def test_enough_decimals_are_shown_to_tell_the_numbers_apart():
    near = Enclosure(1 + fmpq(1, 10**35), 1 + fmpq(1, 10**35) + fmpq(1, 10**99))
    assert shown(near, 1)["left"] == f"~1.{'0' * 34}100000"


def test_a_state_that_stays_undecided_fails_before_a_larger_wrong_one():
    def judge(state, value):
        return FailedState(state, "positive") if value > 0 else None

    values = [0, Enclosure(fmpq(-1), fmpq(1)), 1]
    truth = EngineValues(Game(lambda f, n: values[n]), 30)
    assert smallest_failure(truth, [(0,)], judge) is None
    assert smallest_failure(truth, [(0,), (2,)], judge) == FailedState((2,), "positive")
    failure = smallest_failure(truth, [(2,), (1,), (0,)], judge)
    assert (failure.state, failure.undecided) == ((1,), True)


def test_every_state_is_counted_whether_exact_or_enclosed():
    report = exactgame.verify(max=2, max_digits=5, game=Game(lambda f, n: Fraction(n, 3**99)))
    assert (report.exact, report.enclosed, report.states) == (1, 2, 3)
