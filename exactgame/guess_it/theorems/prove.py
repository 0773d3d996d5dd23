"""The four theorems, and the check of all their steps."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from exactgame.checkers.proof_step import Step, check
from exactgame.errors import ExactGameError
from exactgame.guess_it.theorems import exact_steps
from exactgame.guess_it.theorems.rounding_steps import ERROR_PER_CARD, rounding_steps
from exactgame.guess_it.theorems.vocabulary import VOCABULARY
from exactgame.progress import Progress
from exactgame.record import Record, Verdict


@dataclass(frozen=True)
class StepResult(Verdict):
    name: str
    statement: str
    certificate: str
    failure: str | None  # why the step is not proven, which does not make it false

    @property
    def ok(self) -> bool:
        return self.failure is None


@dataclass(frozen=True)
class TheoremResult(Verdict):
    name: str
    statement: str
    left_to_induction: str
    steps: tuple[StepResult, ...]
    unproven_premises: tuple[str, ...]  # earlier theorems that this one needs, and that failed

    @property
    def ok(self) -> bool:
        return not self.unproven_premises and all(step.ok for step in self.steps)


@dataclass(frozen=True, repr=False)
class ProofReport(Record, Verdict):
    theorems: tuple[TheoremResult, ...]

    @property
    def ok(self) -> bool:
        return all(theorem.ok for theorem in self.theorems)

    def __repr__(self) -> str:
        held = sum(theorem.ok for theorem in self.theorems)
        return f"<ProofReport: the steps of {held} of {len(self.theorems)} theorems hold>"


class _Theorem(NamedTuple):
    name: str
    statement: str
    left_to_induction: str
    premises: tuple[str, ...]
    steps: Callable[[], Iterable[Step]]


_THEOREMS = (
    _Theorem(
        "equilibrium",
        "For x, y >= 1 the stage game has no saddle point; its one equilibrium is fully mixed and "
        "equals the closed form.",
        "that 0 < A <= B <= 1 passes from each diagonal x + y to the next, and that the "
        "indifference identity leaves one equilibrium",
        premises=(),
        steps=lambda: exact_steps.EQUILIBRIUM,
    ),
    _Theorem(
        "guessing",
        "Guessing early never helps: f(x,y) >= 1/(y+1).",
        "that 1/(y+1) <= f and, off the edges, f <= x/(x+1) pass together from each diagonal to "
        "the next",
        premises=("equilibrium",),
        steps=lambda: exact_steps.GUESSING,
    ),
    _Theorem(
        "passing",
        "f rises in x and falls in y, and passing never helps: f(x,y) >= 1 - f(y,x).",
        "that the three claims pass together from each diagonal to the next, and that an average "
        "is at most its larger term",
        premises=("equilibrium", "guessing"),
        steps=lambda: exact_steps.PASSING,
    ),
    _Theorem(
        "rounding",
        "Errors do not grow: for x, y <= 10^6, in the standard rounding model, the float64 solver "
        f"is within {ERROR_PER_CARD}(x+y)/2^53 of f(x,y), which is below 1.5e-11 for x, y <= 1000.",
        "that each rounding's bound is the next one's hypothesis, and that a state's own error "
        "and the error it inherits add up",
        premises=("equilibrium", "guessing"),
        steps=rounding_steps,
    ),
)


def check_theorems(progress: Progress) -> ProofReport:
    results: dict[str, TheoremResult] = {}
    for done, theorem in enumerate(_THEOREMS):
        progress("checking the theorems", done, len(_THEOREMS))
        results[theorem.name] = TheoremResult(
            theorem.name,
            theorem.statement,
            theorem.left_to_induction,
            tuple(_check_steps(theorem)),
            tuple(name for name in theorem.premises if not results[name].ok),
        )
    return ProofReport(tuple(results.values()))


def _check_steps(theorem: _Theorem) -> Iterator[StepResult]:
    try:
        yield from map(_check_step, theorem.steps())
    except Exception as error:  # theorem 4 gets its steps by running the float solver
        yield StepResult("remaining-steps", "The proof fits the code.", "", _reason(error))


def _check_step(step: Step) -> StepResult:
    failure = None
    try:
        check(step, VOCABULARY)
    except Exception as error:  # whatever the code under proof raises, the step is not proven
        failure = _reason(error)
    definitions = f", with {step.where}" if step.where else ""
    statement = f"If {step.given}{definitions}, then {step.claim}."
    return StepResult(step.name, statement, step.certificate, failure)


def _reason(error: Exception) -> str:
    return str(error) if isinstance(error, ExactGameError) else f"{type(error).__name__}: {error}"
