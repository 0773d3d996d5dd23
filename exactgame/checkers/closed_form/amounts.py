"""Values that may rest on states of the same level, and how far an error in those could move them.

Suppose that the closed form solves the equations of a finite set of states, and that another
solution differs from it by d > 0 at most, and by exactly d at a state s. Of all such states take
the one that is lowest on the *way down*. Then the difference is less than d at each lower state.
If the stage at s moves by less than d, that is a contradiction, and there is no other solution.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from exactgame.checkers.closed_form.operations import calculate
from exactgame.checkers.closed_form.space import (
    NIL,
    NOT_NEGATIVE,
    POSITIVE,
    OpenError,
    Space,
    Topic,
)
from exactgame.checkers.closed_form.terms import Term
from exactgame.expressions import Op

_ZERO, _ONE = Term.of(0), Term.of(1)


class Amount(NamedTuple):
    """With the closed form it is `term`. With the other solution it is within weight·d of that."""

    term: Term
    weight: Term | None = None  # positive; None for 0
    falls_short: bool = False  # whether the distance is less than weight·d

    def known(self, space: Space) -> Term:
        if self.weight is not None:
            raise OpenError(space, "that values on a cycle are only added, scaled or chosen among")
        return self.term


Grid: TypeAlias = Sequence[Sequence[Amount]]
Mix: TypeAlias = list[Term]


def apply(space: Space, op: Op, args: Sequence[Amount]) -> Amount:
    if op in (Op.MIN, Op.MAX):
        return _choice(space, op, args)
    term = calculate(space, op, [arg.term for arg in args])
    moving = [(arg.weight, arg.falls_short) for arg in args if arg.weight is not None]
    if not moving:
        return Amount(term)
    if op in (Op.ADD, Op.SUBTRACT, Op.ABS):
        return Amount(term, sum((w for w, _ in moving), _ZERO), any(short for _, short in moving))
    if op is Op.MULTIPLY:
        factor = args[args[0].weight is not None].known(space)
    elif op is Op.DIVIDE:
        factor = space.divide(_ONE, args[1].known(space))
    else:
        factor = Amount(term, _ONE).known(space)
    if space.holds(factor, NIL):
        return Amount(term)
    ((weight, falls_short),) = moving
    return Amount(term, weight * factor * space.sign(factor), falls_short)


def _choice(space: Space, op: Op, options: Sequence[Amount]) -> Amount:
    """`max` is a game with one column, and `min` is a game with one row."""
    best = _best(space, [option.term * (1 if op is Op.MAX else -1) for option in options])
    pure = [Term.of(int(place == best)) for place in range(len(options))]
    if op is Op.MAX:
        return _moved(space, [[option] for option in options], pure, [_ONE], options[best].term)
    return _moved(space, [options], [_ONE], pure, options[best].term)


def _best(space: Space, terms: Sequence[Term]) -> int:
    """The place of a term that no other exceeds, anywhere on the region."""
    for place, term in enumerate(terms):
        if all(space.shows(term - other, NOT_NEGATIVE) for other in terms):
            return place
    best = 0
    for place, term in enumerate(terms):
        best = best if space.sign(terms[best] - term) > 0 else place
    return best


def play(space: Space, matrix: Grid) -> tuple[Amount, Mix, Mix]:
    """The value, if no column pays less against the row strategy, and no row earns more."""
    odds = space.advise(Topic.STRATEGIES, space, [[entry.term for entry in row] for row in matrix])
    rows, columns = (_mix(space, [Term(share) for share in shares]) for shares in odds)
    value = _mean([Amount(_mean(row, columns)) for row in matrix], rows)
    for line, mix, side in _replies(matrix, rows, columns):
        space.require((value - _mean(line, mix)) * side, NOT_NEGATIVE, "that no reply does better")
    return _moved(space, matrix, rows, columns, value), rows, columns


def _mix(space: Space, odds: list[Term]) -> Mix:
    chances = [space.divide(share, sum(odds, _ZERO)) for share in odds]
    for chance in chances:
        space.require(chance, NOT_NEGATIVE, "that a strategy has no negative chance")
    return chances


def _mean(line: Sequence[Amount], mix: Mix) -> Term:
    return sum((entry.term * chance for entry, chance in zip(line, mix, strict=True)), _ZERO)


def _replies(matrix: Grid, rows: Mix, columns: Mix) -> list[tuple[Sequence[Amount], Mix, int]]:
    """Each row and column, with the strategy that it meets, and 1 if its player maximises."""
    across = [(column, rows, -1) for column in zip(*matrix, strict=True)]
    return [*((row, columns, 1) for row in matrix), *across]


def _moved(space: Space, matrix: Grid, rows: Mix, columns: Mix, value: Term) -> Amount:
    """A game's value moves no more than its entries do.

    Let a player keep the strategy that is optimal for the closed form. The value then moves less
    if each reply is strictly worse for the other player, or may meet an entry that moves less.
    """
    weights = [entry.weight for row in matrix for entry in row if entry.weight is not None]
    if not weights:
        return Amount(value)
    top = weights[_best(space, weights)]

    def moves_less(entry: Amount) -> bool:
        return (
            entry.weight is None or entry.falls_short or space.holds(top - entry.weight, POSITIVE)
        )

    falls_short = all(
        any(moves_less(e) and space.holds(c, POSITIVE) for e, c in zip(line, mix, strict=True))
        or space.holds((value - _mean(line, mix)) * side, POSITIVE)
        for line, mix, side in _replies(matrix, rows, columns)
    )
    return Amount(value, top, falls_short)
