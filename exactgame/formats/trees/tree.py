"""A game tree, and the tests that it must pass: its size, perfect recall and a constant sum."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpq

from exactgame.errors import InputError, LimitError
from exactgame.numbers.rational import to_fraction
from exactgame.numbers.text import format_fraction, quoted

MAX_NODES = 3_000_000
MAX_TREE_BYTES = 500_000_000


@dataclass(eq=False, slots=True)
class InformationSet:
    """The nodes that one player cannot tell apart."""

    player: int  # 0 or 1
    key: int | str  # its number in a file, or OpenSpiel's information state string
    actions: tuple[str, ...]
    label: str = ""
    node_label: str = ""  # of its first node
    action_ids: tuple[int, ...] | None = None  # OpenSpiel's numbers for the actions

    @property
    def name(self) -> str:
        if isinstance(self.key, str):
            return f"set {quoted(self.key, 200)}"
        if self.label:
            return f"set {self.key} {quoted(self.label, 80)}"
        return f"set {self.key}" + (f" (at {quoted(self.node_label)})" if self.node_label else "")

    @property
    def full_name(self) -> str:
        return f"player {self.player + 1}'s {self.name}"

    def action_name(self, k: int) -> str:
        return self.actions[k] or f"action {k + 1}"


Chances: TypeAlias = tuple[fmpq, ...]
Node: TypeAlias = InformationSet | Chances | fmpq
Outcome: TypeAlias = tuple[fmpq, fmpq]  # the first player's payoff, and the sum of both players'
SourceNode: TypeAlias = tuple[InformationSet | Chances | None, Outcome | None]
"""A node as its source gives it: who moves (None at a leaf), and what is paid on arriving."""

_Move: TypeAlias = tuple[InformationSet, int] | None


@dataclass(frozen=True, repr=False)
class GameTree:
    # In preorder. A leaf is what the first player is paid along the whole path to it.
    nodes: list[Node]
    # Each information set after those that lead to it, with its player's last move before it.
    last_move: dict[InformationSet, _Move]
    constant: Fraction  # what the two players' payoffs add up to
    title: str = ""
    players: tuple[str, ...] = ("", "")
    notes: tuple[str, ...] = ()  # what was assumed in reading it
    openspiel_game: Any = None  # if the tree came from one

    def sets(self, player: int) -> list[InformationSet]:
        return [found for found in self.last_move if found.player == player]

    @property
    def reading(self) -> str:
        first, second = (len(self.sets(player)) for player in (0, 1))
        return (
            f"Read a game tree of {len(self.nodes):,} node{'s' * (len(self.nodes) != 1)};"
            f" the players have {first:,} and {second:,} information sets."
        )


def build_tree(source: Iterable[SourceNode], place: Callable[[int], str]) -> GameTree:
    """Put a whole tree together from its nodes in preorder. `place(k)` says where node k is."""
    nodes: list[Node] = []
    last_move: dict[InformationSet, _Move] = {}
    nothing, constant, first_leaf = (fmpq(0), fmpq(0)), None, 0
    # For each node to come: what has been paid on the way, and each player's last move.
    waiting: list[tuple[Outcome, _Move, _Move]] = [(nothing, None, None)]
    for index, (mover, outcome) in enumerate(source):
        if index + len(waiting) > MAX_NODES:
            raise LimitError(f"{place(index)}: the tree is past the limit of {MAX_NODES:,} nodes")
        paid, first, second = waiting.pop()
        if outcome:
            paid = outcome if paid is nothing else (paid[0] + outcome[0], paid[1] + outcome[1])
        nodes.append(paid[0] if mover is None else mover)
        if mover is None:
            if constant is None:
                constant, first_leaf = paid[1], index
            elif paid[1] != constant:
                raise InputError(
                    f"{place(index)}: the game is not constant-sum: the payoffs add up to"
                    f" {_short(paid[1])} here, but to {_short(constant)} at {place(first_leaf)}"
                )
        elif isinstance(mover, tuple):
            waiting += [(paid, first, second)] * len(mover)
        else:
            own = second if mover.player else first
            if last_move.setdefault(mover, own) != own:
                raise InputError(
                    f"{place(index)}: imperfect recall: player {mover.player + 1} comes to"
                    f" {mover.name} {_after(own)}, but {_after(last_move[mover])} at"
                    f" {place(nodes.index(mover))}; a player must remember their own moves"
                )
            choices = range(len(mover.actions) - 1, -1, -1)
            if mover.player:
                waiting += [(paid, first, (mover, k)) for k in choices]
            else:
                waiting += [(paid, (mover, k), second) for k in choices]
    return GameTree(nodes, last_move, to_fraction(constant or 0))


def _after(move: _Move) -> str:
    if move is None:
        return "before any move of their own"
    return f"after {quoted(move[0].action_name(move[1]))} in {move[0].name}"


def _short(number: fmpq) -> str:
    return quoted(format_fraction(number)).strip("'")
