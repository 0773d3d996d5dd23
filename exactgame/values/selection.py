"""From `--max`, `--states` and `--sample` to the states of a game that a command covers."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, TypeGuard, cast

from exactgame.errors import InputError
from exactgame.files import PathLike
from exactgame.limits import DEFAULT_MAX, whole_number
from exactgame.states import Selection, State, format_max
from exactgame.values.game_values import GameValues
from exactgame.values.sampling import sample_of

MaxLike: TypeAlias = int | Sequence[int]
"""One bound for all coordinates, or a bound for each."""

StatesLike: TypeAlias = PathLike | Iterable[Sequence[int] | int]
"""A file with a state on each line, or the states themselves."""

MAX_SAMPLE = 1_000_000
MAX_BOUND = 2**128 - 1

_MOST_DEFAULT_STATES = 1000


def select(
    game: GameValues,
    *,
    max: MaxLike | None = None,
    states: StatesLike | None = None,
    sample: int | None = None,
) -> Selection:
    """With no `max` and no `states`, the range is the game's usual one, or else a small one."""
    if states is not None:
        if max is not None or sample is not None:
            raise InputError("--states lists the states by itself; drop --max and --sample")
        return Selection(None, listed=_listed(game, states))
    if max is None:
        whole = game.usual_sample() or _small_range(game)
        if sample is None:
            return whole
        whole = replace(whole, listed=None)
    elif sample is None:
        whole = select_range(game, max)
    else:
        whole = Selection(bounds_of(game, max), game.least)
    if whole.count == 0:
        raise InputError(
            f"no state up to --max {format_max(whole.max or 0)} has a {game.of}; "
            f"give --max {game.least} or more"
        )
    if sample is None:
        return whole
    size = whole_number("--sample", sample, least=1, most=MAX_SAMPLE)
    game.require_state(whole.bounds or ())
    return whole if size >= whole.count else replace(whole, listed=sample_of(whole.axes, size))


def select_range(game: GameValues, max: MaxLike) -> Selection:
    """Every state up to `max` that has the game's quantity, even if there is none."""
    bounds = bounds_of(game, max)
    game.require_range(bounds)
    return Selection(bounds, game.least)


def bounds_of(game: GameValues, max: MaxLike) -> State:
    width = len(game.coordinates)
    given: list[Any] = list(max) if _is_list(max) else [max] * width
    if len(given) != width:
        raise InputError(
            f"--max has {len(given)} bounds, but a state of {game.name} has {width} "
            f"coordinate(s), {' '.join(game.coordinates)}; give one bound, or one for each"
        )
    return tuple(whole_number("--max", bound, most=MAX_BOUND) for bound in given)


def _is_list(given: object) -> TypeGuard[Iterable[Any]]:
    """An array of no dimensions, like text, holds one value."""
    has_members = isinstance(given, Iterable) and getattr(given, "ndim", 1) > 0
    return has_members and not isinstance(given, str)


def _small_range(game: GameValues) -> Selection:
    width = len(game.coordinates)
    bound = next(n for n in range(DEFAULT_MAX, -1, -1) if (n + 1) ** width <= _MOST_DEFAULT_STATES)
    return Selection((bound,) * width, game.least, is_default=True)


def _listed(game: GameValues, states: StatesLike) -> tuple[State, ...]:
    """Each state once, in the order given."""
    source = "states"
    if isinstance(states, str | os.PathLike):
        from exactgame.formats.source import name_of  # the readers are slow to load
        from exactgame.formats.state_list import read_states

        source, states = name_of(states), read_states(states, game.coordinates)
    elif not _is_list(states):
        raise InputError("states must be a file's path or a list of states")
    elif set(game.coordinates) <= set(getattr(states, "columns", ())):  # a frame
        states = zip(*(cast(Any, states)[name] for name in game.coordinates), strict=True)
    found: dict[State, None] = {}
    for number, state in enumerate(states, 1):
        coordinates: list[Any] = list(state) if _is_list(state) else [state]
        try:
            found[game.require_state(coordinates)] = None
        except InputError as error:
            raise type(error)(f"{source}, state number {number}: {error}") from None
    if not found:
        raise InputError("states is empty; list at least one state")
    return tuple(found)
