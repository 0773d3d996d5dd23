"""What every judge gives: a verdict on each number that is claimed for one quantity."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactgame.formats.claims import Claims
from exactgame.formats.columns import Column
from exactgame.judge.records import Reason
from exactgame.judge.states import RowNumbers
from exactgame.numbers.balls import Floats
from exactgame.numbers.quantity import Quantity
from exactgame.states import State
from exactgame.values.game_values import GameValues

PASSED = 0
CODES = {reason: code for code, reason in enumerate(Reason, start=1)}

Codes = NDArray[np.int8]


class Comparison(NamedTuple):
    """The fields of `Failure` that only a judge can fill in."""

    expected: Quantity | int | None = None
    error: Fraction | None = None
    detail: str = ""


class Worst(NamedTuple):
    """A proven upper bound on some measure of all errors, and the state that sets it."""

    bound: Fraction
    state: State


class Judge(ABC):
    """`codes` has a row for each of `columns`, and in it `PASSED` or one of `CODES` a state."""

    codes: Codes

    def __init__(self, game: GameValues, claims: Claims) -> None:
        self.game, self.states = game, claims.states
        given = {
            "value": claims.value,
            "complement": claims.complement,
            "fraction": claims.fraction,
        }
        self.columns: dict[str, Column] = {n: c for n, c in given.items() if c is not None}

    def row_codes(self) -> Codes:
        """Each state's code: that of its first failing column."""
        first = (self.codes != PASSED).argmax(axis=0)
        codes: Codes = self.codes[first, np.arange(len(self.states))]
        return codes

    def codes_without_number(self, name: str, rows: RowNumbers) -> Codes:
        """The cell is blank or malformed. Only the columns beside the value may be left blank."""
        written = np.fromiter(map(bool, map(self.columns[name].text, map(int, rows))), bool)
        blank = CODES[Reason.MISSING] if name == "value" else PASSED
        return np.where(written, CODES[Reason.MALFORMED], blank).astype(np.int8)

    @abstractmethod
    def compare(self, index: int, rows: RowNumbers) -> dict[int, Comparison]:
        """For failing rows of the column at `index`, what it should have held."""

    @abstractmethod
    def plotted_errors(self) -> Floats:
        """An estimate for each state, in the units of `ErrorMap.errors`."""

    @abstractmethod
    def diagnose(self, index: int) -> list[str]:
        """Why the column at `index` fails."""

    def worst_errors(self, *, as_share: bool) -> list[Worst | None]:
        """The worst error, or the worst share of the error allowed; None if it has no bound.

        The list is empty if there is no error to measure.
        """
        return []
