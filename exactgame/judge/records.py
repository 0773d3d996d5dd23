"""What a check found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from exactgame.numbers.quantity import Quantity
from exactgame.numbers.tolerance import Closeness
from exactgame.record import Record, Verdict
from exactgame.states import Selection, State, format_state

if TYPE_CHECKING:  # `cases` needs no NumPy
    import numpy as np
    from numpy.typing import NDArray

    from exactgame.formats.claims import States


class Reason(StrEnum):
    WRONG = "wrong"  # proven further from the true value than the tolerance, or unequal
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
    column: str  # the number that failed: "value", "complement", "fraction" or a quantity
    expected: Quantity | int | None  # the true number or its residue; None if that is undecided
    received: str | None  # as it was written, cut short if long
    error: Fraction | None  # a proven upper bound, for a wrong number that is no residue
    detail: str  # what happened, if it is more than a wrong number

    def __repr__(self) -> str:
        numbers = f"expected {self.expected}, received {self.received!r}"
        return f"<Failure at {format_state(self.state)}: {self.reason}, {numbers}>"


@dataclass(frozen=True)
class StageGame:
    """What is played at a state, with true values put in. No entries where nobody chooses."""

    state: State
    entries: tuple[tuple[Quantity, ...], ...]
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]
    is_base_case: bool  # whether the value there depends on no state

    def __repr__(self) -> str:
        shape = f"{len(self.entries)}×{len(self.entries[0])}" if self.entries else "no choice"
        return f"<StageGame at {format_state(self.state)}: {shape}>"


@dataclass(frozen=True, eq=False)
class ErrorMap:
    """Every checked state, for drawing: errors here are estimates, and nan where no number came.

    Under a relative tolerance they are shares of the error allowed. An unequal residue counts 1.
    """

    states: "States"
    errors: "NDArray[np.float64]"
    failed: "NDArray[np.bool_]"

    def __repr__(self) -> str:
        return f"<ErrorMap of {len(self.states):,} states>"


@dataclass(frozen=True)
class CaseFiles(Record):
    directory: Path
    states: tuple[State, ...]  # with `inputs`, each is a test's path alone
    files: tuple[Path, ...]  # each state's input, then its answer; only those that were written
    selection: Selection | None = field(repr=False)
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<CaseFiles: {len(self.states):,} in {str(self.directory)!r}>"


@dataclass(frozen=True)
class CheckReport(Record, Verdict):
    subject: str  # the file, command or function that was judged
    game: str
    coordinates: tuple[str, ...]
    of: str
    tolerance: Fraction  # the absolute one; `closeness` has the whole rule
    max: int | State | None  # the range that had to be covered, if any
    sample: bool  # whether the states are a sample of a range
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
    notes: tuple[str, ...]  # what was assumed or left out
    closeness: Closeness
    selection: Selection | None  # the states that were asked for, if any were
    parameters: Mapping[str, str]  # those that were set for the game
    judged: tuple[str, ...]  # the quantities that the verdict is about
    unjudged: tuple[str, ...]  # the others that the results hold
    max_share: Fraction | None  # under a relative tolerance, a bound on error ÷ error allowed
    max_share_state: State | None
    inputs: Path | None = None  # the folder of tests, if any; a state is then a test's path alone

    @property
    def unit(self) -> str:
        return "state" if self.inputs is None else "input"

    def format_state(self, state: State) -> str:
        return format_state(state) if self.inputs is None else str(state[0])

    @property
    def failed(self) -> int:
        return sum(self.reasons.values())

    @property
    def ok(self) -> bool:
        return self.checked > 0 and self.failed == 0 and self.skipped == 0

    def __repr__(self) -> str:
        verdict = "PASS" if self.ok else "FAIL"
        first = f", first at {self.format_state(self.failures[0].state)}" if self.failures else ""
        counts = f"{self.failed:,} of {self.checked:,} {self.unit}s"
        return f"<CheckReport {verdict}: {counts} failed{first}>"
