"""Reading a function of states that hold more than integers: a formula for each shape of state.

A *shape* is a state with a blank for each integer, such as `("serve", (_, _))`. The *flat* form of
a state is the number of its shape, and then the integers. These formulas ask `f` for flat forms.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from exactgame.expressions import Expr, Formula, Kind, Op, constant, variable
from exactgame.formulas import arithmetic
from exactgame.formulas.containers import settled
from exactgame.formulas.read import read_call
from exactgame.formulas.source import UnreadableError
from exactgame.formulas.trail import Trail
from exactgame.states import State

Flat: TypeAlias = tuple[int, ...]

MAX_SHAPES = 16
MAX_WIDTH = 16  # of a tuple

_BLANK = ...


class ShapeReader:
    """Each method may raise `UnreadableError`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._shapes: list[Any] = []
        self._formulas: dict[int, Formula | UnreadableError] = {}

    def flat(self, state: State) -> Flat:
        integers: list[int] = []
        return self._number(_shape(state, integers, lambda part: part)), *integers

    def state(self, flat: Flat) -> State:
        filled: State = _filled(self._shapes[flat[0]], iter(flat[1:]))
        return filled

    def formula(self, flat: Flat) -> Formula:
        """For all states of this one's shape."""
        if (number := flat[0]) not in self._formulas:
            names = tuple(f"x{place}" for place in range(1, len(flat)))
            state = _filled(self._shapes[number], map(variable, names))
            try:
                body = read_call(self._function, self._ask, state, {})
                self._formulas[number] = Formula(names, body)
            except UnreadableError as error:
                self._formulas[number] = error
        if isinstance(found := self._formulas[number], UnreadableError):
            raise found
        return found

    def _number(self, shape: Any) -> int:
        if shape not in self._shapes:
            if len(self._shapes) == MAX_SHAPES:
                raise UnreadableError("the game", f"more than {MAX_SHAPES} shapes of state")
            self._shapes.append(shape)
        return self._shapes.index(shape)

    def _ask(self, trail: Trail, /, *state: Any) -> Expr:
        integers: list[Any] = []
        number = self._number(_shape(state, integers, lambda part: settled(trail, part)))
        flat = [constant(number), *(arithmetic.whole(trail, n, "a coordinate") for n in integers)]
        asked: Expr = arithmetic.node(trail, Op.CALL, flat, Kind.VALUE)
        trail.ask(asked)
        return asked


def _shape(value: Any, integers: list[Any], settle: Callable[[Any], Any], depth: int = 0) -> Any:
    """The shape of a state or of a part of one, whose integers are added to the list."""
    value = settle(value)
    # The engine turns True into 1 only where it is a whole coordinate.
    is_truth = type(value) is bool or (type(value) is Expr and Kind.BOOL in value.kind)
    if type(value) in (int, bool, Expr) and not (is_truth and depth > 1):
        integers.append(value)
        return _BLANK
    if type(value) is tuple and len(value) <= MAX_WIDTH:
        return tuple([_shape(member, integers, settle, depth + 1) for member in value])
    if value is None or type(value) is str:
        return value
    raise UnreadableError("the game", "a state of more than integers, strings and short tuples")


def _filled(shape: Any, integers: Iterator[Any]) -> Any:
    if type(shape) is tuple:
        return tuple([_filled(member, integers) for member in shape])
    return next(integers) if shape is _BLANK else shape
