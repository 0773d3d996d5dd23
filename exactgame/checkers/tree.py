"""The checker that every answer about a game tree must pass. It imports no solver.

The first player maximises. A strategy of theirs earns at least what it earns against the best
response to it, and likewise for the second player. The value lies between the two amounts, and
where they meet, both strategies are optimal.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from flint import fmpq

from exactgame.errors import InputError


class Decision(Protocol):
    """An information set. All its nodes are the same object."""

    @property
    def player(self) -> int: ...  # 0 or 1

    @property
    def actions(self) -> Sequence[object]: ...


Nodes: TypeAlias = Sequence[Decision | tuple[fmpq, ...] | fmpq]
"""A tree in preorder: decisions, the chances of chance nodes, and the payoffs of leaves."""

Strategies: TypeAlias = Mapping[Decision, Sequence[fmpq]]
Move: TypeAlias = tuple[Decision | None, int]  # an information set, and the action taken there

START: Move = (None, 0)  # the last move of a player who has not moved yet
_ZERO = fmpq(0)


class Response(NamedTuple):
    payoff: fmpq  # to the first player
    # For each of the responder's sets: what each action adds to `payoff` if the responder plays
    # to get there and plays best afterwards, and the responder's last move before it.
    worth: dict[Decision | None, list[fmpq]]
    last_move: dict[Decision, Move]


def _best_response(nodes: Nodes, strategies: Strategies, responder: int) -> Response:
    worth: dict[Decision | None, list[fmpq]] = {None: [_ZERO]}
    last_move: dict[Decision, Move] = {}
    # For each node to come: how likely chance and the opponent make it, and the last own move.
    waiting = [(fmpq(1), START)]
    for node in nodes:
        reach, move = waiting.pop()
        if isinstance(node, fmpq):
            if reach:
                worth[move[0]][move[1]] += reach * node
        elif isinstance(node, tuple) or node.player != responder:
            chances = node if isinstance(node, tuple) else strategies[node]
            waiting += [(reach * chance if reach else reach, move) for chance in reversed(chances)]
        else:
            if node not in last_move:
                last_move[node], worth[node] = move, [_ZERO] * len(node.actions)
            elif last_move[node] != move:
                raise InputError("the tree has imperfect recall")
            waiting += [(reach, (node, k)) for k in reversed(range(len(node.actions)))]
    if waiting:
        raise InputError("the tree is incomplete")
    best = min if responder else max
    for node, (before, k) in reversed(last_move.items()):  # later sets first
        worth[before][k] += best(worth[node])
    return Response(worth[None][0], worth, last_move)


def best_responses(nodes: Nodes, strategies: Strategies) -> tuple[Response, Response]:
    """The second player's, whose payoff is a lower bound on the value, then the first player's.

    Raises `InputError` unless every node's chances are a distribution of the right length.
    """
    for node in {id(node): node for node in nodes if not isinstance(node, fmpq)}.values():
        chances = node if isinstance(node, tuple) else strategies.get(node, ())
        length = len(node if isinstance(node, tuple) else node.actions)
        if len(chances) != length or sum(chances, _ZERO) != 1 or min(chances) < 0:
            raise InputError("a node's chances are not a probability distribution over its actions")
    return _best_response(nodes, strategies, 1), _best_response(nodes, strategies, 0)
