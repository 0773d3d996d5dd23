"""`verify` for a user's game, with faults planted in the engine and bounds planted in the game."""

from fractions import Fraction

import pytest
from flint import fmpq

import exactgame
from exactgame import Game
from exactgame.engine.engine_values import EngineValues
from exactgame.numbers.enclosure import Enclosure

HALF, TINY = fmpq(1, 2), fmpq(1, 10**33)


def pennies(width):
    """Worth 1/2 at even chances; with a width, one entry is known only that closely."""
    return Game(lambda f, n: [[Enclosure(fmpq(1), 1 + width), 0], [0, 1]])


def failure_of(game):
    report = exactgame.verify(max=2, game=game)
    (check,) = report.checks
    assert (report.ok, check.states, check.failure.state) == (False, 1, (0,))
    assert "until the first that does not hold" in check.evidence
    return check.failure


@pytest.mark.parametrize("width", [fmpq(0), TINY / 1000])
@pytest.mark.parametrize(
    ("row", "reason"),
    [((HALF + TINY, HALF - TINY), "no equilibrium"), ((HALF, HALF + TINY), "not a probability")],
)
def test_a_strategy_that_is_slightly_off_is_caught(monkeypatch, width, row, reason):
    assert exactgame.verify(max=2, game=pennies(width)).ok
    play = EngineValues.play
    monkeypatch.setattr(EngineValues, "play", lambda *given: play(*given)._replace(row=row))
    assert reason in failure_of(pennies(width)).reason


def test_a_failure_shows_what_each_strategy_assures(monkeypatch):
    play, pure = EngineValues.play, (fmpq(1), fmpq(0))
    monkeypatch.setattr(EngineValues, "play", lambda *given: play(*given)._replace(row=pure))
    numbers = dict(failure_of(pennies(0)).numbers)
    assert (numbers["row is sure of"], numbers["column concedes"]) == ("0", "1/2")


def test_a_value_that_is_slightly_off_is_caught(monkeypatch):
    monkeypatch.setattr(EngineValues, "enclosure", lambda *_: Enclosure(HALF + TINY))
    assert "not what the strategies assure" in failure_of(pennies(0)).reason


def compared(value, claim):
    return exactgame.verify(max=0, game=Game(lambda f, n: value, lambda f, n: claim))


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("swapped", [False, True])
def test_the_error_bound_reaches_the_far_end(sign, swapped):
    pair = [sign * Enclosure(fmpq(0), fmpq(1, 2**110)), 0]
    report = compared(*(pair[::-1] if swapped else pair))
    assert report.max_error == Fraction(1, 2**110)
    assert [check.name for check in report.checks] == ["closed form agrees"]
    assert report.skipped == ("equilibria",)


@pytest.mark.parametrize(("tenths", "ok"), [(10, True), (11, False)])
def test_agreement_means_thirty_decimals(tenths, ok):
    assert compared(0, Enclosure(fmpq(0), fmpq(tenths, 10**31))).ok is ok
