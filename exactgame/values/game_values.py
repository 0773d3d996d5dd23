"""The one interface behind which the card game and users' games give their true values."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Self, TypeAlias

from exactgame.errors import InputError, UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import DEFAULT_BITS, Answer, Effort, bits_to_round, first_decided
from exactgame.numbers.quantity import Quantity
from exactgame.states import Coordinate, Selection, State, format_state
from exactgame.values.state_value import StateValue

if TYPE_CHECKING:
    from exactgame.formats.claims import States
    from exactgame.numbers.balls import Balls
    from exactgame.values.mistakes import Evidence, Updates

Stage: TypeAlias = Enclosure | list[list[Enclosure]]
"""A state's value where nobody chooses, or the matrix game that is played there."""

MoveNames: TypeAlias = tuple[tuple[str, ...], tuple[str, ...]]
"""The names of a stage's rows and of its columns; either may be empty."""


class GameValues(ABC):
    """One quantity of one recursive game, at any state. Every enclosure contains the true number.

    The attributes with a default are where a game says what is particular to it.
    """

    name: str
    coordinates: tuple[str, ...]  # the names of a state's coordinates
    meanings: tuple[str, ...] = ()  # what each one counts, if its name does not say
    unit: str = "state"  # what reports call a state
    max_digits: int
    shown_digits: float = math.inf  # a longer fraction than this need not be sought
    of: str = "value"  # the quantity that the methods below give
    quantities: tuple[str, ...] = ("value",)  # all that `of` can be
    has_any_states: bool = False  # and not only those of whole numbers from 0 up
    least: int = 0  # where a range starts; if above 0, smaller coordinates lack this quantity
    has_complement: bool = False  # whether an answer f may be followed by 1 - f
    first_column: int | None = None  # the number at every state (x, 0), if it is always the same

    @abstractmethod
    def require_state(self, state: Collection[Coordinate]) -> State:
        """Return the state as a tuple, or refuse one that the game cannot have."""

    @abstractmethod
    def require_range(self, bounds: State) -> None:
        """Refuse a range that has too many states to visit them all."""

    @abstractmethod
    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        """Yield each state once with its quantity, in any order."""

    @abstractmethod
    def balls(self, states: "States") -> "Balls":
        """The quantity at many states at once, a state a row: quick, and never exact."""

    @abstractmethod
    def stage(self, state: State, effort: Effort | None = None) -> Stage:
        """What is played at the state, with the true values of its successors put in."""

    @abstractmethod
    def solve(self, state: State, digits: int, *, exact: bool = False) -> StateValue:
        """The value and how to play. With `exact`, a long fraction is computed or refused."""

    @abstractmethod
    def is_base_case(self, state: State) -> bool:
        """Whether the state's value depends on no state, itself included."""

    @abstractmethod
    def residues(self, selection: Selection, prime: int) -> Iterator[tuple[State, int]]:
        """Each selected state in turn, with its quantity modulo `prime`."""

    def asking(self, of: str) -> Self:
        """The same game, for another of its `quantities`."""
        if of != self.of:
            raise InputError(f"{self.name} has no {of}; --of takes {', '.join(self.quantities)}")
        return self

    def format_state(self, state: State) -> str:
        return format_state(state)

    def reachable(self, start: State) -> Collection[State]:
        """The start, and all states that its value is calculated from, in any order."""
        raise InputError(f"--from is for --game; choose states of {self.name} with --max")

    def showing(self, digits: int) -> Self:
        """The same game, for output that shows no fraction of more than `digits` digits."""
        other = copy.copy(self)
        other.shown_digits = digits
        return other

    def preview(self, state: State, digits: int) -> Quantity | None:
        """The digits, if they are quick to find and `solve` will go on to seek a fraction."""
        return None

    def labels(self, state: State) -> MoveNames:
        return (), ()

    def usual_sample(self) -> Selection | None:
        """The states to try a solver on, if the game knows the range that matters."""
        return None

    def known_mistakes(self, evidence: "Evidence") -> list[str]:
        """Those of the usual mistakes in solving this game that fit all of the evidence."""
        return []

    def updates(self, roots: Collection[State]) -> "Updates | None":
        """The steps of value iteration at these states and all that they ask for, if it has any."""
        return None

    def decide(
        self,
        states: Collection[State],
        question: Callable[[State, Enclosure], Answer],
        bits: int = DEFAULT_BITS,
    ) -> dict[State, Answer]:
        """Ask `question` of each state's quantity, with tighter bounds while it is undecided.

        The question asks for tighter bounds by raising `UndecidedError`, as comparisons of
        enclosures do. A state that stays undecided is left out of the result.
        """
        answers: dict[State, Answer] = {}

        def attempt(effort: Effort) -> bool | None:
            for state, value in self.enclose([s for s in states if s not in answers], effort):
                with suppress(UndecidedError):
                    answers[state] = question(state, value)
            return all(state in answers for state in states) or None

        first_decided(attempt, Effort(bits, self.max_digits))
        return answers

    def quantity(self, state: State, digits: int) -> Quantity:
        """The quantity at one state, rounded to `digits` decimals."""
        return self._round([state], digits)[state]

    def rounded(self, selection: Selection, digits: int) -> Iterator[tuple[State, Quantity]]:
        """Each selected state in turn, with its `quantity`."""
        if selection.listed is None:
            return ((state, self.quantity(state, digits)) for state in selection)
        return iter(self._round(selection.listed, digits).items())

    def _round(self, states: Collection[State], digits: int) -> dict[State, Quantity]:
        # Use this class's `decide`: a subclass's quicker one may leave out long fractions.
        found = GameValues.decide(
            self, states, lambda _, value: Quantity.of(value, digits), bits_to_round(digits)
        )
        for state in states:
            if state not in found:
                raise undecided_rounding(state, digits)
        return {state: found[state].within(self.max_digits) for state in states}


def undecided_rounding(state: State, digits: int) -> UndecidedError:
    return UndecidedError(
        f"undecided: how state {format_state(state)} rounds to {digits} decimals; "
        "ask for other --digits, or raise --max-digits"
    )
