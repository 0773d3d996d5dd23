"""A state's value as a formula in a parameter: what `value --symbol` found."""

from dataclasses import dataclass, replace
from typing import Any

from exactgame.numbers.algebraic import Algebraic
from exactgame.numbers.formula_text import sympy_algebraic, sympy_function
from exactgame.numbers.rational_function import RationalFunction
from exactgame.record import Record
from exactgame.states import State, format_state


@dataclass(frozen=True, repr=False)
class Piece:
    """`formula` is the value wherever `low` < the symbol < `high`. All three are sympy's."""

    name: str
    start: Algebraic
    end: Algebraic
    function: RationalFunction

    @property
    def low(self) -> Any:
        return sympy_algebraic(self.start, self.name)

    @property
    def high(self) -> Any:
        return sympy_algebraic(self.end, self.name)

    @property
    def formula(self) -> Any:
        return sympy_function(self.function, self.name)

    def __repr__(self) -> str:
        return f"<Piece {self.low} < {self.name} < {self.high}: {self.formula}>"


@dataclass(frozen=True, repr=False)
class BreakPoint:
    """`formula` is the value where the symbol is `at`. If it is None, `reason` says why."""

    name: str
    place: Algebraic
    function: RationalFunction | None
    reason: str | None = None

    @property
    def at(self) -> Any:
        return sympy_algebraic(self.place, self.name)

    @property
    def formula(self) -> Any:
        return None if self.function is None else sympy_function(self.function, self.name)

    def is_on(self, piece: Piece) -> bool:
        """Whether the piece's formula gives the value here too."""
        if self.function is None or not self.place.sign_of(piece.function.denominator):
            return False
        return (self.function - piece.function).sign_at(self.place) == 0

    def joined_to(self, *pieces: Piece) -> "BreakPoint":
        """With the formula of the first of the pieces that gives the value here, if one does."""
        return next((replace(self, function=p.function) for p in pieces if self.is_on(p)), self)

    def __repr__(self) -> str:
        return f"<BreakPoint {self.name} = {self.at}: {self.reason or self.formula}>"


@dataclass(frozen=True, repr=False)
class ValueFormula(Record):
    """The open `pieces` are in order, and there is one of the `break_points` between each two."""

    game: str
    state: State
    name: str
    pieces: tuple[Piece, ...]
    break_points: tuple[BreakPoint, ...]
    digits: int  # for showing the irrational ones

    @property
    def symbol(self) -> Any:
        import sympy

        return sympy.Symbol(self.name)

    @property
    def formula(self) -> Any:
        """The one piece's formula, or else a `Piecewise` that is nan where there is no value."""
        import sympy

        if not self.break_points:
            return self.pieces[0].formula
        x, valued = self.symbol, [p for p in self.break_points if p.function is not None]
        return sympy.Piecewise(
            *((piece.formula, (piece.low < x) & (x < piece.high)) for piece in self.pieces),
            *((point.formula, sympy.Eq(x, point.at)) for point in valued),
        )

    def __repr__(self) -> str:
        count = f"{len(self.pieces)} piece{'s' * (len(self.pieces) > 1)}"
        return f"<ValueFormula f{format_state(self.state)} in {self.name}: {count}>"
