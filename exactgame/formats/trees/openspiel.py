"""OpenSpiel's games, read through their methods. OpenSpiel is never imported."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product
from typing import Any, Protocol, TypeGuard

from flint import fmpq

from exactgame.errors import InputError, LimitError, placed
from exactgame.formats.trees.chances import ChanceReader
from exactgame.formats.trees.tree import (
    MAX_NODES,
    MAX_TREE_BYTES,
    GameTree,
    InformationSet,
    Outcome,
    SourceNode,
    build_tree,
)
from exactgame.numbers.rational import to_fmpq
from exactgame.numbers.text import as_spelled, format_short, quoted

_PERFECT = "PERFECT_INFORMATION"
_PAYOFF_SLIP = fmpq(1, 10**9)  # how far rounding may move a sum, for payoffs up to 1


class OpenSpielGame(Protocol):
    def new_initial_state(self) -> Any: ...
    def num_players(self) -> int: ...
    def get_type(self) -> Any: ...
    def utility_sum(self) -> float | None: ...


def is_openspiel_game(game: object) -> TypeGuard[OpenSpielGame]:
    return hasattr(game, "new_initial_state") and hasattr(game, "get_type")


def tree_of(game: OpenSpielGame) -> GameTree:
    """The whole tree. Where both players move at once, the second moves unaware of the first."""
    with placed(str(game)):
        _require_tree(game)
        chances, payoffs = ChanceReader(), _PayoffReader(game)
        tree = build_tree(_source_nodes(game, chances, payoffs), partial(_place, game))
    return replace(tree, title=str(game), notes=chances.notes + payoffs.notes, openspiel_game=game)


def _require_tree(game: OpenSpielGame) -> None:
    kind = game.get_type()
    if game.num_players() != 2:
        raise InputError(f"only games of two players are solved, and this has {game.num_players()}")
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        raise InputError("the game draws its own chance moves, and does not list their chances")
    if not (kind.provides_information_state_string or kind.information.name == _PERFECT):
        raise InputError("the game has no information state strings to tell its information sets")
    if _is_too_large(game):
        raise LimitError(f"the tree is past the limit of {MAX_NODES:,} nodes")


def _is_too_large(game: OpenSpielGame) -> bool:
    """Count level by level, which for a game like chess is far quicker than reading the tree."""
    root = game.new_initial_state()
    waiting, nodes = deque([root]), 1 + len(_choices(root))
    while waiting and nodes <= MAX_NODES:
        state = waiting.popleft()
        follow = partial(_after, state) if state.is_simultaneous_node() else state.child
        children = list(map(follow, _choices(state)))
        nodes += sum(len(_choices(child)) for child in children)
        waiting += children
    return nodes > MAX_NODES


def _choices(state: Any) -> list[Any]:
    """The actions or, where both players move at once, the pairs of actions."""
    if state.is_simultaneous_node():
        return list(product(_moves(state, 0), _moves(state, 1)))
    return list(state.legal_actions())


def walk(game: OpenSpielGame) -> Iterator[tuple[Any, int | None]]:
    """Each node in preorder: a state, and the player to move, if one is."""
    # With each state, the first player's action if the players move at once and it is chosen.
    waiting: list[tuple[Any, tuple[int, ...]]] = [(game.new_initial_state(), ())]
    while waiting:
        state, chosen = waiting.pop()
        if state.is_terminal():
            yield state, None
        elif state.is_chance_node():
            yield state, None
            waiting += [(state.child(action), ()) for action, _ in state.chance_outcomes()[::-1]]
        elif state.is_simultaneous_node():
            yield state, len(chosen)
            for action in _moves(state, len(chosen))[::-1]:
                waiting.append(
                    (_after(state, (*chosen, action)), ()) if chosen else (state, (action,))
                )
        else:
            yield state, state.current_player()
            waiting += [(state.child(action), ()) for action in state.legal_actions()[::-1]]


# Not `_legal_actions`: pybind11 ignores a Python game's method if its caller has the same name.
def _moves(state: Any, player: int) -> list[int]:
    if not (actions := state.legal_actions(player)):
        raise InputError(f"player {player + 1} has no legal action at {_history(state)}")
    return list(actions)


def _after(state: Any, actions: tuple[int, ...]) -> Any:
    child = state.clone()
    child.apply_actions(list(actions))
    return child


class _PayoffReader:
    """Where a game declares a constant sum, rounding in its floats does not spoil that sum."""

    def __init__(self, game: OpenSpielGame) -> None:
        self.notes: tuple[str, ...] = ()
        sums = {"ZERO_SUM": 0, "CONSTANT_SUM": game.utility_sum()}
        declared = sums.get(game.get_type().utility.name)
        self._constant = None if declared is None else to_fmpq(as_spelled(declared))

    def read(self, first: float, second: float) -> Outcome:
        payoff = to_fmpq(as_spelled(first))
        total, constant = payoff + to_fmpq(as_spelled(second)), self._constant
        slip = _PAYOFF_SLIP * max(fmpq(1), abs(payoff))
        if constant is None or not 0 < abs(total - constant) <= slip:
            return payoff, total
        self.notes = self.notes or (
            f"The game declares that payoffs add up to {format_short(constant)}, so player 2's were"
            f" taken to be rounded, such as {second} beside {first}.",
        )
        return payoff, constant


def _source_nodes(
    game: OpenSpielGame, chances: ChanceReader, payoffs: _PayoffReader
) -> Iterator[SourceNode]:
    sets: dict[tuple[int, str], InformationSet] = {}
    outcome, size = cache(payoffs.read), 0
    has_keys = game.get_type().provides_information_state_string
    for state, player in walk(game):
        if player is not None:
            key = state.information_state_string(player) if has_keys else state.history_str()
            ids = tuple(_moves(state, player))
            if (player, key) not in sets:
                if (size := size + len(key)) > MAX_TREE_BYTES:
                    limit = f"the limit of {MAX_TREE_BYTES // 10**6:,} MB"
                    raise LimitError(f"its information state strings are past {limit}")
                names = tuple(state.action_to_string(player, action) for action in ids)
                sets[player, key] = InformationSet(player, key, names, action_ids=ids)
            elif sets[player, key].action_ids != ids:
                raise InputError(f"the legal actions differ within {sets[player, key].name}")
            yield sets[player, key], None
        elif state.is_terminal():
            yield None, outcome(*state.returns())
        else:
            spelled = tuple(str(chance) for _, chance in state.chance_outcomes())
            with placed(partial(_history, state)):
                exact = chances.read(spelled, partial(_history, state))
            yield exact, None


def _place(game: OpenSpielGame, index: int) -> str:
    state, _ = next(islice(walk(game), index, None))
    return _history(state)


def _history(state: Any) -> str:
    actions = state.history()
    return f"the history {quoted(' '.join(map(str, actions)), 80)}" if actions else "the start"
