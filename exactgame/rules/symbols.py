"""The values of `--symbol`: parameters that stay symbols, and what they range over."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from exactgame.errors import InputError, placed
from exactgame.numbers.text import NumberLike, as_spelled, format_fraction
from exactgame.rules.game import Game

_Interval: TypeAlias = str | Sequence[NumberLike] | None
SymbolsLike: TypeAlias = str | Sequence[str] | Mapping[str, _Interval]


@dataclass(frozen=True)
class Symbol:
    """It lies strictly within the interval. With None for that, it is any whole number from 0."""

    name: str
    interval: tuple[Fraction, Fraction] | None

    def __str__(self) -> str:
        if self.interval is None:
            return f"every whole {self.name} >= 0"
        low, high = map(format_fraction, self.interval)
        return f"{low} < {self.name} < {high}"


def read_symbols(
    game: Game, given: SymbolsLike | None, fixed: Collection[str] = (), *, whole: bool = False
) -> tuple[Symbol, ...]:
    """From `NAME` or `NAME=LOW..HIGH`, a list of those, or a mapping of names to intervals.

    `fixed` are the names in `--set`. With `whole`, a name that has no interval, and whose default
    is an `int`, ranges over the whole numbers.
    """
    symbols: dict[str, Symbol] = {}
    for name, interval in _named(given):
        with placed(f"--symbol {name[:40]}"):
            default = game.default_of(name)
            if name in symbols or name in fixed:
                raise InputError("it is given twice, or in --set as well")
            if not isinstance(default, int | Fraction):
                raise InputError("the parameter's default must be an int or a Fraction")
            is_whole = whole and interval is None and isinstance(default, int)
            symbols[name] = Symbol(name, None if is_whole else _interval(interval))
    return tuple(symbols.values())


def _named(given: SymbolsLike | None) -> list[tuple[str, _Interval]]:
    listed = [given] if isinstance(given, str) else given or []
    if not isinstance(listed, Collection) or not all(isinstance(text, str) for text in listed):
        raise InputError('symbol takes a name such as "p" or "p=0..1/2", or a list of those')
    if isinstance(listed, Mapping):
        return list(listed.items())
    parts = (text.partition("=") for text in listed)
    return [(name.strip(), interval if equals else None) for name, equals, interval in parts]


def _interval(given: _Interval) -> tuple[Fraction, Fraction]:
    ends = (0, 1) if given is None else given.split("..") if isinstance(given, str) else given
    if not isinstance(ends, Sequence) or len(ends) != 2 or "..." in str(given):
        raise InputError("write its interval as LOW..HIGH, such as 0..1/2")
    low, high = map(as_spelled, ends)
    if low >= high:
        raise InputError("the interval is empty; its low end must come first")
    return low, high
