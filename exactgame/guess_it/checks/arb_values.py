"""f in Arb's ball arithmetic, by a loop that shares only the formula with the fast routes."""

from collections.abc import Callable
from itertools import product

from flint import arb, ctx, fmpq

from exactgame.guess_it import definition
from exactgame.numbers.enclosure import Enclosure
from exactgame.states import State

_BITS = 192


def arb_values(bounds: State) -> Callable[[int, int], Enclosure]:
    """f at each state up to `bounds`, and at those with the hands swapped."""
    balls: dict[State, arb] = {}
    with ctx.workprec(_BITS):
        for first, second in product(*(range(bound + 1) for bound in bounds)):
            for x, y in ((first, second), (second, first)):
                if x == 0 or y == 0:
                    balls[x, y] = 1 / arb(y + 1)
                elif (x, y) not in balls:
                    balls[x, y] = definition.closed_value(balls[y - 1, x], balls[y, x - 1], y)
    return lambda x, y: _as_enclosure(balls[x, y])


def _as_enclosure(ball: arb) -> Enclosure:
    parts = (part.man_exp() for part in (ball.mid(), ball.rad()))
    middle, radius = (mantissa * fmpq(2) ** int(exponent) for mantissa, exponent in parts)
    return Enclosure(middle - radius, middle + radius)
