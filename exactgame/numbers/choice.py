"""What a game's `f` returns, and `min` and `max` of such numbers."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from itertools import count
from math import ceil, floor, isinf
from typing import Any, ClassVar, TypeAlias

Pick: TypeAlias = Callable[..., Any]  # the built-in min or max

_keeps_all: ContextVar[bool] = ContextVar("keeps_all", default=False)


class GameNumber:
    """What a game's `f` returns. Where two kinds meet, that of higher precedence does the work."""

    __slots__ = ()
    precedence: ClassVar[int] = 0
    keeps_choices: ClassVar[bool] = False  # whether its `min` and `max` are always a `Choice`
    weighs_unknowns: ClassVar[bool] = False  # whether it multiplies a cycle's unknown itself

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
    An infinite option is a forbidden move, which keeps its number.
    """

    __slots__ = ("_options", "_winner", "after_start", "pick")
    precedence = 4
    keeps_choices = weighs_unknowns = True

    def __init__(self, pick: Pick, options: list[Any]) -> None:
        self.pick, self._options = pick, options
        # If this may be a step of `best = max(best, x)` from an infinity: the options without it.
        self.after_start: list[Any] | None = None
        self._winner: Any = None

    @property
    def options(self) -> list[Any]:
        return self._options

    @property
    def is_max(self) -> bool:
        return self.pick is builtins.max

    @property
    def allowed(self) -> list[Any]:
        return [option for option in self.options if not is_infinite(option)]

    @property
    def places(self) -> list[int | None]:
        """Where each option is among the allowed ones."""
        place = count()
        return [None if is_infinite(option) else next(place) for option in self.options]

    @property
    def winner(self) -> Any:
        if self._winner is None:
            self._winner = _winner(self.pick, self.allowed or self.options)
        return self._winner

    @property
    def matrix(self) -> list[list[Any]]:
        if self.is_max:
            return [[option] for option in self.allowed]
        return [self.allowed]

    def _changed(self, factor: int | Fraction, addend: Any) -> Choice:
        return _ChangedChoice(self, factor, addend)

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Choice) or is_infinite(other):
            return self.winner + winner_of(other)
        return self._changed(1, other)

    __radd__ = __add__

    def __neg__(self) -> Choice:
        return self._changed(-1, 0)

    def __pos__(self) -> Choice:
        return self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        if not (isinstance(other, int | Fraction) and other):
            return self.winner * winner_of(other)
        return self._changed(other, 0)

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


class _ChangedChoice(Choice):
    """A choice times an exact factor, plus a number.

    Its winner comes from the plain choice, so that in a cycle p·max(a, b) + q·max(c, d) has the
    weights p and q, and is seen not to expand.
    """

    __slots__ = ("_addend", "_factor", "_plain")

    def __init__(self, plain: Choice, factor: int | Fraction, addend: Any) -> None:
        is_max = plain.is_max == (factor > 0)
        super().__init__(builtins.max if is_max else builtins.min, [])
        self._plain, self._factor, self._addend = plain, factor, addend

    @property
    def options(self) -> list[Any]:
        self._options = self._options or list(map(self._apply, self._plain.options))
        return self._options

    @property
    def winner(self) -> Any:
        return self._apply(self._plain.winner)

    def _apply(self, number: Any) -> Any:
        if is_infinite(number):
            return number if self._factor > 0 else -number
        return (number if self._factor == 1 else number * self._factor) + self._addend

    def _changed(self, factor: int | Fraction, addend: Any) -> Choice:
        earlier = self._addend if factor == 1 else self._addend * factor
        return _ChangedChoice(self._plain, self._factor * factor, earlier + addend)


# A choice among plain numbers may be a coordinate or an index, so it has to be a plain number.


class _ChosenInt(int):
    choice: Choice


class _ChosenFraction(Fraction):
    choice: Choice

    def __repr__(self) -> str:
        return repr(Fraction(self))


class _ChosenInfinity(float):
    choice: Choice


_CHOSEN = frozenset({_ChosenInt, _ChosenFraction, _ChosenInfinity})


@contextmanager
def keeping_choices(keeps_all: bool = True) -> Iterator[None]:
    """Let `choice_of` find the options of any `min` or `max` that is made within the block."""
    token = _keeps_all.set(keeps_all)
    try:
        yield
    finally:
        _keeps_all.reset(token)


def choice_of(number: object) -> Choice | None:
    if type(number) in _CHOSEN:
        return number.choice  # type: ignore[attr-defined, no-any-return]
    return number if isinstance(number, Choice) else None


def winner_of(number: Any) -> Any:
    return number if (choice := choice_of(number)) is None else choice.winner


def is_infinite(number: object) -> bool:
    return isinstance(number, float) and isinf(number)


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
    leader, has_infinity = _leader(candidates)
    if leader is None:
        winner = pick(candidates, **keywords)
        return _marked(winner, _choice(pick, values, candidates)) if _keeps_all.get() else winner
    if has_infinity and pick(0, *filter(is_infinite, candidates)):
        return pick(filter(is_infinite, candidates))  # it is no forbidden move, since it wins
    if leader.keeps_choices or _keeps_all.get():
        return _choice(pick, values, candidates)
    return Choice(pick, candidates).winner if has_infinity else leader.extreme(pick, candidates)


def _leader(candidates: list[Any]) -> tuple[GameNumber | None, bool]:
    """The `GameNumber` of highest precedence, and whether some candidate is infinite."""
    leader, has_infinity = None, False
    for value in candidates:
        if isinstance(value, GameNumber):
            if leader is None or value.precedence > leader.precedence:
                leader = value
        elif isinstance(value, float):
            has_infinity |= isinf(value)
    return leader, has_infinity


def _winner(pick: Pick, options: list[Any]) -> Any:
    leader, _ = _leader(options)
    return pick(options) if leader is None else leader.extreme(pick, options)


def _choice(pick: Pick, values: tuple[Any, ...], candidates: list[Any]) -> Choice:
    """`max(max(a, b), c)`, as a loop builds it, is one choice with three options."""
    if len(candidates) == 2 and type(candidates[0]) is type(candidates[1]) is int:
        return Choice(pick, candidates)  # most often a coordinate that is kept within its range
    earlier, options = None, []
    for candidate in candidates:
        inner = choice_of(candidate)
        if inner is None or inner.pick is not pick:
            options.append(candidate if inner is None else inner.winner)
        elif inner.after_start is not None and len(values) == 2 and earlier is None:
            earlier = inner.after_start
        else:
            options += inner.options
    choice = Choice(pick, (earlier or []) + options)
    if earlier is not None:
        choice.after_start = choice.options
    elif len(values) == len(options) == 2 and any(map(is_infinite, options)):
        choice.after_start = options[1:] if is_infinite(options[0]) else options[:1]
    return choice


def _marked(winner: Any, choice: Choice) -> Any:
    marked: _ChosenInt | _ChosenFraction | _ChosenInfinity
    if isinstance(winner, int) and not isinstance(winner, bool):
        marked = _ChosenInt(winner)
    elif isinstance(winner, Fraction):
        marked = _ChosenFraction(winner)
    elif is_infinite(winner) and not choice.allowed:
        marked = _ChosenInfinity(winner)
    else:
        return winner
    marked.choice = choice
    return marked
