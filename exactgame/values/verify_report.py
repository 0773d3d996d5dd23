"""What `verify` found."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import READABLE_DIGITS
from exactgame.numbers.rational import fits
from exactgame.numbers.text import format_bound, format_decimal, format_fraction
from exactgame.record import Record, Verdict
from exactgame.states import Selection, State, state_order
from exactgame.values.game_values import GameValues

_FEWEST_DECIMALS, _MOST_DECIMALS = 20, 80


@dataclass(frozen=True)
class FailedState:
    """The smallest state at which a check did not hold, and the numbers that show it."""

    state: State | None
    reason: str
    numbers: tuple[tuple[str, str], ...] = ()  # where each number came from, and its text
    undecided: bool = False  # the check was neither confirmed nor refuted

    def as_undecided(self) -> "FailedState":
        return replace(self, undecided=True)


@dataclass(frozen=True)
class Check(Verdict):
    name: str
    states: int  # 0 for a check that holds by algebra, and visits none
    evidence: str  # what was checked, and how
    failure: FailedState | None = None

    @property
    def ok(self) -> bool:
        return self.failure is None


@dataclass(frozen=True)
class FloatError:
    """Proven upper bounds on the float solver's worst errors; None if it gave nan or inf."""

    precision: str
    tolerance: Fraction
    absolute: Fraction | None
    absolute_state: State
    ulps: Fraction | None  # in units of the last place of the solver's own result
    ulps_state: State


@dataclass(frozen=True, repr=False)
class VerifyReport(Record, Verdict):
    """`max_error` bounds the float solver's error, or for a user's game the closed form's."""

    game: str
    coordinates: tuple[str, ...]
    max: int | State | None  # None where the states are not all those of a range
    exact: int
    enclosed: int
    checks: tuple[Check, ...]
    max_error: Fraction | None
    float_error: FloatError | None = None
    skipped: tuple[str, ...] = ()  # the checks that have no state to visit in this range
    selection: Selection | None = None  # for a user's game

    @property
    def states(self) -> int:
        return self.exact + self.enclosed

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    def __repr__(self) -> str:
        held = sum(check.ok for check in self.checks)
        return f"<VerifyReport of {self.game!r}: {held} of {len(self.checks)} checks hold>"


def mismatch(state: State, reason: str, numbers: Mapping[str, object]) -> FailedState:
    """A failure that shows two numbers, and their distance in case the digits shown agree."""
    enclosures = {source: Enclosure.of(number) for source, number in numbers.items()}
    left, right = enclosures.values()
    distance = abs(left - right)
    decimals = _FEWEST_DECIMALS
    while decimals < _MOST_DECIMALS and 0 < distance.lower * 10**decimals < 100:
        decimals += 10
    shown = [(source, shown_number(number, decimals)) for source, number in enclosures.items()]
    if distance.lower > 0:
        shown.append(("difference", f"at most {format_bound(distance.upper)}"))
    return FailedState(state, reason, tuple(shown))


def smallest_failure(
    values: GameValues,
    states: Collection[State],
    judge: Callable[[State, Enclosure], FailedState | None],
) -> FailedState | None:
    """Judge each state on its true value. One that stays undecided is a failure too."""
    verdicts = values.decide(states, judge)
    for state in sorted(states, key=state_order):
        if state not in verdicts:
            return FailedState(state, "too close to call at the highest precision", undecided=True)
        if verdicts[state]:
            return verdicts[state]
    return None


def shown_number(number: Enclosure, decimals: int = _FEWEST_DECIMALS) -> str:
    if number.is_exact and fits(number.lower, READABLE_DIGITS):
        return format_fraction(number.lower)
    lower, upper = (format_decimal(end, decimals) for end in (number.lower, number.upper))
    return f"~{lower}" if lower == upper else f"between ~{lower} and ~{upper}"
