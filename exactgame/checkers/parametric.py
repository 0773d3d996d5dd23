"""The checker for a stage, or a cycle of them, whose numbers are functions of a parameter.

It learns about a number only by asking `sign`, which answers for one value of the parameter. So
what it accepts also holds at every other value where all of those signs are the same. The entries
that it is given must be finite there. It imports no solver and does no search.

A cycle is accepted as by `fixed_point.accepts_point`: its equations are non-expansive, the values
solve them, and play ends against every best reply. So they have no other solution.

If the game says what endless play is worth, a player may be able to keep play going for ever by
best replies. That must then earn that player no more than the value. Any other reply loses a fixed
amount each time, so neither player can do better against the other's strategy.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from exactgame.numbers.rational_function import ZERO, RationalFunction

Sign: TypeAlias = Callable[[RationalFunction], int]
Matrix: TypeAlias = Sequence[Sequence[RationalFunction]]
Values: TypeAlias = Mapping[int, RationalFunction]


class Affine(NamedTuple):
    """Σ weight · unknown + constant."""

    weights: Values
    constant: RationalFunction

    def at(self, values: Values) -> RationalFunction:
        return sum((weight * values[k] for k, weight in self.weights.items()), self.constant)


Cycle: TypeAlias = Mapping[int, Sequence[Sequence[Affine]]]
"""For each unknown, the matrix game whose value it is. The row player maximises."""


class Play(NamedTuple):
    """Each player's chances, by the place of the move. A move that is not played is left out."""

    row: Values
    column: Values


_Turn: TypeAlias = tuple[int, int]
"""An unknown, and the side that replies there. A negative weight leads to the other side."""


class _Reply(NamedTuple):
    """A best reply to one player's strategy."""

    side: int  # of the player who makes it: 1 for the row player, and -1 for the column player
    cells: list[tuple[int, int]]  # where play may then be


def payoff(matrix: Matrix, play: Play) -> RationalFunction:
    cells = ((x * y, matrix[i][j]) for i, x in play.row.items() for j, y in play.column.items())
    return sum((chance * entry for chance, entry in cells), ZERO)


def proven_value(matrix: Matrix, play: Play, sign: Sign) -> RationalFunction | None:
    """The stage's value, or None unless the strategies are optimal."""
    value = payoff(matrix, play)
    return None if _best_replies(matrix, value, play, sign) is None else value


def accepts_cycle(
    cycle: Cycle,
    values: Values,
    plays: Mapping[int, Play],
    sign: Sign,
    endless: RationalFunction | None = None,
) -> bool:
    """`endless` is what play that never ends is worth, if the game says."""
    if not (is_non_expansive(cycle, sign) and _are_finite(values.values(), sign)):
        return False
    stays: dict[_Turn, list[set[_Turn]]] = {(k, side): [] for k in cycle for side in (1, -1)}
    for unknown, stage in cycle.items():
        matrix = [[entry.at(values) for entry in row] for row in stage]
        if (replies := _best_replies(matrix, values[unknown], plays[unknown], sign)) is None:
            return False
        for side, cells in replies:
            entries = [stage[i][j] for i, j in cells]
            if not any(sign(_chance_to_end(entry, sign)) for entry in entries):
                weights = (pair for entry in entries for pair in entry.weights.items())
                stays[unknown, side].append({(k, side * sign(w)) for k, w in weights if sign(w)})
    return all(
        endless is not None and side * sign(endless - values[unknown]) <= 0
        for unknown, side in _lasting(stays)
    )


def is_non_expansive(cycle: Cycle, sign: Sign) -> bool:
    entries = (entry for stage in cycle.values() for row in stage for entry in row)
    return all(sign(_chance_to_end(entry, sign)) >= 0 for entry in entries)


def _lasting(stays: Mapping[_Turn, Sequence[set[_Turn]]]) -> list[_Turn]:
    """The largest set in which each node has an option that leads only to nodes of the set."""
    kept = {node: set(range(len(options))) for node, options in stays.items()}
    users = defaultdict(list)
    for node, options in stays.items():
        for place, successors in enumerate(options):
            for successor in successors:
                users[successor].append((node, place))
    dropped = [node for node in kept if not kept[node]]
    for successor in dropped:
        for node, place in users[successor]:
            if kept[node] == {place}:
                dropped.append(node)
            kept[node].discard(place)
    return [node for node in kept if kept[node]]


def _best_replies(
    matrix: Matrix, value: RationalFunction, play: Play, sign: Sign
) -> list[_Reply] | None:
    """None unless both strategies hold the opponent to the value."""
    sizes = len(matrix), len(matrix[0])
    if not all(_is_mix(mix, size, sign) for mix, size in zip(play, sizes, strict=True)):
        return None
    best = []
    for gain, reply in _replies(matrix, value, play, sign):
        if (gains := sign(gain)) > 0:
            return None
        if gains == 0:
            best.append(reply)
    return best


def _replies(
    matrix: Matrix, value: RationalFunction, play: Play, sign: Sign
) -> Iterator[tuple[RationalFunction, _Reply]]:
    """Every move of either player, with what it gains over the value."""
    rows, columns = ([place for place in mix if sign(mix[place])] for mix in play)
    for i, row in enumerate(matrix):
        paid = sum((chance * row[j] for j, chance in play.column.items()), ZERO)
        yield paid - value, _Reply(1, [(i, j) for j in columns])
    for j in range(len(matrix[0])):
        paid = sum((chance * matrix[i][j] for i, chance in play.row.items()), ZERO)
        yield value - paid, _Reply(-1, [(i, j) for i in rows])


def _is_mix(mix: Values, size: int, sign: Sign) -> bool:
    chances = mix.values()
    if not (all(0 <= place < size for place in mix) and _are_finite(chances, sign)):
        return False
    return all(sign(chance) >= 0 for chance in chances) and not sign(sum(chances, ZERO) - 1)


def _are_finite(functions: Iterable[RationalFunction], sign: Sign) -> bool:
    return all(sign(RationalFunction(function.denominator)) for function in functions)


def _chance_to_end(entry: Affine, sign: Sign) -> RationalFunction:
    return 1 - sum((weight * sign(weight) for weight in entry.weights.values()), ZERO)
