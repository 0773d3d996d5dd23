"""What is claimed, and the hints that come with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from exactgame.checkers.closed_form.regions import Tree
from exactgame.expressions import Expr, Formula

Ranking: TypeAlias = tuple[Expr, ...]
Box: TypeAlias = tuple[tuple[int | None, int | None], ...]  # each coordinate's least and greatest


class Task(Enum):
    DEFINED = "defined"
    LEMMA = "lemma"
    EQUATION = "equation"
    ENDING = "ending"


class Bound(NamedTuple):
    number: Fraction
    is_strict: bool


@dataclass(frozen=True)
class Claim:
    """A symbol lies in an open interval, or with None for that, is any whole number from 0."""

    stage: Formula
    closed_form: Formula
    lemma: Formula | None = None
    symbols: Mapping[str, tuple[Fraction, Fraction] | None] = field(default_factory=dict)

    @cached_property
    def is_recursive(self) -> bool:
        return any(expr.asks for expr in self.closed_form.body.expressions())


@dataclass(frozen=True)
class Certificate:
    more_states: tuple[Box, ...] = ()
    low: Bound | None = None  # of C, wherever it calls itself
    high: Bound | None = None
    recursion: Ranking = ()
    lemma_offset: int = 0  # the lemma at s comes right after C at states of rank(s) + offset
    levels: Ranking = ()
    way_down: Ranking = ()
    cases: Mapping[tuple[Task, Box], Tree] = field(default_factory=dict)

    def domain(self, claim: Claim) -> list[Box]:
        return [((0, None),) * len(claim.stage.coordinates), *self.more_states]
