"""From `--max`, `--states`, `--from`, `--fix` and `--sample` to the states of a command."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, TypeGuard, cast

from exactgame.errors import InputError, placed
from exactgame.files import PathLike
from exactgame.limits import DEFAULT_MAX, whole_number
from exactgame.states import Coordinate, Selection, State, format_max, listing_order, state_order
from exactgame.states.parsing import TypedState, parse_state
from exactgame.states.selection import Fixed
from exactgame.states.spelling import require_alike
from exactgame.states.state import are_lone
from exactgame.values.game_values import GameValues
from exactgame.values.sampling import sample_of

MaxLike: TypeAlias = int | Sequence[int]
"""One bound for all coordinates, or a bound for each."""

StateLike: TypeAlias = Any
"""A state's coordinates; or, where there is just one, that coordinate."""

StatesLike: TypeAlias = PathLike | Iterable[StateLike]
"""A file with a state on each line, or the states themselves."""

FixLike: TypeAlias = Mapping[str, Coordinate]
"""The coordinates to hold fixed, by name."""

MAX_SAMPLE = 1_000_000
MAX_BOUND = 2**128 - 1

_MOST_DEFAULT_STATES = 1000


def select(
    game: GameValues,
    *,
    max: MaxLike | None = None,
    states: StatesLike | None = None,
    start: StateLike | None = None,
    fix: FixLike | None = None,
    sample: int | None = None,
) -> Selection:
    """With no `max`, `states` or `start`, the range is the game's usual one, or a small one."""
    if states is not None and (max is not None or sample is not None):
        raise InputError("--states lists the states by itself; drop --max and --sample")
    if start is not None and (max is not None or states is not None):
        raise InputError("--from chooses the states by itself; drop --max and --states")
    size = None if sample is None else whole_number("--sample", sample, least=1, most=MAX_SAMPLE)
    fixed = _fixed(game, fix)
    if states is not None:
        return _held(Selection(None, listed=_listed(game, states), fixed=fixed))
    if start is not None:
        with placed("--from"):
            start = state_of(game, start)
        reached = tuple(sorted(game.reachable(start), key=listing_order))
        return _sampled(_held(Selection(None, 0, reached, start=start, fixed=fixed)), size)
    if len(fixed) == len(game.coordinates):
        return Selection(None, listed=(game.require_state([f.value for f in fixed]),), fixed=fixed)
    free = _range(game, max, fixed, size)
    if not fixed:
        return free
    listed = tuple(_with_fixed(state, fixed) for state in free)
    whole = replace(free, listed=None).count if free.is_sample else None
    return Selection(None, listed=listed, fixed=fixed, free=free, sampled_from=whole)


def unless_chosen(max: MaxLike, *others: object) -> MaxLike | None:
    """For a command with a default `max`: None where one of the other options chooses instead."""
    is_default = isinstance(max, int) and max == DEFAULT_MAX
    return None if is_default and any(other is not None for other in others) else max


def state_of(game: GameValues, given: StateLike) -> State:
    """In a game with one coordinate, all but a list of one member is that coordinate itself."""
    names = game.coordinates
    if isinstance(given, TypedState) or (isinstance(given, str) and len(names) != 1):
        return game.require_state(parse_state(given, names))
    if not _is_list(given) or isinstance(given, frozenset):
        return game.require_state([given])
    members = given if isinstance(given, tuple) else tuple(given)
    return game.require_state([members] if len(names) == 1 != len(members) else members)


def _range(
    game: GameValues, max: MaxLike | None, fixed: Sequence[Fixed], size: int | None
) -> Selection:
    """Of the coordinates that are not fixed."""
    if max is None:
        whole = (None if fixed else game.usual_sample()) or _small_range(game, fixed)
        if size is None:
            return whole
        whole = replace(whole, listed=None)
    else:
        whole = Selection(bounds_of(game, max, [f.name for f in fixed]), game.least)
        if size is None:
            game.require_range(whole.bounds or ())
    if whole.count == 0:
        raise InputError(
            f"no state up to --max {format_max(whole.max or 0)} has a {game.of}; "
            f"give --max {game.least} or more"
        )
    if size is None:
        return whole
    game.require_state(_with_fixed(whole.bounds or (), fixed))
    return whole if size >= whole.count else replace(whole, listed=sample_of(whole.axes, size))


