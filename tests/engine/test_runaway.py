"""A missing base case is reported early, with its direction, and a long game is left alone."""

from dataclasses import dataclass
from fractions import Fraction

import pytest

import exactgame
from exactgame import Game, LimitError
from exactgame.engine import depth_first, runaway


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(depth_first, "FIRST_LOOK", 600)
    monkeypatch.setattr(depth_first, "MAX_VISITED_STATES", 20_000)
    monkeypatch.setattr(runaway, "MAX_FALLS", 500)
    monkeypatch.setattr(runaway, "MAX_RISES", 1500)
    monkeypatch.setattr(runaway, "MAX_ADDED_MEMBERS", 50_000)


@dataclass(frozen=True)
class Score:
    lead: int


def strip(f, x, y):
    """A walk between two walls, with a third at x = 3 and none at the other end."""
    if x == 3 or y in (0, 6):
        return 1
    return (f(x, y + 1) + f(x, y - 1) + f(x + 1, y) + f(x - 1, y)) / 4


def wedge(f, x, y):
    return 0 if max(x, y) > 0 else (f(x + 1, y - 1) + f(x - 1, y + 1) + f(x, y - 1)) / 3


def tennis(f, won, lost):
    if max(won, lost) >= 4 and abs(won - lost) >= 2:
        return int(won > lost)
    return (f(won + 1, lost) + f(won, lost + 1)) / 2


def turns(f, place, mover):
    return 1 - f((place[0], place[1] + 1), "b" if mover == "a" else "a")


def unreadable(stage):
    """The same game, in a form that is not read as a formula."""
    return lambda f, n: stage(*iter((f, n)))


PROVEN = "provably without end: "
RUNAWAYS = [
    (lambda f, n: 1 + f(n - 1), [5], PROVEN + "n keeps falling;"),
    (lambda f, n: Fraction(1, n + 1) + f(n + 1), [0], PROVEN + "n keeps rising;"),
    (lambda f, n: f(n - 2) if n else 0, [100_001], PROVEN + "n keeps falling;"),
    (lambda f, n: f(n + 1) if n % 2 else 1 - f(n + 1), [0], PROVEN + "n keeps rising;"),
    (lambda f, x, y: f(x, y - 1) + f(x - 1, y) if y else 1, [9, 9], PROVEN + "x keeps falling;"),
    (strip, [0, 3], PROVEN + "x keeps falling;"),
    (wedge, [0, 0], PROVEN + "y keeps falling;"),
    (tennis, [0, 0], PROVEN + "won keeps rising and lost keeps rising;"),
    (turns, [(0, 0), "a"], PROVEN + "place[1] keeps rising;"),
    (unreadable(lambda f, n: f(n - 1)), [5], "500 steps below zero: n keeps falling;"),
    (unreadable(lambda f, n: f(n + 1)), [5], "20,000 states: n keeps rising;"),
    (unreadable(lambda f, n: f(-n - (n >= 0) + (n < 0))), [0], "n keeps swinging further"),
    (lambda f, s: f(Score(s.lead - 1)), [Score(0)], "below zero: s.lead keeps falling;"),
    (lambda f, s: f(Score(s.lead + 1)), [Score(0)], "1,500 steps up: s.lead keeps rising;"),
    (lambda f, n, k: f(n * n, k), [2, 2], "2^128 for a number in a state: n keeps rising;"),
    (lambda f, row: f((*row, 1)), [()], "added members: row keeps getting longer;"),
    (lambda f, word: f(word + "H"), [""], "added members: word keeps getting longer;"),
    (lambda f, word: f(word + word), ["H"], "added members: word keeps getting longer;"),
    (lambda f, seen: f(seen | {len(seen)}), [frozenset()], "seen keeps getting longer;"),
    (lambda f, stack: f((1, stack)), [()], "100 levels in a state: stack keeps getting longer;"),
    (lambda f, row: f(row * 10), [(1,) * 200], "100,000 members in a state"),
]


@pytest.mark.parametrize(("stage", "start", "message"), RUNAWAYS)
def test_a_runaway_says_what_grows_and_which_way(stage, start, message):
    with pytest.raises(LimitError, match="is a base case missing") as refusal:
        exactgame.value(*start, game=Game(stage))
    assert message in str(refusal.value)
    assert len(str(refusal.value)) < 500


LONG_GAMES = [
    (lambda f, n: 1 + f(n + 1) if n != 5000 else 0, 0, 5000),
    (lambda f, n: 1 + f(n + 1) if n < 5000 else 0, 0, 5000),
    (lambda f, n: 1 + f(n - 2) if n != -4000 else 0, 0, 2000),
    (lambda f, n: 1 + f(n - 1) if abs(n) != 3000 else 0, 2999, 5999),
    (lambda f, n: 1 + f(n + 1) if n % 5001 else 0, 1, 5000),
    (lambda f, n: 1 + f(n + 1) if n * n < 5000**2 else 0, 0, 5000),
    (lambda f, n: 1 + f(n + 1) if n // 1000 < 5 else 0, 0, 5000),
    (lambda f, n: 1 + f(min(n + 1, 5000)) if min(n, 5000) != min(n + 1, 5000) else 0, 0, 5000),
    (lambda f, n: sum(1 + f(k) for k in range(n + 1, min(n + 2, 5001))), 0, 5000),
    (lambda f, n: 0 if n == 0 else 1 + f(n - 1), 5000, 5000),
    (lambda f, n: 1 + f((n + 1) % 700) / 2, 0, 2),
    (unreadable(lambda f, n: 1 + f(n + 1) if n < 5000 else 0), 0, 5000),
    (unreadable(lambda f, n: 1 + f(n + 1) if n < 0 else 0), -5000, 5000),
    (unreadable(lambda f, n: 1 + f(n - 10**6) if n > -4 * 10**8 else 0), 3 * 10**9, 3400),
    (lambda f, row: 1 + f(row[1:]) if row else 0, (1,) * 700, 700),
    (lambda f, row: 1 + f((*row, 1)) if len(row) < 300 else 0, (), 300),
]


@pytest.mark.parametrize(("stage", "start", "steps"), LONG_GAMES)
def test_a_long_game_that_ends_is_not_refused(stage, start, steps):
    assert exactgame.value(start, game=Game(stage)).value.fraction == steps


def test_a_refusal_leaves_the_game_usable():
    game = Game(lambda f, n: f(n - 1) if n else 7)
    table = exactgame.table(states=[-1], game=game)
    for _ in range(2):
        with pytest.raises(LimitError, match=r"runs away from \(-1\)"):
            list(table)
