"""The checker for endless play takes true bounds, and none of a game's false fixed points."""

from itertools import product

import pytest
from flint import fmpq

from exactgame.checkers.endless import Guarantee, accepts, both_seats
from exactgame.checkers.fixed_point import Equation, Form

ZERO, HALF, ONE, TINY = fmpq(0), fmpq(1, 2), fmpq(1), fmpq(1, 10**9)


def go(*ends, pays=0):
    return Form({end: ends.count(end) for end in ends}, pays * len(ends), len(ends), 0)


def end(p, q=1):
    return Form({}, p, q, 0)


WAIT = {0: Equation([go(0), end(1, 2)], 1)}
EVERETT = {0: Equation([go(0), end(1), end(1), end(0)], 2)}
# Each game, the worth of endless play, and its values.
GAMES = {
    "wait or take a half": (WAIT, 0, [HALF]),
    "wait, which is worth more": (WAIT, 1, [ONE]),
    "wait or pay a half": ({0: Equation([go(0), end(-1, 2)], 1)}, 0, [ZERO]),
    "never arrive": ({0: Equation([go(0)], 1)}, 0, [ZERO]),
    "both may pass": (
        {0: Equation([go(1), end(-1)], 1), 1: Equation([go(0), end(1)], 2)},
        0,
        [ZERO, ZERO],
    ),
    "a draw": ({0: Equation([Form({0: -1}, 1, 1, 0), end(0)], 1)}, HALF, [HALF]),
    "a free loop beside a cost": (
        {0: Equation([go(1), go(0, pays=1), end(1)], 3), 1: Equation([go(0)], 1)},
        0,
        [ZERO, ZERO],
    ),
    "everett's second": ({0: Equation([go(0), end(1), end(-1), end(2)], 2)}, 0, [ZERO]),
}


def has_certificate(system, endless, values):
    """With any pure strategies and any ranks."""
    seats = both_seats(system, fmpq(endless))
    bounds = {k: v - endless for k, v in enumerate(values)}
    bounds |= {~k: -v for k, v in bounds.items()}
    heights = [len(forms) // columns for forms, columns in seats.values()]
    for rows in product(*map(range, heights)):
        odds = {
            k: [int(i == row) for i in range(n)]
            for k, row, n in zip(seats, rows, heights, strict=True)
        }
        for ranks in product(range(2), repeat=len(seats)):
            if accepts(seats, Guarantee(bounds, odds), dict(zip(seats, ranks, strict=True))):
                return True
    return False


@pytest.mark.parametrize("name", GAMES)
def test_only_the_value_has_a_certificate(name):
    system, endless, values = GAMES[name]
    grid = [fmpq(k, 2) for k in range(-2, 4)]  # which holds false fixed points of all but the draw
    found = [
        list(v) for v in product(grid, repeat=len(values)) if has_certificate(system, endless, v)
    ]
    assert found == [values]


def lower(system, bound, odds, ranks=None, limit=None):
    seats = {k: equation for k, equation in both_seats(system, ZERO).items() if k >= 0}
    claim = Guarantee(dict.fromkeys(seats, bound), dict.fromkeys(seats, odds))
    limit = limit and Guarantee({0: limit[0]}, {0: limit[1]})
    return accepts(seats, claim, ranks or dict.fromkeys(seats, 0), limit)


def test_a_move_that_keeps_the_value_but_waits_is_rejected():
    assert lower(WAIT, HALF, [0, 1])
    assert not lower(WAIT, HALF, [1, 0])
    assert not lower(WAIT, HALF + TINY, [0, 1])


@pytest.mark.parametrize("odds", [[0, 0], [-1, 2], [1], [0, 1, 0]])
def test_odds_must_be_a_strategy(odds):
    assert not lower(WAIT, ZERO, odds)


@pytest.mark.parametrize(
    "form", [Form({0: 2}, 0, 1, 0), Form({0: 1}, 1, 2, 1), Form({0: -1}, 3, 2, 0)]
)
def test_weights_must_be_chances(form):
    assert not accepts({0: Equation([form], 1)}, Guarantee({0: ONE}, {0: [1]}), {0: 0})


def test_a_state_at_zero_cannot_climb_back_to_a_positive_one():
    # Play alternates for ever between 0, which is paid 1, and 1, which pays it back.
    seats = {0: Equation([go(1, pays=1)], 1), 1: Equation([go(0, pays=-1)], 1)}
    claim = Guarantee({0: ONE, 1: ZERO}, {0: [1], 1: [1]})
    assert not any(accepts(seats, claim, dict(enumerate(r))) for r in product(range(2), repeat=2))


def test_everetts_value_is_a_limit_that_no_strategy_earns():
    near = (1 - 2 * TINY, [10**9 - 1, 1])
    assert lower(EVERETT, *near)
    assert lower(EVERETT, *near, limit=(ONE, [1, 0]))
    assert not lower(EVERETT, ONE, [1, 0])
    assert not lower(EVERETT, *near, limit=(1 + TINY, [1, 0]))
    assert not lower(EVERETT, *near, limit=(ONE, [0, 1]))


def test_a_limit_is_not_reached_by_waiting_more_and_more():
    # Waiting keeps any bound, and going on earns a half, but no mixture of them earns more.
    assert not lower(WAIT, HALF - TINY, [0, 1], limit=(ONE, [1, 0]))
    assert not lower(WAIT, ZERO, [1, 0], limit=(ONE, [1, 0]))
