"""A recursive game as its author states it: one function, and perhaps a claim about it."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from typing import Any, TypeAlias

from exactgame.errors import InputError, placed
from exactgame.numbers.text import NumberLike, as_spelled
from exactgame.rules.coordinates import warn_of_tests_for_true
from exactgame.rules.move_names import Names, PossibleNames, is_names
from exactgame.rules.parameters import Parameter, ParameterLike, read_parameter

StageFunction: TypeAlias = Callable[..., Any]


@dataclass(frozen=True)
class Game:
    """`stage(f, *state)` returns a state's value, or the matrix game that is played there.

    `closed_form(f, *state)` returns what the value is claimed to be. In each, `f` gives that
    function's own result at other states. `rows` and `columns` name the players' moves: each is
    a list of names, or a function from a state's coordinates to such a list.

    `answer(game, text)` returns the numbers that answer a contest test's input, where
    `game(**parameters)` gives the `f` of the game with those parameters.

    `lemma(f, *state)` is a true-or-false claim about the closed form's values, for `prove`.
    `endless` is what play that never ends is worth, on top of all that was paid on the way.
    """

    stage: StageFunction
    closed_form: StageFunction | None = None
    name: str = "game"
    _: KW_ONLY
    rows: Names | None = None
    columns: Names | None = None
    answer: Callable[..., Any] | None = None
    lemma: StageFunction | None = None
    endless: NumberLike | None = None

    def __post_init__(self) -> None:
        arity = len(self.coordinates)
        if self.endless is not None:
            with placed(f"{self.name}: endless"):
                as_spelled(self.endless)
        warn_of_tests_for_true(self.stage, coordinate_names(self.stage))
        if self.closed_form is not None and len(coordinate_names(self.closed_form)) != arity:
            raise InputError(
                f"{self.name}: closed_form must take the same state as "
                f"stage(f, {', '.join(self.coordinates)})"
            )
        for kind, names in (("rows", self.rows), ("columns", self.columns)):
            if not (names is None or isinstance(names, PossibleNames) or is_names(names)):
                raise InputError(
                    f"{self.name}: {kind} must be a list of names, or a function from "
                    f"{', '.join(self.coordinates)} to such a list"
                )

    @property
    def coordinates(self) -> tuple[str, ...]:
        names = coordinate_names(self.stage)
        kinds = [parameter.kind for parameter in _signature(self.stage)]
        takes_f = bool(kinds) and kinds[0] <= inspect.Parameter.POSITIONAL_OR_KEYWORD
        if not names and (not takes_f or inspect.Parameter.VAR_POSITIONAL in kinds):
            raise InputError(
                f"{self.name}: stage must be a function of f and one named parameter for each "
                "coordinate, as in stage(f, x, y)"
            )
        if {"value", "fraction"} & {name.lower() for name in names}:  # a table's other columns
            return tuple(f"x{place}" for place in range(1, len(names) + 1))
        return names

    @property
    def endless_value(self) -> Fraction | None:
        return None if self.endless is None else as_spelled(self.endless)

    def with_parameters(self, values: Mapping[str, ParameterLike]) -> "Game":
        """The game with other values for those parameters of `stage` that have a default.

        Its other functions each get the ones that they take.
        """
        return self.given({name: self._read_parameter(name, values[name]) for name in values})

    def given(self, values: Mapping[str, object]) -> "Game":
        """`with_parameters` for any objects, which arrive as they are."""
        for name in values:
            with placed(name):
                self.default_of(name)
        parts = ("stage", "closed_form", "rows", "columns", "answer", "lemma")
        return replace(self, **{part: _bound(getattr(self, part), values) for part in parts})

    def default_of(self, name: str) -> object:
        """Refuses a name that cannot be set."""
        if name not in (known := _settable(self.stage)):
            is_coordinate = name in coordinate_names(self.stage)
            cause = "that is a coordinate" if is_coordinate else "stage has no such parameter"
            raise InputError(
                f"{cause}; the parameters with a default, which can be set, are: "
                f"{', '.join(known) or 'none'}"
            )
        return known[name]

    def _read_parameter(self, name: str, value: ParameterLike) -> Parameter:
        with placed(f"--set {name}"):
            return read_parameter(value, self.default_of(name))


def takes(function: Any, name: str) -> bool:
    """Whether a function of the game is given this parameter, when it is set."""
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in _signature(function))
    return takes_any or name in _settable(function)


def _bound(part: Any, given: Mapping[str, object]) -> Any:
    if isinstance(part, PossibleNames):
        return replace(part, names=_bound(part.names, given))
    taken = {name: given[name] for name in given if takes(part, name)}
    return functools.partial(part, **taken) if taken else part


def _signature(function: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def _settable(function: Any) -> dict[str, object]:
    """The parameters that have a default, with it."""
    by_name = (p for p in _signature(function) if p.kind is not p.POSITIONAL_ONLY)
    return {p.name: p.default for p in by_name if p.default is not p.empty}


def coordinate_names(function: StageFunction) -> tuple[str, ...]:
    """The names after `f` that have no default."""
    positional = (p for p in _signature(function) if p.kind <= p.POSITIONAL_OR_KEYWORD)
    return tuple(p.name for p in positional if p.default is p.empty)[1:]
