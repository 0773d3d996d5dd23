"""A user's game modulo a prime: by residues alone if it can be, and with real bounds if it must."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from exactgame.engine.depth_first import Engine
from exactgame.engine.fast_route import FastRoute
from exactgame.engine.modular import ModularArithmetic
from exactgame.engine.rising_engine import RisingEngine
from exactgame.equations.refusals import TiedLoopError
from exactgame.errors import UndecidedError
from exactgame.numbers.enclosure import Enclosure
from exactgame.numbers.precision import Effort
from exactgame.numbers.residue import residue_of
from exactgame.numbers.tracked_residue import NoResidueError
from exactgame.progress import Progress
from exactgame.rules.game import Game
from exactgame.states import State, format_state

_LEAST_BITS, _MOST_BITS = 96, 4096


class GameResidues:
    """`enclose` gives a state's true value, for a fraction to fall back on."""

    def __init__(
        self,
        game: Game,
        prime: int,
        digits: tuple[int, int],
        enclose: Callable[[State], Enclosure],
        progress: Progress,
    ) -> None:
        self._prime, self._enclose = prime, enclose
        self._needed_fraction, self._fast = False, FastRoute(game, progress, prime)
        few, most = digits
        arithmetic = partial(ModularArithmetic, prime, endless=game.endless_value)
        self._least = Effort(_LEAST_BITS, few)
        self._alone: Engine | None = Engine(
            game.stage, len(game.coordinates), arithmetic(None), progress
        )
        self._with_bounds = RisingEngine(game, arithmetic, progress, Effort(_MOST_BITS, most))

    def among(self, states: Collection[State]) -> Iterator[tuple[State, int]]:
        found = {}
        with suppress(NoResidueError):
            if self._alone and self._fast.proves_large(states, self._alone):
                found = dict(self._fast.values(states))
        return ((state, found[state] if state in found else self._at(state)) for state in states)

    def _at(self, state: State) -> int:
        # Once a state has needed its fraction, try fractions first. Otherwise every later state
        # would repeat the modular computation that failed.
        if self._needed_fraction and (value := self._enclose(state)).is_exact:
            return self._reduced(state, value)
        try:
            return int(self._tracked(state).residue)
        except (NoResidueError, UndecidedError, TiedLoopError) as error:
            return self._from_fraction(state, error)

    def _tracked(self, state: State) -> Any:
        if self._alone is not None:
            with suppress(UndecidedError, TiedLoopError):
                return self._alone.value(state)
            self._alone = None  # the game has choices
        return self._with_bounds.ask(Engine.value, state, self._least)

    def _from_fraction(self, state: State, cause: Exception) -> int:
        """A divisor that the prime divides may cancel, and a tie may be exact."""
        self._needed_fraction = True
        if not (value := self._enclose(state)).is_exact:
            raise type(cause)(
                f"{cause}\nSo the value at {format_state(state)} has no proven residue modulo "
                f"{self._prime}, and it has no fraction within --max-digits to reduce."
            )
        return self._reduced(state, value)

    def _reduced(self, state: State, value: Enclosure) -> int:
        if (residue := residue_of(value.lower, self._prime)) is None:
            raise NoResidueError(
                f"the value at {format_state(state)} has no residue: {self._prime} divides its "
                "denominator"
            )
        return residue
