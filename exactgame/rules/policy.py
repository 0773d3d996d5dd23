"""One player's policy, as people hold it: an array, a dict, a function, a table or a file."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from exactgame.errors import InputError
from exactgame.formats.policy_file import policy_of, read_policy
from exactgame.rules.guard import Guard
from exactgame.states import State
from exactgame.states.state import as_stored
from exactgame.values.game_values import GameValues
from exactgame.values.selection import state_of
from exactgame.values.state_value import PLAYERS
from exactgame.values.table import Table


class Policy(NamedTuple):
    at: Callable[[State], Any]  # a move's number or name, or chances; None if there is nothing
    states: Collection[State] | None  # those that it has, unless it is a function


def given_policies(given: Any, game: GameValues) -> Mapping[str | None, Policy]:
    """By player; None where that is not said."""
    if isinstance(given, str | os.PathLike):
        return _stored(read_policy(given, game.coordinates))
    if isinstance(given, list | tuple) and given and isinstance(given[0], dict):
        return _stored(policy_of(given))
    if isinstance(given, Mapping) and given and given.keys() <= set(PLAYERS):
        return {p: _policy(given[p], game) for p in PLAYERS if given.get(p) is not None}
    return {given.of if isinstance(given, Table) else None: _policy(given, game)}


def _stored(by_player: Mapping[str, Mapping[State, Any]]) -> dict[str | None, Policy]:
    def policy(entries: Mapping[State, Any]) -> Policy:
        return Policy(lambda state: entries.get(as_stored(state)), entries.keys())

    return {player: policy(by_player[player]) for player in PLAYERS if player in by_player}


def _policy(given: Any, game: GameValues) -> Policy:
    if isinstance(given, Table):
        if not given.holds_strategies:
            raise InputError('that is a table of values; a policy is a table with of="row"')
        given = {
            s: [c.decimal if c.fraction is None else c.fraction for c in own.chances]
            for s, own in given
        }
    if isinstance(given, Mapping):
        entries = {state_of(game, state): entry for state, entry in given.items()}
    elif callable(given):
        guard = Guard(given)
        return Policy(lambda state: guard.run(*state, state=state), None)
    else:
        entries = dict(_cells(given, (), len(game.coordinates)))
    return Policy(entries.get, entries.keys())


def _cells(array: Any, start: State, axes: int) -> Iterator[tuple[State, Any]]:
    """Of an array with an axis for each coordinate, and perhaps one more for the chances."""
    if hasattr(array, "__array__"):
        array = array.__array__()[()]
    is_list = getattr(array, "ndim", 0) > 0 or (
        isinstance(array, Sequence) and not isinstance(array, str)
    )
    if len(start) < axes:
        if not is_list:
            raise InputError(
                "a policy must be a dict of states, a function, or an array with an axis for each "
                f"of the game's {axes} coordinate(s)"
            )
        for index, part in enumerate(array):
            yield from _cells(part, (*start, index), axes)
    elif is_list:
        chances = list(array)
        while chances and _is_nan(chances[-1]):  # as a table's `to_numpy` fills a short row
            chances.pop()
        if chances:
            yield start, chances
    elif array is not None and not _is_nan(array):
        yield start, array


def _is_nan(number: object) -> bool:
    return isinstance(number, Real) and number != number
