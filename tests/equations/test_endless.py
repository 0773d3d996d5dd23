"""Games that say what endless play is worth, with values that are known by hand or published."""

from fractions import Fraction

import pytest

import exactgame
from exactgame import Game, InputError, UndecidedError, maximum, minimum
from exactgame.equations import endless
from exactgame.numbers.enclosure import Enclosure

HALF = Fraction(1, 2)


def value(stage, *state, worth=0, **options):
    return exactgame.value(*(state or (0,)), game=Game(stage, endless=worth), **options)


def gambler(f, cash):
    if cash in (0, 100):
        return cash // 100
    return maximum(
        (2 * f(cash + b) + 3 * f(cash - b)) / 5 for b in range(min(cash, 100 - cash) + 1)
    )


@pytest.mark.parametrize(
    ("stage", "worth", "expected"),
    [
        (lambda f, n: f(0), 0, 0),
        (lambda f, n: f(0), "-7/3", Fraction(-7, 3)),
        (lambda f, n: maximum(f(0), HALF), 0, HALF),
        (lambda f, n: maximum(f(0), HALF), 1, 1),
        (lambda f, n: minimum(f(0), HALF), 0, 0),
        (lambda f, n: minimum(f(0), HALF), 1, HALF),
        (lambda f, n: maximum(f(0), 1 + f(0) / 2), 0, 2),
        (lambda f, n: 3 + f(1) if n == 0 else f(1), 5, 8),  # paid on the way, and then for ever 0
        (lambda f, n: minimum(1 + f(0), 7), 0, 7),
        (
            lambda f, n: maximum(f(n), -1 + f(1 - n), 10 * n),
            0,
            9,
        ),  # a cost, a prize and a free wait
        (lambda f, n: maximum(-f(1 - n), -1), 0, 0),  # both would rather pass than lose
        (lambda f, n: maximum(-f(1 - n), 2 * n - 1), 0, -1),
        (lambda f, n: maximum(1 - f(1 - n), Fraction(1, 3)), HALF, HALF),
        (lambda f, n: maximum(f(0), HALF) / 2 + minimum(f(0), 1) / 2, 0, HALF),
        (lambda f, n: [[f(0), 1], [-1, 2]], 0, 0),  # Everett (1957)
        (lambda f, n: [[f(0), 0, 1], [1, f(0), 0], [0, 1, f(0)]], 0, HALF),
    ],
)
def test_a_value_with_optimal_strategies(stage, worth, expected):
    found = value(stage, worth=worth)
    assert (found.value.fraction, found.gap) == (expected, 0)
    expected, prime = Fraction(expected), 101
    residue = expected.numerator * pow(expected.denominator, -1, prime) % prime
    assert value(stage, worth=worth, mod=prime).residue == residue


def test_the_gambler_never_stakes_nothing():
    game = Game(gambler, endless=0)  # Sutton and Barto, example 4.3; bold play is optimal
    table = exactgame.table(states=[25, 50, 75], game=game)
    assert [cell.fraction for _, cell in table] == [Fraction(k, 25) for k in (4, 10, 16)]
    assert all(own.chances[0] == 0 for _, own in exactgame.table(max=99, game=game, of="row"))


@pytest.mark.parametrize("max_digits", [1, 100])
def test_a_choice_does_not_wait_at_a_positive_value(max_digits):
    def stage(f, n):
        return 1 + maximum(f(0) - 1, f(1)) if n == 0 else Fraction(1, 3**50)

    assert value(stage, max_digits=max_digits).row == (0, 1)


def test_everetts_game_has_a_value_that_no_strategy_earns(cli, game):
    file = game("endless = 0\ndef stage(f, n): return [[f(0), 1], [1, 0]]")
    found = exactgame.value(0, game=file)
    assert (found.value.fraction, found.without_optimum) == (1, ("row",))
    assert 0 < found.row[1].fraction <= found.gap < Fraction(1, 10**15)
    shown = cli("value", 0, "--game", file).out
    assert "over the whole game. The row player has no optimal strategy." in shown
    assert "no optimal strategy" in cli("table", "--of", "row", "--max", 0, "--game", file).out
    assert exactgame.verify(max=0, game=file).ok


