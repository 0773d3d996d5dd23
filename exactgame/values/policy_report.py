"""What `certify` found of a policy for a recursive game."""

from dataclasses import dataclass
from fractions import Fraction

from exactgame.numbers.quantity import Quantity
from exactgame.record import Record, Verdict
from exactgame.states import State


@dataclass(frozen=True)
class Outcome:
    """From this state on, against a best reply: the row player earns at least `guarantee`, or the
    column player concedes at most that."""

    state: State
    player: str
    value: Quantity
    guarantee: Quantity
    loss: Quantity


@dataclass(frozen=True)
class CostlyMove:
    """What the policy loses in one round at this state, if all later play is optimal."""

    state: State
    player: str
    move: str  # of those that it plays, the one that costs most: its name, or its number from 0
    best: str  # the best move against the same reply
    cost: Fraction  # rounded up


@dataclass(frozen=True, repr=False)
class PolicyReport(Record, Verdict):
    game: str
    players: tuple[str, ...]
    tolerance: Fraction
    judged: int  # the states from which play starts
    reached: int  # those that it can reach under the policy, these included
    outcomes: tuple[Outcome, ...]  # the largest loss first; none if the policy guarantees nothing
    worst_state: State | None  # that of the largest loss, or else of the first problem
    costly_moves: tuple[CostlyMove, ...]  # the worst few, the worst first
    repairs: tuple[str, ...]  # the numbers are those of the repaired policy
    problems: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def loss(self) -> Quantity | None:
        """The most that a policy falls short of the value, at any judged state."""
        return self.outcomes[0].loss if self.outcomes else None

    @property
    def ok(self) -> bool:
        return bool(self.outcomes) and not self.problems

    def __repr__(self) -> str:
        verdict = f"ok: loses {self.loss}" if self.ok else f"failed: {self.problems[0]}"
        return f"<PolicyReport {verdict}>"
