"""What a game's `f` returns, and `min` and `max` of such numbers."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from math import ceil, floor
from typing import Any, ClassVar, TypeAlias

Pick: TypeAlias = Callable[..., Any]  # the built-in min or max

_keeps_all: ContextVar[bool] = ContextVar("keeps_all", default=False)


class GameNumber:
    """What a game's `f` returns. Where two kinds meet, that of higher precedence does the work."""

    __slots__ = ()
    precedence: ClassVar[int] = 0
    keeps_choices: ClassVar[bool] = False  # whether its `min` and `max` are always a `Choice`

    def extreme(self, pick: Pick, candidates: list[Any]) -> Any:
        """The least or the greatest of the candidates, of which this is one."""
        raise NotImplementedError


def _of_winner(operation: Callable[..., Any], *, swapped: bool = False) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        winners = [winner_of(operand) for operand in operands]
        return operation(*(reversed(winners) if swapped else winners))

    return method


class Choice(GameNumber):
    """A `min` or `max` that still has its options, as a matrix of one row or one column does.

    Adding a number, or scaling by an exact one, does so to each option: `1 + min(a, b)` is the
    choice between `1 + a` and `1 + b`. Any other calculation goes on with the winner.
    """

    __slots__ = ("_winner", "options", "pick")
    precedence = 4
    keeps_choices = True

    def __init__(self, pick: Pick, options: list[Any]) -> None:
        self.pick, self.options = pick, options
        self._winner: Any = None

    @property
    def winner(self) -> Any:
        if self._winner is None:
            leader = _leader(self.options)
            extreme = leader.extreme(self.pick, self.options) if leader is not None else None
            self._winner = self.pick(self.options) if extreme is None else extreme
        return self._winner

    @property
    def matrix(self) -> list[list[Any]]:
        if self.pick is builtins.max:
            return [[option] for option in self.options]
        return [self.options]

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Choice):
            return self.winner + other.winner
        return Choice(self.pick, [option + other for option in self.options])

    __radd__ = __add__

    def __neg__(self) -> Choice:
        opposite = builtins.min if self.pick is builtins.max else builtins.max
        return Choice(opposite, [-option for option in self.options])

    def __pos__(self) -> Choice:
        return self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        if not (isinstance(other, int | Fraction) and other):
            return self.winner * winner_of(other)
        if other < 0:
            return -self * -other
        return Choice(self.pick, [option * other for option in self.options])

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, int | Fraction) and other:
            return self * (1 / Fraction(other))
        return self.winner / winner_of(other)

    __rtruediv__ = _of_winner(operator.truediv, swapped=True)
    __pow__, __abs__ = _of_winner(operator.pow), _of_winner(abs)
    __lt__, __le__ = _of_winner(operator.lt), _of_winner(operator.le)
    __gt__, __ge__ = _of_winner(operator.gt), _of_winner(operator.ge)
    __eq__, __hash__, __bool__ = _of_winner(operator.eq), _of_winner(hash), _of_winner(bool)
    __floor__, __ceil__ = _of_winner(floor), _of_winner(ceil)

    def __repr__(self) -> str:
        return f"{self.pick.__name__}({', '.join(map(repr, self.options))})"


# A choice among plain numbers may be a coordinate or an index, so it has to be a plain number.


class _ChosenInt(int):
    choice: Choice


class _ChosenFraction(Fraction):
    choice: Choice

    def __repr__(self) -> str:
        return repr(Fraction(self))


@contextmanager
def keeping_choices(keeps_all: bool = True) -> Iterator[None]:
    """Let `choice_of` find the options of any `min` or `max` that is made within the block."""
    token = _keeps_all.set(keeps_all)
    try:
        yield
    finally:
        _keeps_all.reset(token)


def choice_of(number: object) -> Choice | None:
    if isinstance(number, _ChosenInt | _ChosenFraction):
        return number.choice
    return number if isinstance(number, Choice) else None


def winner_of(number: Any) -> Any:
    return number.winner if isinstance(number, Choice) else number


def minimum(*values: Any, **options: Any) -> Any:
    """The built-in `min`, which also works where enclosures overlap."""
    return _extreme(builtins.min, values, options)


def maximum(*values: Any, **options: Any) -> Any:
    """The built-in `max`, which also works where enclosures overlap."""
    return _extreme(builtins.max, values, options)


def _extreme(pick: Pick, values: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    candidates = list(values[0] if len(values) == 1 else values)
    if keywords.get("key") or not candidates:
        return pick(candidates, **keywords)
    leader = _leader(candidates)
    if leader is None:
        winner = pick(candidates, **keywords)
        return _marked(winner, pick, candidates) if _keeps_all.get() else winner
    if leader.keeps_choices or _keeps_all.get():
        return Choice(pick, _options(pick, candidates))
    return leader.extreme(pick, candidates)


def _leader(candidates: list[Any]) -> GameNumber | None:
    leader = None
    for value in candidates:
        if isinstance(value, GameNumber) and (
            leader is None or value.precedence > leader.precedence
        ):
            leader = value
    return leader


def _options(pick: Pick, candidates: list[Any]) -> list[Any]:
    """`max(max(a, b), c)`, as a loop builds it, is one choice with three options."""
    options = []
    for candidate in candidates:
        if (inner := choice_of(candidate)) is None:
            options.append(candidate)
        elif inner.pick is pick:
            options += inner.options
        else:
            options.append(winner_of(candidate))
    return options


def _marked(winner: Any, pick: Pick, candidates: list[Any]) -> Any:
    marked: _ChosenInt | _ChosenFraction
    if isinstance(winner, Fraction):
        marked = _ChosenFraction(winner)
    elif isinstance(winner, int) and not isinstance(winner, bool):
        marked = _ChosenInt(winner)
    else:
        return winner
    marked.choice = Choice(pick, _options(pick, candidates))
    return marked
