"""What `prove` found for a user's game. Formulas are expressions, for the reports to write out."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from exactgame.checkers.closed_form.certificate import Bound, Box, Ranking
from exactgame.expressions import Expr, Matrix
from exactgame.record import Record, Verdict
from exactgame.states import State

Where: TypeAlias = tuple[tuple[Expr, ...], ...]  # alternatives, each of conditions that all hold


@dataclass(frozen=True)
class Piece:
    """What a function returns, and on which of its paths."""

    where: Where
    value: Expr | Matrix


@dataclass(frozen=True)
class Solution:
    """A stage, solved on a part of its states. An empty `where` is all that the others leave."""

    where: Where
    equations: tuple[tuple[Expr, Expr], ...]  # the successors' values, and each best option
    strategies: tuple[tuple[Expr, ...], ...]  # the row's and the column's, for a matrix
    value: Expr


@dataclass(frozen=True)
class ProofCase:
    stage: Piece
    letters: Mapping[Expr, str]  # for the stage's calls of `f`
    solutions: tuple[Solution, ...]


@dataclass(frozen=True)
class Induction:
    ranking: Ranking
    is_recursive: bool
    low: Bound | None
    high: Bound | None
    lemma: tuple[Piece, ...]
    cases: int


@dataclass(frozen=True)
class Argument:
    closed_form: tuple[Piece, ...]
    negative_states: tuple[Box, ...]
    induction: Induction | None
    cases: tuple[ProofCase, ...]
    levels: Ranking
    way_down: Ranking | None  # None if there is no cycle
    regions: int


@dataclass(frozen=True)
class Counterexample:
    """`reason` says what was confirmed, and `numbers` where each number came from, and its text."""

    state: State
    parameters: Mapping[str, int | Fraction]
    reason: str
    numbers: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class OpenCase:
    """The checker's `need`, which comes down to the `condition` if there is one."""

    where: tuple[Expr, ...]
    need: str
    condition: Expr | None


@dataclass(frozen=True, repr=False)
class GameProof(Record, Verdict):
    """`closed_form` is Python source if it was guessed. Unless it is proved, it is a conjecture."""

    game: str
    coordinates: tuple[str, ...]
    symbols: Mapping[str, tuple[Fraction, Fraction] | None]  # None for the whole numbers
    closed_form: str | None = None
    argument: Argument | None = None
    counterexample: Counterexample | None = None
    obstacle: str | None = None  # why it is undecided
    open_cases: tuple[OpenCase, ...] = ()

    @property
    def verdict(self) -> Literal["proved", "refuted", "undecided"]:
        return "refuted" if self.counterexample else "proved" if self.argument else "undecided"

    @property
    def ok(self) -> bool:
        return self.verdict == "proved"

    @property
    def state(self) -> State | None:
        return self.counterexample.state if self.counterexample else None

    def __repr__(self) -> str:
        return f"<GameProof of {self.game!r}: {self.verdict}>"
