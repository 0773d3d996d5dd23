"""Is the solver's value the value of the card game itself, and its strategy unbeatable?"""

from dataclasses import dataclass
from fractions import Fraction

from exactgame import limits
from exactgame.errors import LimitError
from exactgame.guess_it.limits import MAX_CARDS
from exactgame.guess_it.rules.best_response import BestResponse
from exactgame.guess_it.rules.strategy import SolverStrategy
from exactgame.progress import Progress, silent

MAX_STATES = 121
"""The largest (x + 1)(y + 1) where both sides hold cards. The search grows with its square."""


@dataclass(frozen=True)
class RuleSetAudit:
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


@dataclass(frozen=True)
class AuditReport:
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


def audit(x: int, y: int, *, progress: Progress = silent) -> AuditReport:
    """Play the solver's strategy against an exact best response, in both seats.

    The first seat holds x cards and the second y.
    """
    x = limits.whole_number("x", x, most=MAX_CARDS)
    y = limits.whole_number("y", y, most=MAX_CARDS)
    if x and y and (x + 1) * (y + 1) > MAX_STATES:
        raise LimitError(
            f"({x}, {y}) is out of the audit's reach: (x + 1)(y + 1) can be at most {MAX_STATES}, "
            "unless a hand is empty.\nTry smaller hands, such as (10, 10), (2, 39) or (1, 59)."
        )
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
