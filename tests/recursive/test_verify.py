from fractions import Fraction

import pytest

import exactgame
from exactgame import Game
from exactgame.guess_it import definition
from exactgame.reports.verify import verify_text

CARDS = Game(definition.stage, definition.closed_form)


def counts(report):
    return {check.name: check.states for check in report.checks}


def test_agreement_is_counted_apart_from_equality():
    report = exactgame.verify(max=8, max_digits=20, game=CARDS)
    assert report.ok
    assert 0 < report.max_error <= Fraction(1, 10**30)
    assert counts(report) == {
        "equilibria": 64,
        "closed form equal": report.exact,
        "closed form agrees": report.enclosed,
    }
    assert report.enclosed > 0
    assert "verified to within" in verify_text(report)


def test_tolerance_zero_demands_equality():
    report = exactgame.verify(max=6, max_digits=5, tolerance=0, game=CARDS)
    assert (report.ok, report.max, report.max_error) == (True, 6, 0)
    assert counts(report) == {"equilibria": 36, "closed form equal": 49}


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
    # All the earlier diagonals were compared, and this one as far as the state.
    assert report.checks[-1].states == sum(range(sum(state) + 1)) + state[0] + 1
    assert list(dict(failure.numbers)) == ["the game", "closed form", "difference"]


def test_a_claim_that_repeats_the_game_confirms_nothing():
    with pytest.raises(exactgame.InputError, match="cycle"):
        exactgame.verify(game=Game(definition.stage, lambda f, x, y: f(x, y)))


def ending_in(last):
    """A stage whose state 25 is `last` of a zero that is known only by its bounds."""

    def stage(f, n):
        if n == 25:
            return last(f(24) - f(24))
        return (f(n - 1) ** 2 + 1) / 3 if n else Fraction(1, 3)

    return stage


@pytest.mark.parametrize("sign", [1, -1])
def test_bounds_that_never_narrow_are_undecided(sign):
    game = Game(ending_in(lambda zero: 0), ending_in(lambda zero: sign * abs(zero) * 2**30_000))
    report = exactgame.verify(max=25, game=game)
    assert not report.ok
    assert report.enclosed > 0  # short bounds are not counted as a fraction
    assert (report.checks[-1].failure.state, report.checks[-1].failure.undecided) == ((25,), True)


def test_an_error_that_the_first_bounds_hide_is_found():
    claim = ending_in(lambda zero: zero * 2**70 + Fraction(1, 10**29))
    report = exactgame.verify(max=25, max_digits=20, game=Game(ending_in(lambda zero: 0), claim))
    assert (report.checks[-1].failure.state, report.checks[-1].failure.undecided) == ((25,), False)


def test_a_saddle_point_on_an_exact_entry_stays_exact_beside_enclosed_ones():
    stage = ending_in(lambda zero: [[Fraction(1, 3), 1 + zero], [zero, zero]])
    game = Game(stage, ending_in(lambda zero: Fraction(1, 3)))
    with_it, without = (exactgame.verify(max=max, max_digits=20, game=game) for max in (25, 24))
    assert with_it.ok
    assert counts(with_it)["closed form equal"] == counts(without)["closed form equal"] + 1


@pytest.mark.parametrize(
    ("matrix", "message"), [([[1], [2, 0]], "ragged"), ([[1], 2], "a list of rows")]
)
def test_a_later_row_of_another_shape_is_refused(matrix, message):
    with pytest.raises(exactgame.InputError, match=message):
        exactgame.verify(max=0, game=Game(lambda f, n: matrix))


def test_without_a_closed_form_nothing_is_called_verified():
    report = exactgame.verify(max=3, game=Game(definition.stage))
    assert (report.ok, report.max_error) == (True, None)
    assert verify_text(report).splitlines()[-1].startswith("solved, but nothing was claimed")


@pytest.mark.parametrize("option", [{"precision": "float32"}, {"solver_max": 3}])
def test_the_card_games_options_are_refused(option):
    with pytest.raises(exactgame.InputError, match="for the card game"):
        exactgame.verify(game=CARDS, **option)
