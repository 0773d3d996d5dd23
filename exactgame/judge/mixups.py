"""Other functions of the state, which a solver may have computed in place of the right one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactgame.errors import ExactGameError
from exactgame.judge.states import Mask, RowNumbers, States, each_state, having, smallest
from exactgame.values.game_values import GameValues
from exactgame.values.mistakes import ENOUGH_WITNESSES

_TESTED = 1000
_FIRST_LOOK = 5  # small wrong states; they rule out most mix-ups at little cost


class Mixup(NamedTuple):
    title: str
    claim: str
    game: GameValues
    swapped: bool = False
    complemented: bool = False
    prime: int | None = None  # the solver's modulus, if it is not the one asked for

    @property
    def text(self) -> str:
        return f"{self.title}: {self.claim}."

    def answers(
        self, evaluate: Callable[[GameValues, States], NDArray[Any]], states: States
    ) -> NDArray[Any]:
        """What a solver with this mix-up gives, where `evaluate` gives a game's true numbers."""
        true = evaluate(
            self.game, np.ascontiguousarray(states[:, ::-1]) if self.swapped else states
        )
        return 1 - true if self.complemented else true


def mixups(game: GameValues) -> Iterator[Mixup]:
    name = "f" if game.of == "value" else game.of
    usual = f"{name}({', '.join(game.coordinates)})"
    backwards = f"{name}({', '.join(reversed(game.coordinates))})"
    other_side = "the opponent's probability" if name == "f" else "the other move's probability"
    yield Mixup(other_side.capitalize(), f"the answers are 1 - {usual}", game, complemented=True)
    if usual != backwards:
        title = "Swapped arguments"
        yield Mixup(title, f"the answers are {backwards}, not {usual}", game, swapped=True)
        claim = f"the answers are 1 - {backwards}"
        yield Mixup(f"{title} and {other_side}", claim, game, swapped=True, complemented=True)
    for other in (quantity for quantity in game.quantities if quantity != game.of):
        claim = f"the answers are the {other}; give the {game.of}, or use --of {other}"
        yield Mixup("Another table", claim, game.asking(other))


def tested_rows(states: States, wrong: Mask, answered: Mask) -> RowNumbers:
    """The smallest wrong answers first, then the smallest of all, then a spread of all."""
    every = np.flatnonzero(answered)
    spread = every[:: len(every) // _TESTED + 1]
    rows = np.concatenate(
        [smallest(states, wrong, _TESTED), smallest(states, answered, _TESTED), spread]
    )
    return rows[np.sort(np.unique(rows, return_index=True)[1])]


@dataclass(frozen=True)
class Suspect:
    """A wrong solver's answers. `fits` says whether a mix-up gives those in some of the rows."""

    game: GameValues
    states: States
    answers: NDArray[Any]
    witnesses: Mask  # the answers that are clearly wrong
    fits: Callable[[Mixup, RowNumbers], bool]

    def mixup(self, *others: Mixup) -> Mixup | None:
        """The first of the usual mix-ups, or of the `others`, that gives all of the answers."""
        every = np.ones(len(self.states), bool)
        return next(
            (mixup for mixup in (*mixups(self.game), *others) if self._gives(mixup, every)), None
        )

    def partial_mixup(self) -> list[str]:
        """A mistake in the recurrence hides a mix-up everywhere except at the base cases."""
        at_end = np.fromiter(map(self.game.is_base_case, each_state(self.states)), bool)
        # Base cases that are all 0 or 1 look like 1 - f when they are merely wrong.
        are_varied = len(set(self.answers[at_end].tolist())) > 2
        for mixup in mixups(self.game):
            if (are_varied or not mixup.complemented) and self._gives(mixup, at_end):
                return [
                    f"{mixup.title}, it seems: where the game ends, {mixup.claim}. That does not "
                    "explain the other answers, so look for a second mistake too."
                ]
        return []

    def _gives(self, mixup: Mixup, among: Mask) -> bool:
        witnesses, rows = np.flatnonzero(self.witnesses & among), np.flatnonzero(among)
        if len(witnesses) < ENOUGH_WITNESSES or not having(mixup.game, self.states[rows]).all():
            return False
        try:
            return self.fits(mixup, witnesses[:_FIRST_LOOK]) and self.fits(mixup, rows)
        except ExactGameError:
            return False  # a user's game need not have the swapped states
