"""OpenSpiel's games and policies, read through their methods. OpenSpiel is never imported."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any, Protocol, TypeGuard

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
from exactgame.numbers.text import as_spelled, quoted


class OpenSpielGame(Protocol):
    def new_initial_state(self) -> Any: ...
    def num_players(self) -> int: ...
    def get_type(self) -> Any: ...


class OpenSpielPolicy(Protocol):
    def action_probabilities(self, state: Any, /) -> Mapping[int, float]: ...


def is_openspiel_game(game: object) -> TypeGuard[OpenSpielGame]:
    return hasattr(game, "new_initial_state") and hasattr(game, "get_type")


def tree_of(game: OpenSpielGame) -> GameTree:
    """The whole tree. Where both players move at once, the second moves unaware of the first."""
    with placed(str(game)):
        _require_tree(game)
        chances = ChanceReader()
        tree = build_tree(_source_nodes(game, chances), partial(_place, game))
    return replace(tree, title=str(game), notes=chances.notes, openspiel_game=game)


def _require_tree(game: OpenSpielGame) -> None:
    kind = game.get_type()
    if game.num_players() != 2:
        raise InputError(f"only games of two players are solved, and this has {game.num_players()}")
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        raise InputError("the game draws its own chance moves, and does not list their chances")
    if not kind.provides_information_state_string:
        raise InputError("the game has no information state strings to tell its information sets")
    if kind.dynamics.name == "SEQUENTIAL" and _is_too_large(game):
        raise LimitError(f"the tree is past the limit of {MAX_NODES:,} nodes")


def _is_too_large(game: OpenSpielGame) -> bool:
    """Count level by level, which for a game like chess is far quicker than reading the tree."""
    root = game.new_initial_state()
    waiting, nodes = deque([root]), 1 + len(root.legal_actions())
    while waiting and nodes <= MAX_NODES:
        state = waiting.popleft()
        children = [state.child(action) for action in state.legal_actions()]
        nodes += sum(len(child.legal_actions()) for child in children)
        waiting += children
    return nodes > MAX_NODES


def _walk(game: OpenSpielGame) -> Iterator[tuple[Any, int | None]]:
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
            for action in _legal_actions(state, len(chosen))[::-1]:
                waiting.append(
                    (_after(state, *chosen, action), ()) if chosen else (state, (action,))
                )
        else:
            yield state, state.current_player()
            waiting += [(state.child(action), ()) for action in state.legal_actions()[::-1]]


def _legal_actions(state: Any, player: int) -> list[int]:
    if not (actions := state.legal_actions(player)):
        raise InputError(f"player {player + 1} has no legal action at {_history(state)}")
    return list(actions)


def _after(state: Any, *actions: int) -> Any:
    child = state.clone()
    child.apply_actions(list(actions))
    return child


def _source_nodes(game: OpenSpielGame, chances: ChanceReader) -> Iterator[SourceNode]:
    sets: dict[tuple[int, str], InformationSet] = {}
    outcome, size = cache(_outcome), 0
    for state, player in _walk(game):
        if player is not None:
            key, ids = state.information_state_string(player), tuple(_legal_actions(state, player))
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


def _outcome(first: float, second: float) -> Outcome:
    payoff = to_fmpq(as_spelled(first))
    return payoff, payoff + to_fmpq(as_spelled(second))


def _place(game: OpenSpielGame, index: int) -> str:
    state, _ = next(islice(_walk(game), index, None))
    return _history(state)


def _history(state: Any) -> str:
    actions = state.history()
    return f"the history {quoted(' '.join(map(str, actions)), 80)}" if actions else "the start"


def policy_tables(tree: GameTree, policy: object) -> list[dict[str, object]]:
    """For each player, what a policy, or a table by information state, says of their sets."""
    tables: list[dict[str, object]] = [{}, {}]
    if isinstance(policy, Mapping):
        entries = {decision: policy.get(decision.key) for decision in tree.last_move}
        known = {decision.key for decision in tree.last_move}
        tables[0] = {str(key): () for key in policy if key not in known}  # kept to be reported
    else:
        entries = {}
        for node, (state, _) in zip(tree.nodes, _walk(tree.openspiel_game), strict=True):
            if isinstance(node, InformationSet) and node not in entries:
                entries[node] = _asked(policy, node, state)
    for decision, entry in entries.items():
        if entry is not None:
            tables[decision.player][str(decision.key)] = entry
    return tables


def _asked(policy: Any, decision: InformationSet, state: Any) -> object:
    """What the policy plays at the set, or None if it does not know it."""
    try:
        if not state.is_simultaneous_node():
            return policy.action_probabilities(state) or None
        if not hasattr(policy, "get_state_policy"):  # it is written in Python
            return policy.action_probabilities(state, decision.player) or None
        if hasattr(policy, "policy_table"):
            return policy.get_state_policy(decision.key) or None
        return policy.get_state_policy(state, decision.player) or None
    except LookupError:
        return None
