"""The last guard: the usual engine, on real fractions, must agree with each formula.

It does not stand in for the proof. It is there for a `stage` that finds a way to tell the symbol
from a number, and for a fault of ours.
"""

import builtins
import dis
import random
from dataclasses import replace
from types import CodeType, FunctionType

from flint import fmpq

from exactgame.engine.engine_values import EngineValues
from exactgame.errors import ExactGameError, InputError, UndecidedError, placed
from exactgame.limits import DEFAULT_MAX_DIGITS
from exactgame.numbers.algebraic import gap_between
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.rational import simplest_between, to_fraction
from exactgame.numbers.rational_function import RationalFunction
from exactgame.numbers.text import format_fraction
from exactgame.progress import Progress
from exactgame.rules.game import Game
from exactgame.rules.handlers import users_code
from exactgame.states import State
from exactgame.theorems.parametric.symbolic import SymbolUseError
from exactgame.values.value_formula import BreakPoint, Piece

_PLACES = 10_000  # in a piece, for its random point
_BITS = 128


class CrossCheck:
    def __init__(self, game: Game, state: State, name: str, progress: Progress) -> None:
        self._game, self._state, self._name, self._progress = game, state, name, progress
        self._random = random.Random(0)

    def check(self, piece: Piece) -> None:
        gap = gap_between(piece.start, piece.end)
        assert gap is not None
        step, place = (gap[1] - gap[0]) / _PLACES, self._random.randrange(1, _PLACES - 1)
        x = simplest_between(gap[0] + place * step, gap[0] + (place + 1) * step)
        self._compare(piece.function, x)

    def confirmed(self, point: BreakPoint) -> BreakPoint:
        """The usual engine solves more cycles, so it may prove a value where no formula was."""
        if not point.place.is_rational:
            return point
        x = point.place.low
        if point.function is not None:
            self._compare(point.function, x)
            return replace(point, function=RationalFunction.of(point.function(x)))
        try:
            value = self._in_numbers(x).quantity(self._state, 0).fraction
        except ExactGameError:
            return point
        if value is None:
            return point
        return replace(
            point, function=RationalFunction.of(fmpq(*value.as_integer_ratio())), reason=None
        )

    def _compare(self, function: RationalFunction, x: fmpq) -> None:
        with placed(f"at {self._name} = {format_fraction(x)}"):
            found = self._in_numbers(x).decide([self._state], lambda _, value: value, _BITS)
            if self._state not in found:
                raise UndecidedError("the formula cannot be confirmed in numbers")
            if not found[self._state].overlaps(claimed := Enclosure(function(x))):
                raise InputError(
                    f"the formula gives {claimed}, but the game in numbers {found[self._state]}. "
                    "Does stage tell a symbol from a number, or keep data between calls?"
                )

    def _in_numbers(self, x: fmpq) -> EngineValues:
        game = self._game.given({self._name: to_fraction(x)})
        return EngineValues(game, DEFAULT_MAX_DIGITS, self._progress)


def refuse_type_calls(game: Game, name: str) -> None:
    """A number notices when `isinstance` asks for its class, but not when `type` does."""
    for function in users_code(game.stage):
        if (line := _line_naming_type(function.__code__, function)) is not None:
            raise SymbolUseError(
                f"{function.__code__.co_filename}, line {line}: with --symbol, a game cannot use "
                f"type(), which would tell {name} from a number; test a state with isinstance"
            )


def _line_naming_type(code: CodeType, function: FunctionType) -> int | None:
    names = vars(builtins) | function.__globals__
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and names.get(step.argval) is type:
            return (step.positions and step.positions.lineno) or code.co_firstlineno
    inner = (_line_naming_type(c, function) for c in code.co_consts if isinstance(c, CodeType))
    return next(filter(None, inner), None)
