"""The verdict on claimed strategies, for any game whose bounds can be computed exactly.

Chances that rounding has spoilt are repaired first, and the bounds are those of the repaired
strategies. So a repair can never make a bound untrue.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from exactgame.numbers.given import ClaimedStrategy
from exactgame.numbers.rational import to_fmpq, to_fraction
from exactgame.numbers.text import format_bound, format_short
from exactgame.record import Record, Verdict

# How far rounding may have moved one chance: float32, six printed decimals and the feasibility
# tolerances of LP solvers all stay within it.
SLIP = fmpq(1, 10**6)
# Fewer printed decimals explain more, but never a sum that is further from 1 than this.
MOST_PRINTING_SLIP = fmpq(1, 20)


@dataclass(frozen=True, repr=False)
class Certificate(Record, Verdict):
    """`lower` ≤ the game's value ≤ `upper`. Both are None if a claimed strategy is no strategy."""

    lower: Fraction | None
    upper: Fraction | None
    tolerance: Fraction
    value_stated: bool
    repairs: tuple[str, ...]  # the bounds are those of the repaired strategies
    problems: tuple[str, ...]
    notes: tuple[str, ...] = ()  # what was assumed or left out in reading the game
    reading: str = ""  # a sentence on what the game was read as
    shape: tuple[int, int] | None = None  # a matrix game's rows and columns
    # 1 or 2, if only that player's strategy was given. The other bound is then the value itself.
    player: int | None = None

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def gap(self) -> Fraction | None:
        if self.lower is None or self.upper is None:
            return None
        return to_fraction(to_fmpq(self.upper) - to_fmpq(self.lower))

    @property
    def value(self) -> Fraction | None:
        """The game's value, if one player's strategy was measured against it."""
        return {1: self.upper, 2: self.lower, None: None}[self.player]

    @property
    def loss(self) -> Fraction | None:
        """How far one player's strategy falls short of `value`."""
        return self.gap if self.player else None

    def __repr__(self) -> str:
        more = f" and {len(self.problems) - 2:,} more" if self.problems[2:] else ""
        verdict = "ok" if self.ok else f"failed: {'; '.join(self.problems[:2])}{more}"
        return f"<Certificate {verdict}>"


class NoStrategyError(Exception):
    """The numbers are no probability distribution, and too far from one to repair."""


def check_strategies(
    claims: Iterable[tuple[str, ClaimedStrategy, int]],
    bounds: Callable[[list[list[fmpq]]], tuple[fmpq, fmpq]],
    value: Fraction | str | None,
    tolerance: Fraction,
    player: int | None = None,
) -> Certificate:
    """Judge the claims, and the value if one is stated.

    Each claim is a name for messages, a list of chances, and the length that it must have. `bounds`
    gets them as exact distributions, in order, and gives what they guarantee: lower, then upper.
    If the claims are one `player`'s, the other player's bound must be the game's value.
    """
    strategies, repairs, problems = [], [], []
    for name, claimed, length in claims:
        try:
            strategy, changes = distribution(claimed, length)
        except NoStrategyError as error:
            problems.append(f"{name} {error}")
        else:
            strategies.append(strategy)
            repairs += [f"{name} {change}" for change in changes]
    lower = upper = None
    if not problems:
        guaranteed = bounds(strategies)
        problems = _shortfalls(*guaranteed, value, to_fmpq(tolerance), player)
        lower, upper = map(to_fraction, guaranteed)
    return Certificate(
        lower, upper, tolerance, value is not None, tuple(repairs), tuple(problems), player=player
    )


def distribution(claimed: ClaimedStrategy, length: int) -> tuple[list[fmpq], list[str]]:
    """The strategy as exact chances, and what had to be changed to make it so."""
    if len(claimed.chances) != length:
        raise NoStrategyError(f"has length {len(claimed.chances)}, but the game needs {length}")
    slip, chances = SLIP if claimed.rounded else fmpq(0), []
    for k, entry in enumerate(claimed.chances, 1):
        if isinstance(entry, str):
            raise NoStrategyError(f"has {entry} as entry {k}")
        chances.append(to_fmpq(entry))
        if chances[-1] < -slip:
            raise NoStrategyError(f"has a negative chance, -{format_bound(-entry)}, as entry {k}")
    changes = []
    if (least := min(chances)) < 0:
        changes.append(f"had chances down to -{format_bound(-least)}, which were raised to 0")
        chances = [max(chance, fmpq(0)) for chance in chances]
    total = sum(chances, fmpq(0))
    if total == 0:
        raise NoStrategyError("is all zeros")
    if total != 1:
        spelled = f"1 {'+' if total > 1 else '-'} {format_bound(abs(total - 1))}"
        printing = _printing_slip(chances) if claimed.rounded else 0
        if abs(total - 1) > slip * length and abs(total - 1) >= printing:
            raise NoStrategyError(
                f"adds up to {spelled}, too far from 1 to repair; print more digits, or divide it"
                " by its sum"
            )
        changes.append(f"added up to {spelled}, and was divided by its sum")
        chances = [chance / total for chance in chances]
    return chances, changes


def _printing_slip(chances: list[fmpq]) -> fmpq:
    """Rounding to as few decimals as the chances have, two at least, moves their sum by less."""
    for decimals in range(2, 6):
        if all((chance * 10**decimals).q == 1 for chance in chances):
            return min(fmpq(len(chances), 2 * 10**decimals), MOST_PRINTING_SLIP)
    return fmpq(0)


def _shortfalls(
    lower: fmpq, upper: fmpq, value: Fraction | str | None, allowed: fmpq, player: int | None
) -> list[str]:
    problems, limit = [], f"the tolerance of {format_short(allowed)}"
    if upper - lower > allowed:
        name = "loss" if player else "gap"
        problems.append(f"the {name}, {format_bound(upper - lower)}, is above {limit}")
    if isinstance(value, str):
        problems.append(f"the stated value is {value}")
    elif value is not None and player:
        if (error := abs(to_fmpq(value) - (upper if player == 1 else lower))) > allowed:
            problems.append(f"the stated value is wrong: off by {format_bound(error)}")
    elif value is not None:
        # The true value may be anywhere between the bounds, so the farther one counts.
        stated = to_fmpq(value)
        nearest, farthest = max(lower - stated, stated - upper), max(upper - stated, stated - lower)
        if nearest > allowed:
            problems.append(
                f"the stated value is wrong: {format_bound(nearest)} outside the bounds"
            )
        elif farthest > allowed:
            problems.append(
                f"the stated value is not confirmed: it may be off by {format_bound(farthest)},"
                f" which is above {limit}"
            )
    return problems
