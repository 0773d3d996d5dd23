"""Bounds on an error's share of a relative tolerance, against plain arithmetic on Fractions."""

import random
from fractions import Fraction

import numpy as np
from flint import fmpq

from exactgame import Game, check
from exactgame.formats.columns import Column
from exactgame.judge.error_bounds import ErrorBounds
from exactgame.numbers.balls import Balls
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.tolerance import Tolerance


def test_each_share_lies_between_its_bounds():
    pick = random.Random(0)
    true = [Fraction(pick.randint(1, 10**6), pick.choice([1, 7])) for _ in range(300)]
    errors = [Fraction(pick.randint(0, 99), 10 ** pick.randint(0, 20)) for _ in true]
    column = Column([str(value + error) for value, error in zip(true, errors, strict=True)])
    bounds = ErrorBounds("value", column, Balls.of_enclosures(map(Enclosure.of, true)))
    relative = Fraction(1, 10**19)
    for sharp in False, True:
        bounds.sharpen(np.full(len(true), sharp))
        lower, upper = bounds.in_units_of(Tolerance(Fraction(0), relative))
        for row, (value, error) in enumerate(zip(true, errors, strict=True)):
            assert float(lower[row]) <= error / (relative * value) <= float(upper[row])


def test_an_error_that_may_be_zero_still_counts_as_a_share():
    game = Game(lambda f, n: Enclosure(fmpq(1), 1 + fmpq(1, 2**1100)))
    report = check(run=lambda n: 1, game=game, max=0, tolerance=0, relative=Fraction(1, 2**30))
    assert report.ok
    assert Fraction(1, 2**1071) < report.max_share < Fraction(1, 2**1000)
