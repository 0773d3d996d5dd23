"""OpenSpiel's policies and their tables, as each player's chances by information set."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from exactgame.errors import InputError
from exactgame.formats.trees.openspiel import walk
from exactgame.formats.trees.tree import GameTree, InformationSet
from exactgame.numbers.text import quoted


class OpenSpielPolicy(Protocol):
    def action_probabilities(self, state: Any, /) -> Mapping[int, float]: ...


Policy: TypeAlias = OpenSpielPolicy | Mapping[str, Any]


def policy_of_each(given: object) -> Sequence[Policy | None] | None:
    """The players' policies, given as one or as a pair, which may leave one out. Else None."""
    pair = given if isinstance(given, list | tuple) else (given, given)
    return pair if len(pair) == 2 and all(p is None or _is_policy(p) for p in pair) else None


def _is_policy(given: object) -> bool:
    if isinstance(given, Mapping):
        return "strategies" not in (str(key).lower() for key in given)
    return hasattr(given, "action_probabilities")


def policy_tables(
    tree: GameTree, policies: Sequence[Policy | None]
) -> list[dict[str, object] | None]:
    """For each player, what their policy says of their sets."""
    entries: dict[InformationSet, object] = {}
    to_ask = {k for k, policy in enumerate(policies) if not isinstance(policy, Mapping | None)}
    if to_ask:
        for node, (state, _) in zip(tree.nodes, walk(tree.openspiel_game), strict=True):
            if isinstance(node, InformationSet) and node.player in to_ask and node not in entries:
                entries[node] = _asked(policies[node.player], node, state)
    tables: list[dict[str, object] | None] = []
    known = {decision.key for decision in tree.last_move}
    for player, policy in enumerate(policies):
        given = policy if isinstance(policy, Mapping) else {}
        own = {str(s.key): entries.get(s, given.get(str(s.key))) for s in tree.sets(player)}
        table = {key: entry for key, entry in own.items() if entry is not None}
        if not player or policy is not policies[0]:  # keys that the game lacks are reported once
            table |= {str(key): () for key in given if key not in known}
        tables.append(None if policy is None else table)
    return tables


def _asked(policy: Any, decision: InformationSet, state: Any) -> object:
    """What the policy plays at the set, or None if it does not know it."""
    try:
        if not state.is_simultaneous_node():
            return policy.action_probabilities(state) or None
        if not hasattr(policy, "get_state_policy") or _takes_a_player(policy.action_probabilities):
            return policy.action_probabilities(state, decision.player) or None
        if hasattr(policy, "policy_table"):
            return policy.get_state_policy(decision.key) or None
        return policy.get_state_policy(state, decision.player) or None
    except LookupError:
        return None
    except Exception as error:
        raise InputError(
            f"the policy does not fit the game: asked about {decision.full_name}, it raised"
            f" {type(error).__name__}: {quoted(str(error), 200)}"
        ) from error


def _takes_a_player(method: Any) -> bool:
    """Whether a subclass in Python gave the method a second argument, which C++'s lacks."""
    is_python = inspect.isfunction(getattr(method, "__func__", None))
    return is_python and len(inspect.signature(method).parameters) > 1
