"""Is the solver's value the value of the card game itself, and its strategy unbeatable?"""

from dataclasses import dataclass
from fractions import Fraction

from exactgame.guess_it.rules.best_response import BestResponse
from exactgame.guess_it.rules.strategy import SolverStrategy
from exactgame.progress import Progress, silent
from exactgame.record import Record, Verdict


@dataclass(frozen=True)
class RuleSetAudit(Verdict):
    """The figures under one rule set. Each pair is for the first seat, then the second."""

    repeats: bool  # whether a card may be named again
    guarantee: tuple[Fraction, Fraction]  # the strategy's chance to win against a best response
    exploitability: tuple[Fraction, Fraction]  # the solver's claim for the seat, less the guarantee

    @property
    def ok(self) -> bool:
        return all(shortfall == 0 for shortfall in self.exploitability)

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """The game's value lies between these, whatever the solver claims."""
        return self.guarantee[0], 1 - self.guarantee[1]


@dataclass(frozen=True, repr=False)
class AuditReport(Record, Verdict):
    """`value` is the solver's claim. If `ok`, it is the game's value under every rule set."""

    state: tuple[int, int]
    value: Fraction
    rule_sets: tuple[RuleSetAudit, ...]

    @property
    def ok(self) -> bool:
        return all(rules.ok for rules in self.rule_sets)

    @property
    def exploitability(self) -> tuple[Fraction, Fraction]:
        """For each seat, the worst over the rule sets."""
        first, second = zip(*(rules.exploitability for rules in self.rule_sets), strict=True)
        return max(first), max(second)

    def __repr__(self) -> str:
        return f"<AuditReport of {self.state}: {'passed' if self.ok else 'FAILED'}>"


def audit_hands(x: int, y: int, progress: Progress = silent) -> AuditReport:
    """The first seat holds x cards and the second y."""
    strategy = SolverStrategy()
    value = strategy.value(x, y)
    rule_sets = []
    for repeats in (True, False):
        response = BestResponse(strategy, repeats=repeats, progress=progress)
        first = response.guarantee(x, y, moves_first=True)
        second = response.guarantee(y, x, moves_first=False)
        shortfall = value - first, 1 - value - second
        rule_sets.append(RuleSetAudit(repeats, (first, second), shortfall))
    return AuditReport((x, y), value, tuple(rule_sets))
