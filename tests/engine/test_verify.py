from fractions import Fraction

import pytest
from flint import fmpq

import exactgame
from exactgame import Game
from exactgame.engine import arithmetic, play
from exactgame.engine.stage import solve_stage
from exactgame.guess_it import definition
from exactgame.numbers.enclosure import Enclosure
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


DIAGONAL = Game(lambda f, n: [[1, 0], [0, f(n - 1)]] if n > 1 else 1)


def test_equilibria_counts_only_matrix_games():
    assert counts(exactgame.verify(max=5, game=DIAGONAL)) == {"equilibria": 4}


def test_nothing_is_ok_on_no_state():
    report = exactgame.verify(max=1, game=DIAGONAL)
    assert (report.checks, report.skipped) == ((), ("equilibria",))
    assert "ok" not in verify_text(report)
    assert not verify_text(report).splitlines()[-1].startswith("verified")
    irrational = Game(lambda f, n: [[1 + f(0) / 2, 0], [0, 2]])
    report = exactgame.verify(max=0, game=Game(irrational.stage, irrational.stage))
    assert counts(report) == {"equilibria": 1, "closed form agrees": 1}


@pytest.mark.parametrize("max_digits", [1, 100])
@pytest.mark.parametrize(
    ("module", "fault", "reason"),
    [
        (play, {"row": (fmpq(1), fmpq(0))}, "the strategies are no equilibrium"),
        (play, {"column": (fmpq(0), fmpq(1))}, "the strategies are no equilibrium"),
        (play, {"row": (fmpq(1), fmpq(1))}, "not a probability distribution"),
        (arithmetic, {"value": Enclosure.of(Fraction(1, 3))}, "not what the strategies assure"),
    ],
)
def test_equilibria_fails_on_a_planted_fault(monkeypatch, module, fault, reason, max_digits):
    monkeypatch.setattr(module, "solve_stage", lambda *given: solve_stage(*given)._replace(**fault))
    game = Game(lambda f, n: [[1, 0], [0, f(0)]] if n else Fraction(10, 11))
    monkeypatch.setattr(arithmetic.RealArithmetic, "_enclose_matrix", lambda *_: None)
    report = exactgame.verify(max=3, max_digits=max_digits, game=game)
    assert (report.ok, report.checks[0].failure.state) == (False, (1,))
    assert reason in report.checks[0].failure.reason