def select_range(game: GameValues, max: MaxLike) -> Selection:
    """Every state up to `max` that has the game's quantity, even if there is none."""
    bounds = bounds_of(game, max)
    game.require_range(bounds)
    return Selection(bounds, game.least)


def bounds_of(game: GameValues, max: MaxLike, fixed: Collection[str] = ()) -> State:
    names = [name for name in game.coordinates if name not in fixed]
    given: list[Any] = list(max) if _is_list(max) else [max] * len(names)
    if len(given) != len(names):
        raise InputError(
            f"--max has {len(given)} bounds, but a state of {game.name} has {len(names)} "
            f"coordinate(s){' besides those of --fix' * bool(fixed)}, {' '.join(names)}; "
            "give one bound, or one for each"
        )
    return tuple(whole_number("--max", bound, most=MAX_BOUND) for bound in given)


def _is_list(given: object) -> TypeGuard[Iterable[Any]]:
    """An array of no dimensions, like text, holds one value."""
    has_members = isinstance(given, Iterable) and getattr(given, "ndim", 1) > 0
    return has_members and not isinstance(given, str | bytes)


def _small_range(game: GameValues, fixed: Sequence[Fixed]) -> Selection:
    width = len(game.coordinates) - len(fixed)
    bound = next(n for n in range(DEFAULT_MAX, -1, -1) if (n + 1) ** width <= _MOST_DEFAULT_STATES)
    return Selection((bound,) * width, game.least, is_default=True)


def _fixed(game: GameValues, fix: FixLike | None) -> tuple[Fixed, ...]:
    """In the order of the game's coordinates, and as a state holds them."""
    if fix is not None and not isinstance(fix, Mapping):
        raise InputError('fix takes a mapping of coordinates to values, such as {"turn": 0}')
    if not fix:
        return ()
    if unknown := [name for name in fix if name not in game.coordinates]:
        names = ", ".join(game.coordinates) or "none"
        raise InputError(f"--fix {unknown[0]}: the coordinates of {game.name} are: {names}")
    with placed("--fix"):
        state = game.require_state([fix.get(name, game.least) for name in game.coordinates])
    return tuple(Fixed(k, name, state[k]) for k, name in enumerate(game.coordinates) if name in fix)


def _with_fixed(free: State, fixed: Sequence[Fixed]) -> State:
    state = list(free)
    for place, _, value in fixed:
        state.insert(place, value)
    return tuple(state)


def _held(whole: Selection) -> Selection:
    """Those of the listed states that have the fixed coordinates."""
    if not whole.fixed:
        return whole
    kept = tuple(state for state in whole if all(state[f.place] == f.value for f in whole.fixed))
    if not kept:
        raise InputError(f"--fix: none of the {whole.count:,} chosen states has {whole.held}")
    return replace(whole, listed=kept)


def _sampled(whole: Selection, size: int | None) -> Selection:
    if size is None or size >= whole.count:
        return whole
    ranked = sorted(whole, key=state_order)
    kept = tuple(ranked[rank] for (rank,) in sample_of([range(whole.count)], size))
    return replace(whole, listed=kept, sampled_from=whole.count)


def _listed(game: GameValues, states: StatesLike) -> tuple[State, ...]:
    """Each state once, in the order given."""
    source = "states"
    if isinstance(states, str | os.PathLike):
        from exactgame.formats.source import name_of  # the readers are slow to load
        from exactgame.formats.state_list import read_states

        source = name_of(states)
        states = read_states(states, game.coordinates, any_states=game.has_any_states)
    elif not _is_list(states):
        raise InputError("states must be a file's path or a list of states")
    elif game.coordinates and set(game.coordinates) <= set(getattr(states, "columns", ())):
        frame = cast(Any, states)
        states = zip(*(frame[name] for name in game.coordinates), strict=True)
    found: dict[State, State] = {}
    is_lone = are_lone(states := list(states), len(game.coordinates))
    for number, state in enumerate(states, 1):
        try:
            given = (tuple(state),) if is_lone and isinstance(state, tuple | list) else state
            if (first := found.setdefault(own := state_of(game, given), own)) is not own:
                require_alike(first, own)
        except InputError as error:
            raise type(error)(f"{source}, state number {number}: {error}") from None
    if not found:
        raise InputError("states is empty; list at least one state")
    return tuple(found)
