"""A chance node's chances, made exact where a program has printed them as rounded decimals."""

from collections.abc import Callable, Sequence
from decimal import Decimal, InvalidOperation

from flint import fmpq, fmpz

from exactgame.errors import InputError
from exactgame.formats.trees.tree import Chances
from exactgame.numbers.rational import simplest_between, to_fmpq
from exactgame.numbers.text import format_bound, format_fraction, parse_number, quoted

_FLOAT_SLIP = fmpq(1, 2**52)  # how far a few binary64 operations move a number below 1
_FLOAT_DECIMALS = 15
# Decimals that add up to 1 may be meant as they stand. They are replaced only from this length on,
# and only by fractions so simple that fewer than one decimal in _COINCIDENCE comes that near one.
_LONG_DECIMALS, _COINCIDENCE = 6, 1000


class ChanceReader:
    """Reads each chance node of one tree, and sums up in `notes` what it changed."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, ...], tuple[Chances, str]] = {}
        self._first_change, self._changed = "", 0

    def read(self, spelled: tuple[str, ...], place: Callable[[], str]) -> Chances:
        if spelled not in self._known:
            self._known[spelled] = exact_chances(spelled)
        chances, change = self._known[spelled]
        if change:
            self._first_change = self._first_change or f"{place()}: {change}"
            self._changed += 1
        return chances

    @property
    def notes(self) -> tuple[str, ...]:
        if not self._changed:
            return ()
        where = f"{self._changed:,} chance nodes, such as " if self._changed > 1 else ""
        return (f"Chances were taken to be rounded at {where}{self._first_change}.",)


def exact_chances(spelled: Sequence[str]) -> tuple[Chances, str]:
    """A probability distribution, and what was changed to make it one, if anything."""
    chances = tuple(to_fmpq(parse_number(text)) for text in spelled)
    if (least := min(chances)) < 0:
        raise InputError(f"the chance {quoted(spelled[chances.index(least)])} is negative")
    total, decimals = sum(chances, fmpq(0)), [_decimals(text) for text in spelled]
    longest = max(decimals)
    simple = tuple(_unrounded(*pair, longest) for pair in zip(chances, decimals, strict=True))
    if simple != chances and sum(simple) == 1 and (total != 1 or _is_striking(simple, longest)):
        k = next(k for k, chance in enumerate(chances) if chance != simple[k])
        return simple, f"{spelled[k]} was read as {format_fraction(simple[k])}"
    if total == 1:
        return chances, ""
    off = f"1 {'+' if total > 1 else '-'} {format_bound(abs(total - 1))}"
    if longest >= _FLOAT_DECIMALS and abs(total - 1) <= len(chances) * _FLOAT_SLIP:
        change = f"they added up to {off}, and were divided by their sum"
        return tuple(chance / total for chance in chances), change
    raise InputError(f"the chances add up to {off}, not to 1; write them as fractions, like 1/3")


def _decimals(text: str) -> int:
    try:
        return max(0, -int(Decimal(text).as_tuple().exponent))
    except InvalidOperation:  # a fraction, which is exact
        return 0


def _unrounded(chance: fmpq, decimals: int, longest: int) -> fmpq:
    """The simplest fraction that is printed as `chance`, at a node with `longest` decimals."""
    if decimals < 2 or chance.q**2 <= fmpz(10) ** longest:  # simple already, like 0.15
        return chance
    slip = fmpq(1, 2 * fmpz(10) ** decimals)
    if decimals >= _FLOAT_DECIMALS:
        slip += min(_FLOAT_SLIP, chance / 2**32)  # a tiny chance keeps its size
    return simplest_between(chance - slip, chance + slip)


def _is_striking(fractions: Chances, decimals: int) -> bool:
    """Whether the fractions are very simple, and the decimals could not have spelled them."""
    scale = fmpz(10) ** decimals
    return (
        decimals >= _LONG_DECIMALS
        and all(fraction.q**2 * _COINCIDENCE <= scale for fraction in fractions)
        and any(scale % fraction.q for fraction in fractions)
    )