def test_the_gaps_of_two_such_games_in_a_row_add_up():
    def stage(f, n):
        return [[f(n), f(n - 1)], [f(n - 1), 0]] if n else 1

    assert [value(stage, n).gap_adds_up for n in (1, 2)] == [False, True]


def test_an_irrational_value_has_its_digits():
    def stage(f, n):  # 2√2 - 2, from a state that the maximiser need never leave
        return maximum(f(0), f(1)) if n == 0 else [[1 + f(0) / 2, 0], [0, 2]]

    found = value(stage, digits=40)
    assert found.value.fraction is None
    assert (found.value.lower + 2) ** 2 < 8 < (found.value.upper + 2) ** 2
    assert found.row == (0, 1)


@pytest.mark.parametrize(
    ("stage", "cause"),
    [
        (lambda f, n: 1 + f(0), "the total has no proven bound"),
        (lambda f, n: maximum(f(n), 1 + f(1 - n), 5), "the total has no proven bound"),
        (
            lambda f, n: 1 + maximum(f(abs(n - 1)), f(min(n + 1, 999)), 0),
            "the total has no proven bound",
        ),
        (lambda f, n: [[1 + f(0), f(0)], [f(0), 1 + f(0)]], "the total has no proven bound"),
        (lambda f, n: (-1) ** n + f(1 - n), "both signs"),
        (lambda f, n: 1 - f(1 - n), r"both signs.*Fraction\(1, 2\) with 1 - f"),
        (lambda f, n: maximum(f(0), 2 * f(0) + 1), "it expands"),
    ],
)
def test_what_has_no_value_is_refused_with_the_cause(stage, cause):
    with pytest.raises(InputError, match=rf"line \d+, at state .* cycle.*{cause}") as refusal:
        value(stage)
    assert "If that is meant" not in str(refusal.value)


@pytest.mark.parametrize("line", ["", "endless = True", "endless = float('inf')", "endless = 'no'"])
def test_without_a_number_the_refusal_names_endless(cli, game, line):
    outcome = cli("value", 0, "--game", game(f"{line}\ndef stage(f, n): return max(f(0), 1)"))
    assert (outcome.status, "endless = 0" in outcome.err) == (2, True)


def test_a_false_fixed_point_from_the_solver_gives_no_answer(monkeypatch):
    def too_high(*given):
        values, options = best_reply(*given)
        return dict.fromkeys(values, Enclosure.of(-1)), options

    best_reply = endless.best_reply
    monkeypatch.setattr(endless, "best_reply", too_high)
    with pytest.raises(InputError, match="no strategies were found"):
        value(lambda f, n: maximum(f(0), HALF))


def test_strategies_that_stay_poor_give_no_digits(monkeypatch):
    monkeypatch.setattr(endless, "_discounted_play", lambda *_: [({k: [1, 1] for k in _[1]}, 30)])
    with pytest.raises(UndecidedError, match=r"only known to be between about 0\.5"):
        value(lambda f, n: [[f(0), 1], [1, 0]])


def test_a_long_corridor_and_a_slippery_lake():
    def corridor(f, n):
        return maximum(f(n), f(n - 1), f(min(n + 1, 3000))) if n else HALF

    def lake(f, x, y):
        if (x, y) == (19, 19) or (x % 5, y % 5) == (2, 2):
            return int(x == 19)
        near = [
            f(max(x - 1, 0), y),
            f(x, max(y - 1, 0)),
            f(min(x + 1, 19), y),
            f(x, min(y + 1, 19)),
        ]
        return maximum((near[k - 2] + near[k - 1] + near[k]) / 3 for k in range(4))

    assert value(corridor, 2999).row == (0, 1, 0)
    assert value(lake, 0, 0).value.fraction == 1
