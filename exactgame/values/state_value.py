"""What `value` finds at one state."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

from exactgame.numbers.quantity import Quantity
from exactgame.record import Record
from exactgame.states import State

PLAYERS = ("row", "column")


@dataclass(frozen=True)
class Strategy:
    """One player's chances at a state. It is optimal if `gap` is 0, else within `gap` in payoff."""

    chances: tuple[Quantity, ...]
    labels: tuple[str, ...]  # empty if the game does not name its actions
    gap: Fraction = field(repr=False)
    gap_adds_up: bool = False  # the gap is for this round, and later rounds may add theirs
    has_no_optimum: bool = False  # it is proven that no strategy earns the value


@dataclass(frozen=True)
class StateValue(Record):
    """Each kind of game adds how to play at the state, and offers that by one of the methods."""

    state: State
    value: Quantity

    def without_fractions(self) -> Self:
        """The strategies keep theirs, since rounded chances do not add up to 1."""
        numbers = {k: v for k, v in vars(self).items() if isinstance(v, Quantity)}
        changes: dict[str, Any] = {k: v.without_fraction() for k, v in numbers.items()}
        return replace(self, **changes)

    def other_quantities(self) -> Mapping[str, Quantity | None]:
        """By name; None for one that this state does not have."""
        return {}

    def strategies(self) -> Mapping[str, Strategy | None]:
        """By player; None where nobody chooses."""
        return {}


@dataclass(frozen=True)
class GameValue(StateValue):
    """A state of a user's game; the strategies are None where nobody chooses.

    What `row` guarantees and what `column` concedes are proven to be at most `gap` apart, with
    the value between them. Only where `gap` is 0 are they an equilibrium: near a tie, strategies
    that are almost optimal may be far from it. In a cycle, a gap of 0 also means that they do not
    wait for ever where that earns less than the value.
    """

    row: tuple[Quantity, ...] | None
    column: tuple[Quantity, ...] | None
    gap: Fraction = field(repr=False)  # repr() refuses a long fraction
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()
    gap_adds_up: bool = False
    without_optimum: tuple[str, ...] = ()  # the players who are proven to have no optimal strategy

    def strategies(self) -> Mapping[str, Strategy | None]:
        sides = (self.row, self.row_labels), (self.column, self.column_labels)
        gap = self.gap, self.gap_adds_up
        return {
            player: Strategy(chances, labels, *gap, player in self.without_optimum)
            if chances
            else None
            for player, (chances, labels) in zip(PLAYERS, sides, strict=True)
        }


@dataclass(frozen=True)
class StateResidue(Record):
    """The value at a state, modulo the prime `mod`."""

    state: State
    residue: int
    mod: int
