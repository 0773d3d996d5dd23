"""Following every path through a function, by running it again for each.

A run answers the comparisons that it meets from a script, and with True once the script is used up.
Each True that it made up is then turned into False, as the end of the script for another run.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn

from exactgame.expressions import (
    Ask,
    Block,
    Branch,
    End,
    Expr,
    Failure,
    Place,
    Require,
    Step,
)
from exactgame.formulas.knowledge import Knowledge
from exactgame.formulas.source import UnreadableError

MAX_PATHS = 256
MAX_OPERATIONS = 100_000


class _FailedError(Exception):
    """Ends a run at a `Failure`."""


@dataclass(eq=False)
class Run:
    script: tuple[bool, ...]
    knowledge: Knowledge
    loops: int  # how many are around it
    paths: list[int]  # a count that all runs of one block share
    answered: int = 0
    steps: list[Step] = field(default_factory=list)
    forks: list[tuple[tuple[Step, ...], Expr, Place]] = field(default_factory=list)


class Trail:
    """The run in progress, and the line that it is on."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.run = Run((), Knowledge(), -1, [])
        self.made: dict[int, Any] = {}  # what was made of each live table or function, by its id
        self._operations = 0

    def explore(self, body: Callable[[], End]) -> Block:
        outer, place, paths = self.run, self.place, [1]

        def grow(script: tuple[bool, ...]) -> Block:
            self.run = run = Run(script, Knowledge(outer.knowledge), outer.loops + 1, paths)
            try:
                end = body()
            except _FailedError as failure:
                end = Failure(str(failure), self.place)
            block = Block(tuple(run.steps), end)
            for count, (steps, condition, place) in reversed(list(enumerate(run.forks))):
                otherwise = grow((*script, *[True] * count, False))
                block = Block(steps, Branch(condition, block, otherwise, place))
            return block

        block = grow(())
        self.run, self.place = outer, place
        return block

    def decide(self, comparison: Expr | bool) -> bool:
        if isinstance(comparison, bool):
            return comparison
        run = self.run
        if (holds := run.knowledge.settles(comparison)) is not None:
            return holds
        if run.answered < len(run.script):
            holds = run.script[run.answered]
        else:
            holds = True
            run.forks.append((tuple(run.steps), comparison, self.place))
            run.paths[0] += 1
            if run.paths[0] > MAX_PATHS:
                self.decline(f"a function with more than {MAX_PATHS} paths")
        run.answered += 1
        run.steps = []
        run.knowledge.learn(comparison, holds)
        return holds

    def require(self, comparison: Expr | bool, reason: str) -> None:
        knowledge = self.run.knowledge
        holds = comparison if isinstance(comparison, bool) else knowledge.settles(comparison)
        if holds is False:
            self.fail(reason)
        if holds is None and isinstance(comparison, Expr):
            self.run.steps.append(Require(comparison, reason, self.place))
            knowledge.learn(comparison, True)

    def ask(self, call: Expr) -> None:
        self.run.steps.append(Ask(call, self.place))

    def count_operation(self) -> None:
        self._operations += 1
        if self._operations > MAX_OPERATIONS:
            self.decline(f"a function that takes more than {MAX_OPERATIONS:,} operations to read")

    def fail(self, reason: str) -> NoReturn:
        raise _FailedError(reason)

    def decline(self, what: str) -> NoReturn:
        raise UnreadableError(self.place, what)
