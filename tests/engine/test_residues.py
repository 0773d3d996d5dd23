"""A user's game modulo a prime. With `max_digits=1` there is no fraction to fall back on."""

from fractions import Fraction
from pathlib import Path

import pytest

import exactgame
from exactgame import Game, InputError, UndecidedError, maximum, minimum
from exactgame.engine import quick_route
from exactgame.guess_it import definition

EXAMPLES = Path(__file__).parents[2] / "examples"
PRIME = 998244353
LONG = Fraction(3**80, 7**46)  # about 1/5, and too long for the quick route


def residue(game, *state, mod=PRIME, max_digits=1, **options):
    game = Game(game) if callable(game) else game
    return exactgame.value(*state, game=game, mod=mod, max_digits=max_digits, **options).residue


def reduced(fraction, prime=PRIME):
    return fraction.numerator * pow(fraction.denominator, -1, prime) % prime


def test_a_game_without_choices_runs_at_any_size():
    assert residue(lambda f, n: f(n - 1) ** 2 if n else Fraction(2, 3), 5000) == pow(
        reduced(Fraction(2, 3)), 2**5000, PRIME
    )
    assert residue(lambda f, n: f(n - 1) ** 3 if n else 2, 99) == pow(2, 3**99, PRIME)


@pytest.mark.parametrize(
    "body",
    [
        lambda f, v: (1 - v) / (2 + v) - 3 / v + v**-2 - Fraction(1, 3) * +v,
        lambda f, v: maximum(v, v * v, 0) + minimum(-v, 1) + abs(v - 1),
        lambda f, v: maximum(v + v, 2 * v),  # a tie, but of equal residues
        lambda f, v: v if 0 < v <= 1 and v != 1 and v else 0,
        lambda f, v: [[v], [1 - v]],
        lambda f, v: [[v, 1], [0, 2]],
        lambda f, v: [[v, 0, 5], [0, 1 + v, 5], [-1, -1, -1]],
        lambda f, v: [[v, 0, 0], [0, 2, 0], [0, 0, 3 * v]],
        lambda f, v: v + f(1) * Fraction(2, 7),
        lambda f, v: v + (f(1) - f(2)) / 3,
        lambda f, v: v * f(2) + (1 - v) * v,
        lambda f, v: maximum(v + f(2) / 2, f(1) / 3 - 1),
        lambda f, v: [[v + f(2) / 2, 7], [0, f(1) / 3]],
    ],
)
@pytest.mark.parametrize("prime", [PRIME, 2**61 - 1])
def test_the_residue_is_that_of_the_fraction(body, prime):
    def stage(f, n):
        return LONG if n == 0 else body(f, f(0)) if n == 1 else (f(1) + 1) / 2

    fraction = exactgame.value(1, game=Game(stage)).value.fraction
    assert residue(stage, 1, mod=prime) == reduced(fraction, prime)


def test_the_card_game_and_pig():
    assert residue(definition.stage, 30, 30) == exactgame.value(30, 30, mod=PRIME).residue
    pig, goal = EXAMPLES / "pig.py", {"goal": 12}
    fraction = exactgame.value(0, 0, 0, game=pig, set=goal).value.fraction
    assert residue(pig, 0, 0, 0, set=goal) == reduced(fraction)


def test_a_divisor_that_cancels_is_no_obstacle():
    assert residue(lambda f, n: f(0) / 7 if n else 7 * 3, 1, mod=7, max_digits=9) == 3


@pytest.mark.parametrize(
    "stage",
    [
        lambda f, n: f(0) / 7 if n else 1,
        lambda f, n: f(0) * Fraction(1, 7) if n else 1,
        lambda f, n: 1 / f(0) if n else 7,
        lambda f, n: 1 + f(n) / 8,
        lambda f, n: 1 + f(1 - n) / 8,
        lambda f, n: [[3, 0], [0, 4]],
    ],
)
def test_a_divisor_that_the_prime_divides_is_refused(stage):
    with pytest.raises(InputError, match="7 divides its denominator"):
        residue(stage, 1, mod=7, max_digits=9)


def test_a_handler_cannot_pass_over_a_divisor():
    def stage(f, n):
        try:
            return f(0) / 7 if n else Fraction(100, 11)
        except Exception:
            return 0

    with pytest.raises(InputError, match=r"line \d+, at state \(1\): 7 divides a divisor"):
        residue(stage, 1, mod=7)


def test_a_tie_that_bounds_cannot_break_needs_the_fraction(monkeypatch):
    def stage(f, n):
        return maximum(f(0), f(0) + Fraction(1, 10**2000)) if n else LONG

    monkeypatch.setattr(quick_route, "QUICK_DIGITS", 1)
    assert residue(stage, 1, max_digits=3000) == reduced(LONG + Fraction(1, 10**2000))
    with pytest.raises(UndecidedError, match="no proven residue"):
        residue(stage, 1)


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        (lambda f, n: [[1 + f(0) / 2, 0], [0, 2]], "may be irrational"),
        (lambda f, n: 1 - f(n), "for ever"),  # though the field has one solution
        (lambda f, n: 1 + 2 * f(1 - n), "expands"),
    ],
)
def test_a_cycle_without_one_rational_value_has_no_residue(stage, message):
    with pytest.raises(InputError, match=message):
        residue(stage, 0)


def test_a_chain_that_takes_exponentially_long_to_end():
    def heads_in_a_row(f, n):
        return 1 + (f(n + 1) + f(0)) / 2 if n < 3000 else 0

    assert residue(heads_in_a_row, 0) == (2**3001 - 2) % PRIME
