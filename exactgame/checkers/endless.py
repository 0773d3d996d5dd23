"""The checker for cycles in which play may never end. It imports no solver and does no search.

Play is worth all that is paid on the way, and `endless` on top if it never ends. `both_seats`
rewrites a cycle so that endless play adds 0, no weight is negative, and an upper bound is a lower
bound on a twin. Then one test is enough, after Everett (1957).

A `Guarantee` has a bound and a strategy for the row player at each state. It passes if no reply
makes the expected sum of payments and the next bound fall below the present bound. So play earns
the first bound, less whatever bound it is left with in the long run. That remainder is not
positive, if no replies can keep play going for ever through a state with a positive bound. Only
*level* replies could: the others may end play, or gain something each time.

Ranks rule it out. Each level reply may lead to a lower rank, or else leads to no higher one and is
at a bound of at most 0. Of the states that play visits for ever, take those of lowest rank: they
have only replies of the second kind, so play stays among them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flint import fmpq

from exactgame.checkers.fixed_point import Equation, Form, System
from exactgame.numbers.enclosure import Enclosure


class Guarantee(NamedTuple):
    """The claim that these odds for the rows earn at least these bounds, over the whole game."""

    bounds: Mapping[int, fmpq]
    odds: Mapping[int, Sequence[int]]


def both_seats(system: System, endless: fmpq) -> System:
    """Unknown k is here worth `endless` less than in `system`. Its twin, ~k, is its negative."""

    def seen_by(sign: int, form: Form) -> Form:
        constant = form.constant
        if endless and (excess := sum(form.terms.values()) - form.denominator):
            constant = constant + Enclosure(excess * endless)
        terms = {k if sign * w > 0 else ~k: abs(w) for k, w in form.terms.items() if w}
        return Form(terms, constant if sign > 0 else -constant, form.denominator, form.weight_error)

    seats = {}
    for unknown, (forms, columns) in system.items():
        transposed = [form for j in range(columns) for form in forms[j::columns]]
        seats[unknown] = Equation([seen_by(1, form) for form in forms], columns)
        seats[~unknown] = Equation(
            [seen_by(-1, form) for form in transposed], len(forms) // columns
        )
    return seats


def accepts(
    seats: System, claim: Guarantee, ranks: Mapping[int, int], limit: Guarantee | None = None
) -> bool:
    """With a `limit`, every guarantee between the two must pass, other than the limit itself.

    The values are then at least the limit's bounds, though no strategy need earn those.
    """
    for unknown, equation in seats.items():
        if not all(map(has_chances, equation.forms)):
            return False
        replies = level_replies(unknown, equation, claim, limit)
        if replies is None:
            return False
        for ends in replies:
            if min(ranks[end] for end in ends) >= ranks[unknown] and (
                max(ranks[end] for end in ends) > ranks[unknown]
                or is_positive(unknown, claim, limit)
            ):
                return False
    return True


def has_chances(form: Form) -> bool:
    weights = form.terms.values()
    are_positive = not form.weight_error and all(weight > 0 for weight in weights)
    return are_positive and sum(weights) <= form.denominator


def is_positive(unknown: int, claim: Guarantee, limit: Guarantee | None) -> bool:
    return claim.bounds[unknown] > 0 or (limit is not None and limit.bounds[unknown] > 0)


def level_replies(
    unknown: int, equation: Equation, claim: Guarantee, limit: Guarantee | None = None
) -> list[set[int]] | None:
    """Where each level reply may lead; None if a reply may beat the bound.

    Go from the limit a share t of the way to the claim, in bounds and in chances. A reply's surplus
    is then a(1 - t)² + bt(1 - t) + ct². If none of a, b and c is negative, it is not negative; and
    for 0 < t < 1 it is 0 only if all three are.
    """
    forms, columns = equation
    strategies = [side.odds[unknown] for side in (claim, limit) if side is not None]
    if not all(len(o) * columns == len(forms) and min(o) >= 0 < sum(o) for o in strategies):
        return None
    played = [i for i, shares in enumerate(zip(*strategies, strict=True)) if any(shares)]

    def surplus(strategy: Guarantee, at: Guarantee, column: int) -> fmpq:
        odds = strategy.odds[unknown]
        paid = (odds[i] * least_of(forms[i * columns + column], at.bounds) for i in played)
        return sum(paid, fmpq(0)) / sum(odds) - at.bounds[unknown]

    level = []
    for j in range(columns):
        parts = [surplus(claim, claim, j)]
        if limit is not None:
            parts += surplus(limit, limit, j), surplus(claim, limit, j) + surplus(limit, claim, j)
        if min(parts) < 0:
            return None
        cells = [forms[i * columns + j] for i in played]
        if max(parts) == 0 and all(sum(c.terms.values()) == c.denominator for c in cells):
            level.append({end for cell in cells for end in cell.terms})
    return level


def least_of(form: Form, bounds: Mapping[int, fmpq]) -> fmpq:
    total = Enclosure.of(form.constant).lower
    for unknown, weight in form.terms.items():
        total = total + weight * bounds[unknown]
    return total / form.denominator
