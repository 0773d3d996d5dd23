"""A residue follows a choice only where real bounds prove it, however close the options are."""

import random
from fractions import Fraction

import pytest

import exactgame
from exactgame import Game, maximum, minimum
from exactgame.engine.depth_first import Engine
from exactgame.engine.modular import ModularArithmetic
from exactgame.errors import UndecidedError
from exactgame.numbers.precision import Effort
from exactgame.numbers.tracked_residue import NoResidueError

PRIME = 998244353
LONG = Fraction(3**80, 7**46)  # about 1/5; with one digit allowed, it is known by its bounds
HAIR = Fraction(1, 10**60)  # far less than the width of those bounds


def reduced(fraction, prime=PRIME):
    return fraction.numerator * pow(fraction.denominator, -1, prime) % prime


def fraction(stage):
    return exactgame.value(2, game=Game(stage)).value.fraction


def residue(stage, prime=PRIME, bits=64):
    arithmetic = ModularArithmetic(prime, bits and Effort(bits, 1))
    return Engine(stage, 1, arithmetic).value((2,)).residue


def game(body, gap):
    """At state 2, `body` of `f` and of two numbers that are `gap` apart."""
    return lambda f, n: body(f, f(0), f(1)) if n == 2 else LONG + n * gap


CHOICES = {
    "row": lambda f, a, b: [[a, b]],
    "saddle in a row": lambda f, a, b: [[a, b], [-1, -1]],
    "saddle in a column": lambda f, a, b: [[a, 1], [b, 1]],
    "third row": lambda f, a, b: [[2 * a, 0], [0, 2 * a], [b / 2, 3 * b / 2]],
    "third column": lambda f, a, b: [[2 * a, 0, b / 2], [0, 2 * a, 3 * b / 2]],
    "slim chance": lambda f, a, b: [[a, b], [0, 1]],
    "slim chance, other side": lambda f, a, b: [[a, 1], [b, 0]],
    "max in a cycle": lambda f, a, b: maximum(a + f(2) / 2, b + f(2) / 2),
    "min in a cycle": lambda f, a, b: minimum(a + f(2) / 2, b + f(2) / 2),
    "stop at most": lambda f, a, b: maximum(2 * b, a + f(2) / 2),
    "stop at least": lambda f, a, b: minimum(2 * b, a + f(2) / 2),
}


@pytest.mark.parametrize("name", CHOICES)
def test_a_near_tie_is_undecided_until_the_bounds_part(name):
    for gap in HAIR, -HAIR:
        stage = game(CHOICES[name], gap)
        with pytest.raises(UndecidedError):
            residue(stage)
        assert residue(stage, bits=256) == reduced(fraction(stage))


# Here the middles of the bounds may suggest the wrong moves: max(a - a, 0) is 0, not its middle.
MISLEADING = {
    "flat row": lambda f, a, b: [[2 * a, 0], [0, 2 * a], [b, b]],
    "false mixture": lambda f, a, b: [[a + 99 * maximum(a - a, 0), b], [0, 1]],
    "false mixture, swapped": lambda f, a, b: [[0, 1], [a + 99 * maximum(a - a, 0), b]],
}


@pytest.mark.parametrize("name", CHOICES | MISLEADING)
def test_no_gap_near_the_width_of_the_bounds_gives_a_wrong_residue(name):
    for steps in -30, -9, -3, -1, 1, 3, 9, 30:
        stage = game((CHOICES | MISLEADING)[name], Fraction(steps, 2**65))
        try:
            found = residue(stage)
        except UndecidedError:
            continue
        assert found == reduced(fraction(stage))


def test_without_bounds_no_choice_in_a_cycle_is_made():
    def stage(f, n):
        return maximum(f(1) / 2, 5) if n == 2 else f(2) / 2

    with pytest.raises(UndecidedError):
        residue(stage, bits=None)


def test_a_small_prime_gives_the_true_residue_or_a_refusal():
    pick, answered = random.Random(0), 0
    for _ in range(30):
        rows = [[pick.randint(-5, 5) for _ in range(3)] for _ in range(3)]

        def stage(f, n, rows=rows):
            return [[entry + f(0) for entry in row] for row in rows] if n else LONG

        try:
            found = residue(stage, 5)
        except (NoResidueError, UndecidedError):
            continue
        answered += 1
        assert found == reduced(fraction(stage), 5)
    assert answered > 10


def test_one_divisor_of_the_prime_in_a_cycle_is_refused():
    with pytest.raises(NoResidueError, match="7 divides a divisor"):
        residue(lambda f, n: 1 + f(3 - n) / (7 if n == 2 else 2), 7, bits=None)


def test_a_cycle_in_which_every_state_meets_every_other():
    size = 60  # enough for the dense solver, whose residues no checker confirms

    def stage(f, n):
        return n + sum(f(k) for k in range(size)) / (2 * size)

    # The mean m of the values solves m = (size - 1) / 2 + m / 2.
    assert residue(stage, bits=None) == reduced(2 + Fraction(size - 1, 2))
