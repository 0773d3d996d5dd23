from fractions import Fraction

import pytest

import exactgame
from exactgame import Game
from exactgame.games.cards import definition
from exactgame.reports.verify import verify_text

CARDS = Game(definition.stage, definition.closed_form)


def counts(report):
    return {check.name: check.states for check in report.checks}


def test_agreement_is_counted_apart_from_equality():
    report = exactgame.verify(max=8, max_digits=20, game=CARDS)
    assert report.ok
    assert 0 < report.max_error <= Fraction(1, 10**30)
    assert counts(report) == {
        "equilibria": 81,
        "closed form equal": report.exact,
        "closed form agrees": report.enclosed,
    }
    assert report.enclosed > 0
    assert "verified to within" in verify_text(report)


def test_tolerance_zero_demands_equality():
    report = exactgame.verify(max=6, max_digits=5, tolerance=0, game=CARDS)
    assert (report.ok, report.max_error, counts(report)["closed form equal"]) == (True, 0, 49)


@pytest.mark.parametrize(
    ("state", "error"), [((1, 3), Fraction(1, 10**500)), ((7, 7), Fraction(-1, 10**29))]
)
def test_the_smallest_counterexample_is_shown(state, error):
    def wrong(f, x, y):
        return definition.closed_form(f, x, y) + error * ((x, y) in (state, (0, 15)))

    report = exactgame.verify(max=15, max_digits=20, game=Game(definition.stage, wrong))
    failure = report.checks[-1].failure
    assert (report.ok, report.max_error, failure.undecided) == (False, None, False)
    assert failure.state == state
    assert list(dict(failure.numbers)) == ["the game", "closed form", "difference"]


def test_a_claim_that_repeats_the_game_confirms_nothing():
    with pytest.raises(exactgame.InputError, match="cycle"):
        exactgame.verify(game=Game(definition.stage, lambda f, x, y: f(x, y)))


def test_bounds_that_never_narrow_are_undecided():
    def stage(f, n):
        if n == 25:
            return (f(24) - f(24)) * 2**30_000
        return (f(n - 1) ** 2 + 1) / 3 if n else Fraction(1, 3)

    report = exactgame.verify(max=25, game=Game(stage, stage))
    assert not report.ok
    assert (report.checks[-1].failure.state, report.checks[-1].failure.undecided) == ((25,), True)


def test_without_a_closed_form_nothing_is_called_verified():
    report = exactgame.verify(max=3, game=Game(definition.stage))
    assert (report.ok, report.max_error) == (True, None)
    assert verify_text(report).splitlines()[-1].startswith("solved, but nothing was claimed")


@pytest.mark.parametrize("option", [{"precision": "float32"}, {"solver_max": 3}])
def test_the_card_games_options_are_refused(option):
    with pytest.raises(exactgame.InputError, match="for the card game"):
        exactgame.verify(game=CARDS, **option)
