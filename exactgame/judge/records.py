"""What a check found."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactgame.numbers.quantity import Quantity
from exactgame.states import State


class Reason(StrEnum):
    WRONG = "wrong"  # proven further from the true value than the tolerance
    MALFORMED = "malformed"  # no finite number, or output that breaks the protocol
    CRASHED = "crashed"
    TIMEOUT = "timeout"
    MISSING = "missing"
    UNDECIDED = "undecided"  # no precision tried tells on which side of the tolerance it lies


class Mishap(NamedTuple):
    """Why a state has no answer to judge."""

    reason: Reason
    detail: str


@dataclass(frozen=True)
class Failure:
    state: State
    reason: Reason
    column: str  # the number that failed: "value", "complement" or "fraction"
    expected: Quantity | None  # that number's true value; None if even that is undecided
    received: str | None  # as it was written, cut short if long
    error: Fraction | None  # a proven upper bound, for a wrong number
    detail: str  # what happened, if it is more than a wrong number


@dataclass(frozen=True)
class StageGame:
    """What is played at a state, with true values put in. A terminal state has no entries."""

    state: State
    entries: tuple[tuple[Quantity, ...], ...]
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class ErrorMap:
    """Every checked state, for drawing: errors here are estimates, and nan where no number came."""

    states: NDArray[np.int64]
    errors: NDArray[np.float64]
    failed: NDArray[np.bool_]


@dataclass(frozen=True)
class CaseFiles:
    directory: Path
    states: tuple[State, ...]
    files: tuple[Path, ...]  # each state's input, then its answer


@dataclass(frozen=True)
class CheckReport:
    subject: str  # the file, command or function that was judged
    game: str
    coordinates: tuple[str, ...]
    of: str
    tolerance: Fraction
    max: int | State | None  # the range that had to be covered, if any
    sample: bool  # whether the states are the fixed sample of the contest's range
    checked: int
    reasons: dict[Reason, int]  # how many of the checked states failed, and why
    skipped: int  # states left unchecked because the run ended early
    stopped: str | None  # why it ended early
    max_error: Fraction | None  # a proven upper bound; None if no number came
    worst_state: State | None
    failures: tuple[Failure, ...]  # the smallest ones, smallest first
    diagnosis: tuple[str, ...]
    stage: StageGame | None  # at the first wrong state, where no diagnosis fits
    replay: str | None  # a command, or a call, that shows the first failure again
    error_map: ErrorMap
    notes: tuple[str, ...] = ()  # what was assumed or left out in reading a file

    @property
    def failed(self) -> int:
        return sum(self.reasons.values())

    @property
    def ok(self) -> bool:
        return self.checked > 0 and self.failed == 0 and self.skipped == 0
