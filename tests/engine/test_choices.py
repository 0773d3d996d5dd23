"""A `min` or `max` that `stage` returns is a choice, and an infinity in it a forbidden move."""

from fractions import Fraction
from math import inf

import numpy as np
import pytest

import exactgame
from exactgame import Game, InputError, maximum, minimum


def value(stage, *state, **options):
    return exactgame.value(*(state or (1,)), game=Game(stage), **options)


def looped(options, start, step):
    best = start
    for option in options:
        best = step(best, option)
    return best


@pytest.mark.parametrize(
    ("body", "expected", "row", "column"),
    [
        (lambda v: maximum(1, 5, 2), 5, (0, 1, 0), (1,)),
        (lambda v: minimum(v, 1), 1, (1,), (0, 1)),
        (lambda v: 1 + minimum(v, 3), 3, (1,), (1, 0)),
        (lambda v: 1 - minimum(3, v), -1, (0, 1), (1,)),
        (lambda v: maximum(-inf + v, 1, v), 2, (0, 0, 1), (1,)),
        (lambda v: maximum(v / 2 + np.float64(-inf), v - inf, v), 2, (0, 0, 1), (1,)),
        (lambda v: minimum(inf - v, v, inf), 2, (1,), (0, 1, 0)),
        (lambda v: looped([0, v, 1], -inf, maximum), 2, (0, 1, 0), (1,)),
        (lambda v: looped([-inf, 1, v], -inf, maximum), 2, (0, 0, 1), (1,)),
        (lambda v: looped([v, 5, 7], inf, lambda best, x: minimum(x, best)), 2, (1,), (1, 0, 0)),
        (lambda v: maximum(v, 1) * maximum(v, 3), 6, None, None),
        (lambda v: 0 if minimum(0, 3) == 0 else v, 0, None, None),
        (lambda v: v if -inf < v < inf and v != inf else 0, 2, None, None),
    ],
)
def test_the_move_is_shown(body, expected, row, column):
    def stage(f, n):
        return body(f(0)) if n else 2

    found = value(stage)
    assert (found.value, found.row, found.column, found.gap) == (expected, row, column, 0)
    assert value(stage, mod=101).residue == expected % 101


def test_a_forbidden_move_in_a_cycle():
    found = value(lambda f, n: maximum(-inf + f(1) / 2, 1 + f(1) / 2, f(1) / 3))
    assert (found.value, found.row) == (2, (0, 1, 0))


@pytest.mark.parametrize(
    "body", [lambda v: maximum(-inf, v - inf), lambda v: maximum(inf, v), lambda v: [[v, inf]]]
)
def test_an_infinity_is_no_value(body):
    with pytest.raises(InputError, match="inf is no value, only a forbidden move"):
        value(lambda f, n: body(f(0)) if n else 2)


@pytest.mark.parametrize(("other", "is_sure"), [(1, True), (Fraction(1, 3**99), False)])
def test_bounds_that_part_the_options_leave_no_gap(other, is_sure):
    found = value(lambda f, n: maximum(f(0), other) if n else Fraction(1, 3**99), max_digits=1)
    assert (found.gap == 0) is is_sure


def test_names_count_where_they_fit_and_forbidden_moves_keep_theirs(cli, game):
    source = """
    rows = ["stay", "go", "quit"]
    def stage(f, n): return max(float("-inf"), n, 1) if n else max(0, 1)
    """
    assert exactgame.value(0, game=game(source)).row_labels == ()
    shown = cli("explain", 2, "--game", game(source)).out
    assert "    go  2\n  quit  1\n" in shown
    assert "(stay: 0, go: 1, quit: 0)" in shown
    table = exactgame.table(max=2, game=game(source), of="row")
    assert [own.chances.index(1) for _, own in table] == [1, 1, 1]
