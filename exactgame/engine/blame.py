"""Why the engine stopped, in the terms of the user's game."""

import re
from collections.abc import Mapping, Sequence

from exactgame.engine.open_states import OpenStates
from exactgame.engine.trends import Trend
from exactgame.equations.refusals import CycleError
from exactgame.equations.unknowns import NotLinearError
from exactgame.errors import ExactGameError, InputError, LimitError
from exactgame.rules.guard import Guard
from exactgame.rules.places import describe, place_of
from exactgame.states import State
from exactgame.states.spelling import brief_state
from exactgame.states.state import is_natural

_NO_CONTAINER = re.compile(r"'int' (object )?(is not (subscriptable|iterable)|has no len)")
_OTHER_COORDINATES = (
    "Is a coordinate meant to be a tuple or a string? A range and prove have only whole numbers; "
    "other commands take --from STATE, with a state such as (1,2) or '40' in quotes"
)


def failed_call(
    guard: Guard, state: State, error: BaseException, open_states: OpenStates
) -> ExactGameError:
    place = place_of(error, guard.file)
    if isinstance(error, NotLinearError):
        error = InputError(f"the cycle through {_named(open_states.last_group(), ', ')} {error}")
    elif is_natural(state) and _may_want_other_coordinates(error, state):
        error = InputError(f"{describe(error)}. {_OTHER_COORDINATES}")
    return guard.located(error, state, place)


def _may_want_other_coordinates(error: BaseException, state: State) -> bool:
    if isinstance(error, KeyError):
        return any(type(key) is int and key in state for key in error.args)
    return isinstance(error, TypeError) and _NO_CONTAINER.search(str(error)) is not None


def refused_cycle(refusal: CycleError, states: Mapping[int, State]) -> tuple[State, ExactGameError]:
    """The state to blame, and the error. `states` has the state whose call made each equation."""
    path = [states[index] for index in refusal.path]
    loop = [state for k, state in enumerate(path) if state != path[k - 1]] or path[:1]
    cycle, cause = _named([*loop, loop[0]], " -> "), refusal.cause
    return path[-1], type(cause)(f"the states form a cycle: {cycle}; {cause}")


def runaway(start: State, trends: Sequence[Trend], cause: str) -> LimitError:
    going = " and ".join(map(str, trends)) or "no coordinate is seen to keep growing"
    return LimitError(
        f"the state space runs away from {brief_state(start)}, {cause}: {going}; "
        "is a base case missing?"
    )


def _named(states: Sequence[State], separator: str) -> str:
    shown = states if len(states) <= 8 else [*states[:4], None, *states[-3:]]
    return separator.join("..." if state is None else brief_state(state) for state in shown)
