"""What a game's true values are, behind one interface for the card game and for users' games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.quantity import Quantity
from exactgame.numbers.rational import bits_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.numbers.balls import Balls

State: TypeAlias = tuple[int, ...]
Stage: TypeAlias = Enclosure | list[list[Enclosure]]
"""A terminal state's value, or the matrix game that is played at a state."""

Answer = TypeVar("Answer")

DEFAULT_BITS = 72
_PRECISION_CAP = 20_000  # bits beyond the first attempt
_LAST_RESORT_DIGITS = 200_000


class Effort(NamedTuple):
    """Carry fractions up to `max_digits` exactly, and the rest to about `bits` binary places."""

    bits: int
    max_digits: int


def efforts(bits: int, max_digits: int) -> Iterator[Effort]:
    """Raise the precision up to a cap, then try exact arithmetic. After that it is undecided."""
    extra = 0
    while extra <= _PRECISION_CAP:
        yield Effort(bits + extra, max_digits)
        extra = 4 * extra or 64
    if max_digits < _LAST_RESORT_DIGITS:
        yield Effort(bits, _LAST_RESORT_DIGITS)


def bits_to_round(digits: int) -> int:
    """A precision at which `digits` decimals are nearly always settled at the first attempt."""
    return bits_for(digits) + 8


def state_order(state: State) -> tuple[int, State]:
    """The sort key behind "the smallest state": by the sum of the coordinates, then by each."""
    return sum(state), state


def format_state(state: State) -> str:
    return f"({', '.join(map(str, state))})"


class GameValues(ABC):
    """The true values of one recursive game. Every enclosure that it gives contains them."""

    name: str
    coordinates: tuple[str, ...]  # the names of a state's coordinates
    max_digits: int

    @abstractmethod
    def require_state(self, state: Collection[int]) -> State:
        """Return the state as a tuple, or refuse a wrong length, sign or size."""

    @abstractmethod
    def require_range(self, max: int) -> int:
        """Return `max`, or refuse a range that is negative or has too many states."""

    @abstractmethod
    def enclose(
        self, states: Collection[State], effort: Effort
    ) -> Iterator[tuple[State, Enclosure]]:
        """Yield each state once with its value, in any order."""

    @abstractmethod
    def balls(self, states: "NDArray[np.int64]") -> "Balls":
        """The values of many states at once, a state a row: quick, and never exact."""

    @abstractmethod
    def stage(self, state: State) -> Stage:
        """What is played at the state, with the true values of its successors put in."""

    def states(self, max: int) -> Iterator[State]:
        """Every state with each coordinate from 0 to `max`, the last coordinate fastest."""
        return product(range(self.require_range(max) + 1), repeat=len(self.coordinates))

    def decide(
        self,
        states: Collection[State],
        question: Callable[[State, Enclosure], Answer],
        bits: int = DEFAULT_BITS,
    ) -> dict[State, Answer]:
        """Ask `question` of each state's value, with tighter bounds while it is undecided.

        The question asks for tighter bounds by raising `UndecidedError`, as comparisons of
        enclosures do. A state that stays undecided is left out of the result.
        """
        answers: dict[State, Answer] = {}
        for effort in efforts(bits, self.max_digits):
            for state, value in self.enclose(states, effort):
                with suppress(UndecidedError):
                    answers[state] = question(state, value)
            states = [state for state in states if state not in answers]
            if not states:
                break
        return answers

    def quantity(self, state: State, digits: int) -> Quantity:
        """One state's value, rounded to `digits` decimals."""
        found = self.decide(
            [state], lambda _, value: Quantity.of(value, digits), bits_to_round(digits)
        )
        if not found:
            raise undecided_rounding(state, digits)
        return found[state].within(self.max_digits)

    def quantities(self, max: int, digits: int) -> Iterator[tuple[State, Quantity]]:
        """Each of `states(max)` in turn, with its `quantity`."""
        return ((state, self.quantity(state, digits)) for state in self.states(max))


def undecided_rounding(state: State, digits: int) -> UndecidedError:
    return UndecidedError(
        f"undecided: how state {format_state(state)} rounds to {digits} decimals; "
        "ask for other --digits, or raise --max-digits"
    )
