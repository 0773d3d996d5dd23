"""The checker for a cycle whose values are given as balls. It imports no solver and does no search.

The values solve x = T(x). Let T be piecewise linear, and let ball arithmetic map each state's ball
into its own interior. Then T has one fixed point, and the balls hold it:

- A sum, or a product with a known number, gets at least the radii of its terms times the sizes of
  their weights. A `min`, a `max` or a matrix game gets at least the largest radius of its entries.
- So, whatever is chosen, the weights take the radii to smaller ones. T is a contraction everywhere,
  in the maximum norm that has the radii as its units, and Banach's theorem applies.

The functions on balls have no branches, so the same lines run on floats and as compiled code.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from exactgame.expressions import Expr, Formula, Op, with_parts
from exactgame.numbers.ball import GROW, Ball

_State = TypeVar("_State")

_NON_EXPANSIVE = {Op.ADD, Op.SUBTRACT, Op.MIN, Op.MAX, Op.ABS, Op.SUM, Op.LEAST, Op.GREATEST}


def is_piecewise_linear(formula: Formula) -> bool:
    """In what `f` returns. No condition, index or coordinate then depends on that."""
    return all(map(_is_linear_step, with_parts(formula.body.expressions())))


def _is_linear_step(expr: Expr) -> bool:
    asking = [part.asks for part in expr.parts]
    if expr.op in _NON_EXPANSIVE or not any(asking):
        return True
    return (expr.op, asking) in (
        (Op.MULTIPLY, [True, False]),
        (Op.MULTIPLY, [False, True]),
        (Op.DIVIDE, [True, False]),
    )


def check_cycle(
    states: Iterable[_State],
    ball_at: Callable[[_State], Ball],
    image_at: Callable[[_State], Ball],
    require: Callable[[Any], None],
) -> None:
    """`image_at` is T on all the balls. The claim stands if `require` is given only truths."""
    for state in states:
        require(is_inside(image_at(state), ball_at(state)))


def is_inside(image: Ball, ball: Ball) -> Any:
    """Proven, and with room to spare. It is false if any part is inf or nan."""
    reach = (image.distance_to(ball) + image.radius) * GROW
    return (reach < ball.radius) & (ball.radius < float("inf"))
