"""Splitting a region until the checker's own routine accepts every part."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from exactgame.checkers.closed_form.regions import Leaf, Region, Split, Tree
from exactgame.checkers.closed_form.space import OpenError, Space
from exactgame.theorems.budget import Budget
from exactgame.theorems.concrete import Concrete, Instance
from exactgame.theorems.search.advisor import Advisor
from exactgame.theorems.search.samples import Samples
from exactgame.theorems.search.splits import How, blind_splits, sure_split

Goal = Callable[[Space], object]

_MOST_DEPTH = 120
_MOST_OPEN = 20
_FEW_STATES = 3  # to inspect, of a region that is about to be split anyway


@dataclass
class Search:
    """`inspect` is shown states of each region on which something is open, and may raise."""

    concrete: Concrete
    budget: Budget
    inspect: Callable[[list[Instance]], None]
    horizon: int = 1
    blind: int = 0  # how many splits in a row may be tried that nothing speaks for
    goes_on: bool = True  # past a case that stays open, since another may hold a counterexample
    left_open: list[OpenError] = field(default_factory=list)

    def whole_tree(self, region: Region, goal: Goal) -> Tree | None:
        before = len(self.left_open)
        try:
            tree = self._grow(region, goal, 0, self.blind, goes_on=self.goes_on)
        except OpenError as error:
            self.left_open.append(error)
        return tree if len(self.left_open) == before else None

    def tree(self, region: Region, goal: Goal) -> Tree:
        return self._grow(region, goal, 0, self.blind, goes_on=False)

    def _grow(self, region: Region, goal: Goal, depth: int, blind: int, *, goes_on: bool) -> Tree:
        self.budget.check()
        advisor = Advisor(self, region)
        try:
            if not advisor.space.is_empty():
                goal(advisor.space)
            return Leaf(tuple(advisor.hints))
        except OpenError as caught:
            error = caught

        def split(how: How, blind: int, *, goes_on: bool) -> Tree:
            # Small states make the best counterexamples, but the larger part fails soonest.
            order = 1 if goes_on else -1
            parts = how.parts(region)[::order]
            trees = [self._grow(part, goal, depth + 1, blind, goes_on=goes_on) for part in parts]
            return Split(how, tuple(trees[::order]))

        is_ours = error.space.region is region  # and not about the passes of a loop
        how = sure_split(error, Samples(error.space, self.concrete)) if is_ours else None
        self.inspect(advisor.samples.instances()[: _FEW_STATES if how else None])
        if how and depth < _MOST_DEPTH and region not in how.parts(region):
            return split(how, blind, goes_on=goes_on)
        for how in blind_splits(error, advisor.space) if blind else ():
            with suppress(OpenError):
                return split(how, blind - 1, goes_on=False)
        if not goes_on or len(self.left_open) >= _MOST_OPEN:
            raise error
        if not self.left_open:  # this try has failed, so others need most of the time
            self.budget = self.budget.share(0.3)
        self.left_open.append(error)
        return Leaf(())
