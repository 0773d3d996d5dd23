"""A solved tree and its stored format: the writer, and the reader of any claimed strategies."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.formats.json_text import parse_json
from exactgame.formats.solution import read_solution
from exactgame.formats.source import name_of, read_text
from exactgame.formats.trees.policies import Policy, policy_of_each, policy_tables
from exactgame.formats.trees.tree import GameTree, InformationSet
from exactgame.limits import DEFAULT_DIGITS
from exactgame.numbers.given import ClaimedStrategy, as_list, claimed_number, claimed_strategy
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.text import format_decimal, format_fraction, quoted
from exactgame.record import Record

FORMAT, VERSION = "exactgame-tree-solution", 1

_SHAPE = (
    'expected both strategies, as {"strategies": [{"1": [0.5, 0.5], ...}, {...}]}:'
    " for each player, the chances of the actions at each information set, or null for one player"
)

TreeStrategy: TypeAlias = dict[int | str, tuple[Fraction, ...]]
"""By each information set's key, the chances of its actions in order."""


@dataclass(frozen=True, repr=False)
class TreeSolution(Record):
    """The first strategy earns at least `value` against any reply; the second concedes no more."""

    value: Fraction
    strategies: tuple[TreeStrategy, TreeStrategy]
    tree: GameTree

    @property
    def policy(self) -> dict[str, list[tuple[int, Fraction]]]:
        """Both strategies in an OpenSpiel game, as the table that `pyspiel.TabularPolicy` takes."""
        table: dict[str, list[tuple[int, Fraction]]] = {}
        for decision in self.tree.last_move:
            if decision.action_ids is None:
                raise InputError("only an OpenSpiel game has a policy; use strategies")
            if decision.key in table:
                raise InputError(
                    "both players of this game have the same keys, which one table cannot hold; "
                    "use strategies, or solve pyspiel.convert_to_turn_based(game)"
                )
            chances = self.strategies[decision.player][decision.key]
            table[str(decision.key)] = list(zip(decision.action_ids, chances, strict=True))
        return table

    def __repr__(self) -> str:
        value = Quantity.exactly(self.value, DEFAULT_DIGITS)
        return f"<Solution of a tree of {len(self.tree.nodes):,} nodes with value {value}>"


TreeSolutionLike: TypeAlias = PathLike | TreeSolution | Policy | Sequence[Policy | None]


class TreeClaim(NamedTuple):
    strategies: dict[InformationSet, ClaimedStrategy]
    value: Fraction | str | None
    problems: list[str]  # sets that are missing, and sets or actions that the game does not have
    player: int | None  # 1 or 2, if only that player's strategy is given


def solution_document(solution: TreeSolution, digits: int) -> dict[str, object]:
    tree = solution.tree
    return {
        "format": FORMAT,
        "version": VERSION,
        "value": format_fraction(solution.value),
        "strategies": [
            {str(key): [*map(format_fraction, chances)] for key, chances in strategy.items()}
            for strategy in solution.strategies
        ],
        "decimals": {"value": format_decimal(solution.value, digits)},
        "labels": [
            {str(found.key): {"set": found.label, "actions": found.actions} for found in sets}
            for sets in (tree.sets(0), tree.sets(1))
        ],
        "title": tree.title or None,
        "players": tree.players,
        "constant": format_fraction(tree.constant),
        "notes": tree.notes,
    }


def read_claim(solution: TreeSolutionLike, tree: GameTree) -> TreeClaim:
    """What a stored solution, any object with `strategies`, or OpenSpiel's policies say."""
    if tree.openspiel_game is not None and isinstance(solution, str | os.PathLike):
        solution = parse_json(read_text(solution), name_of(solution))  # it may be a saved policy
    document: Any = solution
    if isinstance(solution, TreeSolution):
        document = {"value": solution.value, "strategies": solution.strategies}
    elif tree.openspiel_game is not None and (policies := policy_of_each(solution)):
        document = {"strategies": policy_tables(tree, policies)}
    return read_solution(document, FORMAT, VERSION, partial(_claim, tree))


def _claim(tree: GameTree, keys: dict[str, Any], stored: bool) -> TreeClaim:
    tables: Any = keys.get("strategies")
    is_pair = isinstance(tables, list | tuple) and len(tables) == 2
    given = {k: table for k, table in enumerate(tables) if table is not None} if is_pair else {}
    if not given or not all(isinstance(table, Mapping) for table in given.values()):
        raise InputError(_SHAPE)
    stated = stored or keys.get("value") is not None
    value = claimed_number(keys.get("value"), '"value"') if stated else None
    claim = TreeClaim({}, value, [], None if len(given) == 2 else min(given) + 1)
    for player, table in given.items():
        if not table and tree.sets(player) and any(given.values()):
            claim.problems.append(
                f"player {player + 1}'s strategy is empty; to certify only the other player's, give"
                " null (None in Python) in its place"
            )
        entries = _by_text(table, f"player {player + 1}'s strategy")
        for decision in tree.sets(player):
            if str(decision.key) not in entries:
                claim.problems.append(f"{decision.full_name} is missing")
                continue
            try:
                listed = _in_order(entries.pop(str(decision.key)), decision)
            except _WrongActionsError as error:
                claim.problems.append(f"{decision.full_name} {error}")
            else:
                claim.strategies[decision] = claimed_strategy(
                    listed, decision.full_name, exact=stored
                )
        owner = f"player {player + 1}" if tree.openspiel_game is None else "the game"
        claim.problems.extend(f"{owner} has no information set {quoted(key)}" for key in entries)
    return claim


class _WrongActionsError(Exception):
    """The chances are given for other actions than the set has."""


def _in_order(entry: Any, decision: InformationSet) -> object:
    """A set's chances as a list, where they were given by action."""
    name, ids = decision.full_name, decision.action_ids
    if isinstance(entry, Mapping):
        given = _by_text(entry, name)
    elif ids and (pairs := as_list(entry, name)) and all(map(_is_pair, pairs)):
        given = _by_text(dict(pairs), name)
        if len(given) < len(pairs):
            raise InputError(f"{name} has an action twice; keep one")
    else:
        return entry
    actions = [*map(str, ids or decision.actions)]
    if len(set(actions)) < len(actions):
        raise InputError(f"{name} has two actions with one label; give its chances as a list")
    for action in given.keys() - actions:
        # OpenSpiel's policies may list illegal actions at 0, and leave out unplayed ones.
        if not ids or claimed_number(given[action], f"action {action} of {name}") != 0:
            raise _WrongActionsError(f"has no action {quoted(action)}")
    if not ids and (missing := [action for action in actions if action not in given]):
        raise _WrongActionsError(f"has no chance for {quoted(missing[0])}")
    return [given.get(action, 0) for action in actions]


def _is_pair(entry: object) -> bool:
    return isinstance(entry, list | tuple) and len(entry) == 2 and str(entry[0]).isdigit()


def _by_text(table: Mapping[Any, Any], name: str) -> dict[str, Any]:
    """JSON's keys are text, so 1 and "1" are the same key."""
    entries = {str(key): entry for key, entry in table.items()}
    if len(entries) < len(table):
        raise InputError(f"{name} has a key twice, as a number and as text; keep one")
    return entries
