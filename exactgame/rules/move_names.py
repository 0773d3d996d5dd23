"""The names that a game gives to the rows or to the columns of its matrices."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeGuard

from exactgame.errors import InputError
from exactgame.rules.guard import Guard
from exactgame.rules.places import file_of
from exactgame.states import State, format_state

SureNames: TypeAlias = Sequence[str | int] | Callable[..., Iterable[str | int] | None]
"""The same names at every state, or a function from a state's coordinates to its names."""


@dataclass
class PossibleNames:
    """A file's `rows` or `columns`, which may mean something else: it counts only where it fits."""

    names: SureNames
    warns: bool  # whether to warn at the next state where the names do not fit


Names: TypeAlias = SureNames | PossibleNames


def is_names(given: object) -> TypeGuard[SureNames]:
    if isinstance(given, list | tuple | range):
        return all(isinstance(name, str | int) for name in given)
    return callable(given)


def if_they_fit(names: Names | None) -> Names | None:
    """The same names, left out with no error or warning where they do not fit."""
    sure = names.names if isinstance(names, PossibleNames) else names
    return None if sure is None else PossibleNames(sure, warns=False)


def names_at(names: Names | None, state: State, count: int, kind: str) -> tuple[str, ...]:
    """A name for each of the `count` rows or columns, as `kind` says; or no names at all."""
    if isinstance(names, PossibleNames):
        try:
            return names_at(names.names, state, count, kind)
        except InputError as error:
            if names.warns:
                warnings.warn(f"some {kind} go by their numbers; {error}", stacklevel=1)
            names.warns = False
            return ()
    where = f"at state {format_state(state)}"
    found = _called(names, state) if callable(names) else names
    if found is None:
        return ()
    if not is_names(found) or not isinstance(found, Sequence):
        raise InputError(f'{where}: {kind} must give a list of names, such as ["left", "right"]')
    if len(found) != count:
        raise InputError(
            f"{where}: {kind} has {len(found)} name(s), but the matrix has {count}; for names "
            f"that depend on the state, make {kind} a function of the coordinates"
        )
    return tuple(map(str, found))


def _called(function: Callable[..., Iterable[str | int] | None], state: State) -> object:
    def listed() -> object:  # a generator runs only as it is read
        found = function(*state)
        return found if found is None or isinstance(found, str) else list(found)

    return Guard(listed, file_of(function)).run(state=state)
